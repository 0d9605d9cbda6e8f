import { join } from "node:path";
import type { DatabaseSync, StatementSync } from "node:sqlite";
import * as z from "zod/mini";
import { Budget, TopicRef } from "../../core/protocol/room.ts";
import { DEFAULT_SETTINGS, Settings } from "../../core/protocol/settings.ts";
import { freshBudget } from "../../core/rules/budget.ts";
import type { ThemeChoice } from "../../core/themes.ts";
import { openDatabase } from "./database.ts";
import { fileFailure } from "../os/file_failure.ts";

/** Not synced, as the budget changes at every hand-off. */
const FORMAT = {
  version: 1,
  tables: "CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
  synced: false,
};

/** When something happened in a topic, in milliseconds on a clock that never steps back. */
const Moment = z.object({ topic: z.string(), time: z.number() });
export type Moment = z.infer<typeof Moment>;

const RoomPreferences = z.object({
  project: z.string(),
  budget: Budget,
  /** How many of each topic's last posts the person has not read. */
  unread: z.record(z.string(), z.int()),
  lastPost: z.optional(Moment),
});
export type RoomPreferences = z.infer<typeof RoomPreferences>;

/** The settings, what each room keeps beside its logs, drafts and the last topic, as JSON values in `settings.db`. */
export class Preferences implements Disposable {
  readonly #file: string;
  readonly #database: DatabaseSync;
  readonly #select: StatementSync;
  readonly #replace: StatementSync;
  readonly #delete: StatementSync;
  #settings: Settings;

  constructor(dataFolder: string) {
    this.#file = join(dataFolder, "settings.db");
    const database = this.#database = openDatabase(this.#file, FORMAT);
    this.#select = database.prepare("SELECT value FROM preferences WHERE key = ?");
    this.#replace = database.prepare("REPLACE INTO preferences VALUES (?, ?)");
    this.#delete = database.prepare("DELETE FROM preferences WHERE key = ?");
    this.#settings = { ...DEFAULT_SETTINGS, ...this.#chosenSettings() };
  }

  get settings(): Settings {
    return this.#settings;
  }

  /** Only what was changed is stored, so the rest follows a later release's defaults. */
  changeSettings(changes: Partial<Settings>): void {
    this.#set("settings", { ...this.#chosenSettings(), ...changes });
    this.#settings = { ...this.#settings, ...changes };
  }

  room(name: string): RoomPreferences {
    return this.#get(`room:${name}`, RoomPreferences) ??
      { project: "", budget: freshBudget(), unread: {} };
  }

  /** Null forgets the room. */
  setRoom(name: string, room: RoomPreferences | null): void {
    this.#set(`room:${name}`, room);
  }

  draft(key: string): string {
    return this.#get(`draft:${key}`, z.string()) ?? "";
  }

  setDraft(key: string, text: string): void {
    this.#set(`draft:${key}`, text || null);
  }

  get lastTopic(): TopicRef | undefined {
    return this.#get("last-topic", TopicRef);
  }

  setLastTopic(topic: TopicRef): void {
    this.#set("last-topic", topic);
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }

  #chosenSettings(): Partial<Settings> | undefined {
    return this.#get("settings", z.partial(Settings));
  }

  #get<Value>(key: string, schema: z.ZodMiniType<Value>): Value | undefined {
    const value = this.#select.get(key)?.value;
    return typeof value === "string" ? schema.safeParse(JSON.parse(value)).data : undefined;
  }

  #set(key: string, value: unknown): void {
    try {
      if (value === null) this.#delete.run(key);
      else this.#replace.run(key, JSON.stringify(value));
    } catch (error) {
      throw fileFailure(this.#file, error);
    }
  }
}

/** The theme of a locked data folder, for a window that opens before its backend does. */
export function storedTheme(dataFolder: string): ThemeChoice {
  try {
    using preferences = new Preferences(dataFolder);
    return preferences.settings.theme;
  } catch {
    // The backend meets the same fault, and has a window to tell of it.
    return DEFAULT_SETTINGS.theme;
  }
}
