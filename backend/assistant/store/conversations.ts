import * as z from "zod/mini";
import { Conversation, Entry } from "../../../core/protocol/assistant.ts";
import { failure } from "../../../core/protocol/failure.ts";
import { fold, wordsOf } from "../../search/words.ts";
import type { Database } from "./database.ts";

/** `budget` is how many characters its model has been found to take, where that is less than usual. */
const Stored = z.extend(Conversation, { budget: z.optional(z.number()) });
export type StoredConversation = z.infer<typeof Stored>;

const LISTED = 500;

/** What was said in an entry. A tool's result is left out, since it may have been read only after a yes. */
export function saidIn(entry: Entry): string {
  if (entry.kind !== "answer") return entry.kind === "message" ? entry.text : "";
  return entry.parts.flatMap(({ type, text }) => type === "text" ? [text] : []).join("\n");
}

function isOpenCall(entry: Entry): entry is Extract<Entry, { kind: "call" }> {
  return entry.kind === "call" && entry.state !== "done" && entry.state !== "failed";
}

/** Whether an entry holds every word of the JSON array that is the second parameter. */
const HOLDS_ALL = "NOT EXISTS (SELECT 1 FROM json_each(?2) AS word WHERE NOT instr(words, word.value))";

/** The conversations of every project, with their entries. */
export class Conversations {
  /** A conversation that the last backend was working on is halted, and its open calls have failed. */
  constructor(private readonly database: Database) {
    const { problem } = failure("assistant-closed", {});
    const working = "SELECT value FROM conversations WHERE value ->> 'state' = 'working'";
    for (const conversation of database.select(Stored, working)) {
      for (const call of this.entries(conversation.id).filter(isOpenCall)) {
        this.saveEntry(conversation.id, { ...call, state: "failed", problem, terminal: undefined });
      }
      this.save({ ...conversation, state: "halted" });
    }
  }

  find(id: string): StoredConversation | undefined {
    return this.database.select(Stored, "SELECT value FROM conversations WHERE id = ?", id)[0];
  }

  /** The latest first: those whose title, or one of whose messages, holds every word of the query. */
  list(project: string, query: string): Conversation[] {
    return this.database.select(
      Conversation,
      `SELECT value FROM conversations WHERE project = ?1
        AND EXISTS (SELECT 1 FROM entries WHERE conversation = conversations.id AND ${HOLDS_ALL})
        ORDER BY at DESC LIMIT ${LISTED}`,
      project,
      JSON.stringify(wordsOf(query)),
    );
  }

  /** The latest entries in a project's other conversations that hold every word of the query. */
  search(project: string, query: string, { except, limit }: { except: string; limit: number }): Entry[] {
    return this.database.select(
      Entry,
      `SELECT entries.value FROM entries JOIN conversations ON id = conversation
        WHERE project = ?1 AND id != ?3 AND seq > 0 AND words != '' AND ${HOLDS_ALL}
        ORDER BY at DESC, seq DESC LIMIT ?4`,
      project,
      JSON.stringify(wordsOf(query)),
      except,
      limit,
    );
  }

  save(conversation: StoredConversation): void {
    const { id, project, at, title } = conversation;
    this.database.run(
      "INSERT INTO conversations VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET at = excluded.at, value = excluded.value",
      id,
      project,
      at,
      JSON.stringify(conversation),
    );
    // The title is searched as entry 0.
    this.database.run("REPLACE INTO entries VALUES (?, 0, ?, 'null')", id, fold(title));
  }

  delete(id: string): void {
    this.database.run("DELETE FROM conversations WHERE id = ?", id);
  }

  /** Oldest first: all of them, or the last so many. */
  entries(id: string, last = -1): Entry[] {
    const sql = "SELECT value FROM entries WHERE conversation = ? AND seq > 0 ORDER BY seq DESC LIMIT ?";
    return this.database.select(Entry, sql, id, last).reverse();
  }

  saveEntry(id: string, entry: Entry): void {
    const words = fold(saidIn(entry));
    this.database.run("REPLACE INTO entries VALUES (?, ?, ?, ?)", id, entry.seq, words, JSON.stringify(entry));
  }
}
