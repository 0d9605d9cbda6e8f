import type { AppEvent } from "../../core/protocol/events.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { LogRecord, PostRef, StoredPost } from "../../core/protocol/log_record.ts";
import type { Delivery, Post } from "../../core/protocol/post.ts";
import type { Topic } from "../../core/protocol/room.ts";
import { isInProgress } from "../../core/rules/table.ts";
import { deliveriesOf } from "../../core/rules/topic_state.ts";
import type { Log } from "../store/topic_log.ts";
import type { Conductor } from "./conductor.ts";
import type { Surroundings } from "./surroundings.ts";

/** What a topic knows of a seat in it. */
export interface Sitter {
  /** Whether that post is on its way into the terminal. */
  isSending(seq: number): boolean;
  /** Delivers the inbox, if there is a reason and the seat can take it. */
  wake(): void;
}

export type NewPost = Omit<StoredPost, "type" | "seq" | "at"> & { at?: string };

/** A page stops growing here, so that long posts cannot make a huge frame. */
const PAGE_CHARACTERS = 2_000_000;

/** Under a frame, and long enough that a hand-off is over before clients are kept busy with its steps. */
const ANNOUNCE_MS = 8;

/** A topic in memory: its log, who sits in it, and how clients see it. */
export class OpenTopic {
  /** By account id. */
  readonly sitters = new Map<string, Sitter>();
  conductor: Conductor | undefined;
  /** How many of its last posts the person has not read. Its room keeps this. */
  unread = 0;
  readonly #openedAt = new Date().toISOString();
  /** Later posts are not on disk yet, so nobody may see them. */
  #storedSeq: number;
  /** The posts whose deliveries have changed, while an announcement is due. */
  #changed: Set<number> | undefined;
  #dropped = false;

  constructor(readonly room: string, readonly id: string, readonly log: Log, private readonly around: Surroundings) {
    this.#storedSeq = log.state.lastSeq;
  }

  get view(): Topic {
    const { title, posts, lastAt, inboxes, table } = this.log.state;
    const woken = [...inboxes].filter(([, { turns }]) => turns > 0);
    return {
      id: this.id,
      room: this.room,
      title,
      posts,
      lastSeq: this.#storedSeq,
      unread: this.unread,
      at: lastAt || this.#openedAt,
      turns: Object.fromEntries(woken.map(([account, { turns }]) => [account, turns])),
      table: table && isInProgress(table) && !this.conductor ? { ...table, status: "interrupted" } : table,
      damage: this.log.damage,
    };
  }

