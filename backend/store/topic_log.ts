import { LOG_VERSION, type LogRecord, type StoredPost } from "../../core/protocol/log_record.ts";
import type { Topic } from "../../core/protocol/room.ts";
import type { TopicState } from "../../core/protocol/topic_state.ts";
import { applyRecord } from "../../core/rules/topic_state.ts";
import { ifPresent } from "../os/file_failure.ts";
import { Appender } from "./appender.ts";
import { type Line, linesBackward, linesForward, readBytes } from "./log_lines.ts";
import { PostIds } from "./post_ids.ts";
import { catchUp, emptyIndex, loadIndex, parseRecord, saveIndex, type TopicIndex } from "./topic_index.ts";

/** Reading this much of a log is about as quick as reading its index. */
const UNINDEXED_BYTES = 16 * 1024;
const INDEX_DELAY_MS = 2000;

/** How many of the latest short posts stay in memory, so that handing one on reads no file. */
const RECENT_POSTS = 32;
const RECENT_LENGTH = 16 * 1024;

/** An inbox asks for its posts one by one, in order, so a lookup soon after the last reads this many that follow. */
const AHEAD_POSTS = 64;

/** What the room needs of a topic's log. */
export interface Log {
  /** It includes every record from the moment that it is appended. */
  readonly state: TopicState;
  /** The lines that could not be read. */
  readonly damage: Topic["damage"];
  /** Throws if the records cannot be written, leaving none of them. Otherwise resolves once they are on disk. */
  append(...records: LogRecord[]): Promise<void>;
  /** Resolves once all that was appended is on disk. */
  synced(): Promise<void>;
  /** The posts with a `seq` under `before`, latest first. */
  backward(before?: number): Iterable<StoredPost>;
  /** The records from the first post with a `seq` over `after`. */
  forward(after: number): Iterable<LogRecord>;
  post(seq: number): StoredPost | undefined;
  postWithId(id: string): StoredPost | undefined;
  close(): Promise<void>;
}

/** One topic's append-only file. Nothing is written before its first post. */
export class TopicLog implements Log {
  readonly #index: TopicIndex;
  readonly #appender: Appender;
  readonly #recent = new Map<number, StoredPost>();
  readonly #ahead = new Map<number, StoredPost>();
  readonly #ids: PostIds;
  #unwritten: LogRecord[] = [];
  /** Whether the file ends in the middle of a line. */
  #torn = false;
  #lookedUp = 0;
  #linesRead = 0;
  #indexedSize = 0;
  #indexTimer: ReturnType<typeof setTimeout> | undefined;

