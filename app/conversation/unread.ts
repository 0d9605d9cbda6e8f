import { type Accessor, createEffect, createMemo, createSignal, onSettled, untrack, useContext } from "solid-js";
import type { TopicRef } from "../../core/protocol/room.ts";
import { createInFront } from "../attention/in_front.ts";
import { AppContext } from "../state/app.ts";

const REPORT_MS = 100;

export interface Unread {
  /** The `seq` of the post above which the unread line stands. */
  line: Accessor<number | undefined>;
  /** Asks how far the person had read, and resolves with the `seq` of the first unread post. */
  open(): Promise<number | undefined>;
}

/** Tells the backend how far the person has read: as far as `inSight`, while the window is in front. */
export function createUnread(here: TopicRef, inSight: Accessor<number | undefined>, follows: () => boolean): Unread {
  const { call, link, place } = useContext(AppContext);
  const inFront = createInFront();
  const [line, setLine] = createSignal<number>();
  let read = Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lost = false;

  createEffect(createMemo(() => inFront() && link.address() ? inSight() : undefined), (seq) => {
    if (seq === undefined || (seq <= read && !lost)) return;
    [read, lost] = [Math.max(read, seq), false];
    timer ??= setTimeout(() => {
      timer = undefined;
      call("topic.read", { ...here, seq: read }).catch(() => (lost = true));
    }, REPORT_MS);
  });
  onSettled(() =>
    link.listen((event) => {
      if (event.type !== "post" || event.post.topic !== here.topic) return;
      if (event.post.role === "admin") setLine(undefined);
      else if (event.post.seq === read + 1 && !(inFront() && follows())) setLine(event.post.seq);
    })
  );

  return {
    line,
    async open() {
      const { lastSeq, unread } = untrack(place.topic) ??
        await call("topic.get", here).catch(() => ({ lastSeq: 0, unread: 0 }));
      read = lastSeq - unread;
      return setLine(unread > 0 ? read + 1 : undefined);
    },
  };
}
