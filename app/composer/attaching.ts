import { type Accessor, createMemo, createSignal, useContext } from "solid-js";
import type { TopicRef } from "../../core/protocol/room.ts";
import { upload } from "../../core/protocol/upload.ts";
import { Sequence } from "../../core/sequence.ts";
import { AppContext } from "../state/app.ts";
import { errorText } from "../strings/problems.ts";
import { t } from "../strings/wording.ts";
import { DraftsContext } from "./drafts.ts";

export interface Attaching {
  /** The files on their way to the draft of the topic in view. */
  uploading: Accessor<readonly File[]>;
  /** Adds files to the draft of the topic in view. */
  attach(files: Iterable<File>): void;
  /** Resolves when those have ended, with whether all of them arrived. */
  finished(): Promise<boolean>;
}

export function createAttaching(onFault: (topic: string, text: string) => void): Attaching {
  const { call, place } = useContext(AppContext);
  const drafts = useContext(DraftsContext);
  const [all, setAll] = createSignal<readonly { topic: string; file: File; arrived: Promise<boolean> }[]>([]);
  const inView = createMemo(() => all().filter(({ topic }) => topic === place.here().topic));
  // One at a time, so that they keep their order.
  const uploads = new Sequence();

  async function add(file: File, here: TopicRef): Promise<boolean> {
    try {
      const uploaded = await uploads.run(() => upload(call, file.name, file));
      drafts.edit(here, (draft) => ({ ...draft, attachments: [...draft.attachments, uploaded] }));
      return true;
    } catch (error) {
      onFault(here.topic, t("composer.unattached", { name: file.name, reason: errorText(error) }));
      return false;
    } finally {
      setAll((before) => before.filter((other) => other.file !== file));
    }
  }

  return {
    uploading: () => inView().map(({ file }) => file),
    attach(files) {
      const here = place.here();
      const added = [...files].map((file) => ({ topic: here.topic, file, arrived: add(file, here) }));
      setAll((before) => [...before, ...added]);
    },
    finished: async () => (await Promise.all(inView().map(({ arrived }) => arrived))).every(Boolean),
  };
}