  /** Reads only what the saved index does not cover. Throws `file-newer` or `file-access`. */
  constructor(private readonly file: string, private readonly indexFile: string) {
    this.#appender = new Appender(file);
    this.#index = ifPresent(file, () => {
      using log = Deno.openSync(file);
      const index = loadIndex(indexFile, log);
      this.#indexedSize = index.size;
      catchUp(index, log, file);
      this.#torn = index.size > 0 && readBytes(log, index.size - 1, 1)[0] !== 10;
      return index;
    }) ?? emptyIndex();
    this.#ids = new PostIds(this.state.greatestId, () => this.backward());
    this.#saveIndex();
  }

  get state(): TopicState {
    return this.#index.state;
  }

  get damage(): Topic["damage"] {
    return this.#index.damage && { file: this.file, ...this.#index.damage };
  }

  append(...records: LogRecord[]): Promise<void> {
    const recorded = this.#index.size > 0 || records.some(({ type }) => type === "post");
    if (recorded) this.#write([...this.#unwritten, ...records]);
    this.#unwritten = recorded ? [] : [...this.#unwritten, ...records];
    for (const record of records) {
      applyRecord(this.state, record);
      if (record.type !== "post") continue;
      this.#ids.add(record);
      this.#recent.delete(record.seq - RECENT_POSTS);
      if (record.text.length <= RECENT_LENGTH) this.#recent.set(record.seq, record);
    }
    return this.synced();
  }

  synced(): Promise<void> {
    return this.#index.size > 0 ? this.#appender.synced() : Promise.resolve();
  }

  *backward(before = Infinity): Generator<StoredPost> {
    before = Math.min(before, this.state.lastSeq + 1);
    for (let post; (post = this.#recent.get(before - 1)); before--) yield post;
    if (before <= 1) return;
    using log = Deno.openSync(this.file);
    for (const record of this.#records(linesBackward(log, this.#offsetOf(log, before)))) {
      if (record.type === "post") yield record;
    }
  }

  *forward(after: number): Generator<LogRecord> {
    if (after >= this.state.lastSeq) return;
    using log = Deno.openSync(this.file);
    yield* this.#records(linesForward(log, this.#offsetOf(log, after + 1), Infinity));
  }

  post(seq: number): StoredPost | undefined {
    const inOrder = seq > this.#lookedUp && seq <= this.#lookedUp + AHEAD_POSTS;
    this.#lookedUp = seq;
    const known = this.#recent.get(seq) ?? this.#ahead.get(seq);
    if (known) return known;
    this.#ahead.clear();
    let length = 0;
    for (const record of this.forward(Math.max(0, seq - 1))) {
      if (record.type !== "post") continue;
      length += record.text.length;
      if (record.seq === seq && length > RECENT_LENGTH) return record;
      if (length > RECENT_LENGTH) break;
      this.#ahead.set(record.seq, record);
      if (!inOrder || this.#ahead.size === AHEAD_POSTS) break;
    }
    return this.#ahead.get(seq);
  }

  postWithId(id: string): StoredPost | undefined {
    const seq = this.#ids.seqOf(id);
    return seq === undefined ? undefined : this.post(seq);
  }

  async close(): Promise<void> {
    await this.#appender.drained();
    this.#saveIndex();
  }

  #write(records: readonly LogRecord[]): void {
    const lines = records.map((record) => `${JSON.stringify({ v: LOG_VERSION, ...record })}\n`);
    const bytes = new TextEncoder().encode((this.#torn ? "\n" : "") + lines.join(""));
    this.#appender.write(bytes);
    this.#torn = false;
    this.#index.size += bytes.length;
    this.#index.lines += lines.length;
    this.#indexTimer ??= setTimeout(() => this.#saveIndex(), INDEX_DELAY_MS);
  }

  #saveIndex(): void {
    clearTimeout(this.#indexTimer);
    this.#indexTimer = undefined;
    if (this.#torn || this.#index.size - this.#indexedSize < UNINDEXED_BYTES) return;
    saveIndex(this.#index, this.indexFile, this.file);
    this.#indexedSize = this.#index.size;
  }

  *#records(lines: Iterable<Line>): Generator<LogRecord> {
    for (const line of lines) {
      const record = this.#recordOn(line);
      if (record) yield record;
    }
  }

  #recordOn({ offset, text }: Line): LogRecord | undefined {
    if (text === "" || this.#index.strays.includes(offset)) return undefined;
    return parseRecord(text, this.file, this.#linesRead++);
  }

  /** Where the first post with a `seq` of at least this starts, else the end of the file. It bisects by bytes. */
  #offsetOf(log: Deno.FsFile, seq: number): number {
    let found = log.statSync().size;
    if (seq > this.state.lastSeq) return found;
    for (let low = 0, high = found; low < high;) {
      const middle = Math.floor((low + high) / 2);
      const post = this.#firstPostIn(log, middle, high);
      if (post && post.seq === seq) return post.offset;
      if (post && post.seq < seq) low = post.offset + 1;
      else [found, high] = [post?.offset ?? found, middle];
    }
    return found;
  }

  /** The first post whose line starts at byte `start` or later, and before byte `end`. */
  #firstPostIn(log: Deno.FsFile, start: number, end: number): { seq: number; offset: number } | undefined {
    for (const line of linesForward(log, Math.max(0, start - 1), Infinity)) {
      if (line.offset >= end) break;
      const record = line.offset < start ? undefined : this.#recordOn(line);
      if (record?.type === "post") return { seq: record.seq, offset: line.offset };
    }
    return undefined;
  }
}
