import { join } from "node:path";
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import type * as z from "zod/mini";
import { openSqlite } from "../store/database.ts";
import { ifPresent } from "../os/file_failure.ts";
import { quoted, TERM_CHARACTERS } from "./terms.ts";

/** It rises with any change to the tables, the terms, the folding or the logs' format. */
const VERSION = 2;

// The index holds no text: `posts` says where a post's line is, and `terms` which posts may hold a piece of a word.
// Posts are numbered without gaps, which keeps `terms` small. In one of the `runs`, time rises with the number.
const TABLES = `
  CREATE TABLE logs (id INTEGER PRIMARY KEY, room TEXT, topic TEXT, title TEXT, lastSeq INT, taken INT,
    checksum INT, ending INT, stamp TEXT, UNIQUE (room, topic));
  CREATE TABLE posts (id INTEGER PRIMARY KEY, log INT, seq INT, time INT, offset INT, length INT);
  CREATE INDEX posts_by_log ON posts (log, seq);
  CREATE TABLE runs (first INTEGER PRIMARY KEY, last INT, earliest INT, latest INT);
  CREATE VIRTUAL TABLE terms USING fts5(text, content = '', contentless_delete = 1, detail = none,
    tokenize = ${quoted(`ascii tokenchars '${TERM_CHARACTERS.replaceAll("'", "''")}'`)});
  INSERT INTO terms (terms, rank) VALUES ('hashsize', 32000000), ('automerge', 16), ('crisismerge', 64)`;

export function indexPath(dataFolder: string): string {
  return join(dataFolder, "index", "search.db");
}

export function removeIndex(path: string): void {
  for (const suffix of ["-wal", "-shm", ""]) ifPresent(path + suffix, Deno.removeSync);
}

/** The SQLite file of the search index. Opening throws if it is damaged or of another version. */
export class IndexFile implements Disposable {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string) {
    this.#database = openSqlite(path, { version: VERSION, tables: TABLES, synced: false });
    if (this.#database.prepare("PRAGMA user_version").get()?.user_version !== VERSION) {
      this.#database.close();
      throw new Error("it is of an older version");
    }
    this.#database.exec("PRAGMA cache_size = -16000");
  }

  /** Gives the id of the row that was inserted, if any. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(...values).lastInsertRowid);
  }

  rows<Row>(schema: z.ZodMiniType<Row>, sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(...values).map((row) => schema.parse(row));
  }

  /** Like `rows`, but it reads only as far as the caller goes. */
  *each<Row>(schema: z.ZodMiniType<Row>, sql: string, ...values: SQLInputValue[]): Generator<Row> {
    for (const row of this.#prepared(sql).iterate(...values)) yield schema.parse(row);
  }

  /** If `work` throws, the file must be closed, which undoes what it did. */
  atomically(work: () => void): void {
    this.#database.exec("BEGIN");
    work();
    this.#database.exec("COMMIT");
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }

  #prepared(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#database.prepare(sql));
  }
}