  /** Appends a post at once. `stored` resolves when it is on disk, and clients hear of it then. */
  add(draft: NewPost): { post: StoredPost; stored: Promise<void> } {
    const post = this.#numbered(draft, 1);
    const stored = this.#store([post]).then(() => {
      this.#emit({ type: "post", room: this.room, post: this.show(post) });
    });
    return { post, stored };
  }

  /** Appends posts from another program with one write. Clients hear only that the topic has changed. */
  addMany(drafts: readonly NewPost[]): Promise<void> {
    return this.#store(drafts.map((draft, index) => this.#numbered(draft, index + 1)));
  }

  /** Appends another record at once, and tells clients what it changed once it is on disk. */
  record(record: Exclude<LogRecord, StoredPost>): Promise<void> {
    const { unclaimed } = this.log.state;
    const seqs = "seqs" in record ? record.seqs : record.type === "recalled" ? [record.seq] : [];
    const touched = record.type === "seated" ? [...unclaimed] : seqs;
    return this.#append([record]).then(() => this.announce(touched));
  }

  /** Like `record`, for a step that nobody waits for. */
  note(record: Exclude<LogRecord, StoredPost>): void {
    try {
      this.record(record).catch(this.around.report);
    } catch (error) {
      this.around.report(error);
    }
  }

  /** Has a post of any topic go with the account's next wake here. */
  handOut(account: string, { room, topic, seq }: PostRef): void {
    this.note({ type: "handout", account, post: { room, topic, seq } });
  }

  /** Tells clients how the topic and these posts' deliveries stand, once for all the changes of a moment. */
  announce(seqs: Iterable<number> = []): void {
    if (this.log.state.posts === 0) return;
    if (!this.#changed) setTimeout(() => this.#tell(), ANNOUNCE_MS);
    this.#changed ??= new Set();
    for (const seq of seqs) this.#changed.add(seq);
  }

  wake(): void {
    for (const sitter of [...this.sitters.values()]) sitter.wake();
  }

  deliveries(post: StoredPost): Delivery[] {
    return deliveriesOf(this.log.state, post).map((delivery) => {
      const { account, state } = delivery;
      if (account === null) return delivery;
      if (this.sitters.get(account)?.isSending(post.seq)) return { account, state: "sending" };
      return state === "waiting" && !this.around.accounts.byId(account) ? { account, state: "withdrawn" } : delivery;
    });
  }

  /** The post with the names that its accounts have now. One that was deleted keeps the name it had then. */
  show(post: StoredPost): Post {
    const nameOf = (account: string | undefined, then: string): string =>
      (account && this.around.accounts.byId(account)?.name) || then;
    const { id, seq, at, role, text, done, conclusion, notice } = post;
    return {
      id,
      seq,
      at,
      room: this.room,
      topic: this.id,
      role,
      from: nameOf(post.account, post.from),
      account: post.account ?? null,
      to: post.to.map(({ account, name }) => nameOf(account, name)),
      addressees: post.to.map(({ account }) => account ?? null),
      text,
      done,
      conclusion,
      notice,
      pinned: this.log.state.pins.has(seq),
      attachments: (post.attachments ?? [])
        .map((file) => ({ ...file, path: this.around.attachments.path({ room: this.room, topic: this.id }, file) })),
      deliveries: this.deliveries(post),
    };
  }

  page(range: { limit: number; before?: number; after?: number }): { posts: Post[]; more: boolean } {
    const { limit, before = Infinity, after } = range;
    const end = Math.min(before, this.#storedSeq + 1);
    const posts: Post[] = [];
    let characters = 0;
    let more = false;
    for (const record of after === undefined ? this.log.backward(end) : this.log.forward(after)) {
      if (record.type !== "post") continue;
      if (record.seq >= end) break;
      more = posts.length === limit || characters > PAGE_CHARACTERS;
      if (more) break;
      posts.push(this.show(record));
      characters += record.text.length;
    }
    return { posts: after === undefined ? posts.reverse() : posts, more };
  }

  /** Its log is gone, so nothing more of it is stored or announced. */
  drop(): void {
    this.#dropped = true;
  }

  /** Throws if it was deleted while its holder waited for something. */
  checkPresent(): void {
    if (this.#dropped) throw failure("topic-unknown", { room: this.room, topic: this.id });
  }

  #tell(): void {
    const seqs = [...this.#changed ?? []];
    this.#changed = undefined;
    if (this.#dropped) return;
    const posts = seqs.flatMap((seq) => this.log.post(seq) ?? [])
      .map((post) => ({ seq: post.seq, deliveries: this.deliveries(post) }));
    if (posts.length > 0) this.#emit({ type: "deliveries", room: this.room, topic: this.id, posts });
    this.#emit({ type: "topic", room: this.room, value: this.view });
  }

  #emit(event: AppEvent): void {
    if (!this.#dropped) this.around.emit(event);
  }

  #numbered({ id, at = new Date().toISOString(), ...draft }: NewPost, ahead: number): StoredPost {
    return { type: "post", id, seq: this.log.state.lastSeq + ahead, at, ...draft };
  }

  #append(records: readonly LogRecord[]): Promise<void> {
    this.checkPresent();
    const synced = this.log.append(...records);
    // Whoever appended hears of a failure.
    synced.then(() => this.around.stored(this.room, this.id), () => {});
    return synced;
  }

  #store(posts: readonly StoredPost[]): Promise<void> {
    return this.#append(posts).then(() => {
      this.#storedSeq = Math.max(this.#storedSeq, posts.at(-1)?.seq ?? 0);
      this.announce();
    });
  }
}
