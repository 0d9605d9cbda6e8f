import type { Emit } from "../../core/protocol/events.ts";
import type { Accounts } from "../store/accounts.ts";
import type { Attachments } from "../store/attachments.ts";
import type { Logs } from "../store/log_folder.ts";
import type { Preferences } from "../store/preferences.ts";

/** All that rooms need from outside. */
export interface Surroundings {
  logs: Logs;
  attachments: Pick<Attachments, "write" | "adopt" | "path" | "read">;
  accounts: Pick<Accounts, "all" | "you" | "byId" | "byName" | "find">;
  preferences: Pick<Preferences, "settings" | "room" | "setRoom" | "setLastTopic">;
  emit: Emit;
  /** Hears that more of a log is on disk, before anybody else does. */
  stored(room: string, topic: string): void;
  /** Takes an error that no caller waits for. */
  report(error: unknown): void;
}
