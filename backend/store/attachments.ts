import { dirname, join } from "node:path";
import { MAX_ATTACHMENT_BYTES } from "../../core/limits.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { StoredAttachment } from "../../core/protocol/log_record.ts";
import type { TopicRef } from "../../core/protocol/room.ts";
import { safeFileName } from "../../core/rules/file_name.ts";
import { fileFailure, ifPresent } from "../os/file_failure.ts";
import { syncFolder } from "../os/sync_folder.ts";
import { entriesOf, type LogFolder } from "./log_folder.ts";
import { readBytes } from "./log_lines.ts";

/** An upload that no post has taken by then is forgotten. */
const UPLOAD_LIFE_MS = 7 * 24 * 60 * 60 * 1000;

/** Files that come with posts. Each waits in `uploads/` until its post moves it beside the topic's log. */
export class Attachments {
  readonly #uploads: string;

  constructor(dataFolder: string, private readonly logs: LogFolder) {
    this.#uploads = join(dataFolder, "uploads");
  }

  /** Stores one piece of an upload, and resolves when it is on disk. */
  async write(id: string, offset: number, bytes: Uint8Array): Promise<void> {
    const path = join(this.#uploads, id);
    if (offset + bytes.length > MAX_ATTACHMENT_BYTES) {
      ifPresent(path, Deno.removeSync);
      throw failure("attachment-too-large", {});
    }
    if (offset === 0) this.#sweep();
    else if (ifPresent(path, Deno.statSync)?.size !== offset) throw failure("attachment-missing", { name: id });
    try {
      await Deno.mkdir(this.#uploads, { recursive: true, mode: 0o700 });
      await Deno.writeFile(path, bytes, { append: offset > 0, mode: 0o600 });
      using file = await Deno.open(path, { write: true });
      await file.syncData();
    } catch (error) {
      throw fileFailure(path, error);
    }
  }

  /** Moves uploads to a topic, all of them or none. One that is there already, from an earlier try, stays. */
  adopt(at: TopicRef, uploads: readonly { id: string; name: string }[]): StoredAttachment[] {
    const moves = uploads.map(({ id, name: given }) => {
      const name = safeFileName(given);
      const [from, to] = [join(this.#uploads, id), this.path(at, { id, name })];
      const waiting = ifPresent(from, Deno.statSync);
      const bytes = (waiting ?? ifPresent(to, Deno.statSync))?.size;
      if (bytes === undefined) throw failure("attachment-missing", { name });
      return { from: waiting && from, to, attachment: { id, name, bytes } };
    });
    for (const { from, to } of moves) {
      if (from === undefined) continue;
      Deno.mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
      Deno.renameSync(from, to);
      [dirname(to), dirname(dirname(to)), this.logs.logPath(at.room)].forEach(syncFolder);
    }
    return moves.map(({ attachment }) => attachment);
  }

  path({ room, topic }: TopicRef, { id, name }: Pick<StoredAttachment, "id" | "name">): string {
    // A log can be edited or imported, so its names are not trusted to be safe.
    return join(this.logs.filesPath(room, topic), safeFileName(id), safeFileName(name));
  }

  read(at: TopicRef, attachment: StoredAttachment, offset: number, length: number): Uint8Array {
    using file = ifPresent(this.path(at, attachment), Deno.openSync);
    if (!file) throw failure("attachment-missing", { name: attachment.name });
    return readBytes(file, offset, length);
  }

  #sweep(): void {
    for (const path of entriesOf(this.#uploads).map(({ name }) => join(this.#uploads, name))) {
      if ((Deno.statSync(path).mtime?.getTime() ?? 0) < Date.now() - UPLOAD_LIFE_MS) Deno.removeSync(path);
    }
  }
}
