import { join } from "node:path";
import { Id } from "../../core/protocol/post.ts";
import { isRoomName } from "../../core/rules/names.ts";
import { fileFailure, ifPresent } from "../os/file_failure.ts";
import { syncFolder } from "../os/sync_folder.ts";
import { type Log, TopicLog } from "./topic_log.ts";

const SUFFIX = ".jsonl";

/** What the room needs of the place where logs are kept. */
export interface Logs {
  rooms(): string[];
  hasRoom(room: string): boolean;
  addRoom(room: string): void;
  /** Takes back `addRoom`. A room that holds anything stays, and the result is then false. */
  removeEmptyRoom(room: string): boolean;
  topics(room: string): string[];
  open(room: string, topic: string): Log;
}

export function entriesOf(folder: string): Deno.DirEntry[] {
  return ifPresent(folder, () => [...Deno.readDirSync(folder)]) ?? [];
}

/** `logs/<room>/<topic>.jsonl`, with the derived `index/<room>/<topic>.json` beside it. */
export class LogFolder implements Logs {
  constructor(private readonly dataFolder: string) {}

  rooms(): string[] {
    const entries = entriesOf(join(this.dataFolder, "logs"));
    return entries.filter((entry) => !entry.isFile && isRoomName(entry.name)).map(({ name }) => name);
  }

  hasRoom(room: string): boolean {
    return ifPresent(this.logPath(room), Deno.statSync)?.isDirectory ?? false;
  }

  addRoom(room: string): void {
    try {
      Deno.mkdirSync(this.logPath(room), { recursive: true, mode: 0o700 });
      syncFolder(join(this.dataFolder, "logs"));
    } catch (error) {
      throw fileFailure(this.logPath(room), error);
    }
  }

  removeEmptyRoom(room: string): boolean {
    const empty = entriesOf(this.logPath(room)).length === 0;
    if (empty) ifPresent(this.logPath(room), Deno.removeSync);
    return empty;
  }

  topics(room: string): string[] {
    return entriesOf(this.logPath(room))
      .flatMap(({ name }) => name.endsWith(SUFFIX) ? Id.safeParse(name.slice(0, -SUFFIX.length)).data ?? [] : []);
  }

  open(room: string, topic: string): Log {
    return new TopicLog(this.logPath(room, topic), this.indexPath(room, topic));
  }

  /** A topic's log or, without a topic, the room's folder. */
  logPath(room: string, topic?: string | null): string {
    return join(this.dataFolder, "logs", room, topic ? topic + SUFFIX : "");
  }

  /** The folder of a topic's attachments. */
  filesPath(room: string, topic: string): string {
    return join(this.dataFolder, "logs", room, `${topic}.files`);
  }

  indexPath(room: string, topic?: string | null): string {
    return join(this.dataFolder, "index", room, topic ? `${topic}.json` : "");
  }
}
