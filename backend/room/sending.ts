import { newId } from "../../core/id.ts";
import type { PostRef, Progress } from "../../core/protocol/log_record.ts";
import type { Post } from "../../core/protocol/post.ts";
import { labelled } from "../../core/rules/label.ts";
import { APP_NAME } from "../../core/rules/names.ts";
import { inboxOf } from "../../core/rules/topic_state.ts";
import type { Cue } from "./conductor.ts";
import { readInbox } from "./inbox.ts";
import type { Spot } from "./open_room.ts";
import type { Outcome, Parcel } from "./participant.ts";
import { Turn } from "./turn.ts";

/** Holds the longest post with every line quoted, and stays well inside what a terminal queues. */
const MAX_PASTE_BYTES = 4 * 1024 * 1024;

export interface Occasion {
  cue?: Cue;
  /** The person has asked for it, so it costs the room no turn. */
  urged: boolean;
  /** Undefined if that post has been deleted. */
  findPost(post: PostRef): Post | undefined;
}

/** One inbox on its way to a seat: it is taken out of the log's state, and put back if nothing is typed. */
export class Sending {
  /** The turn that it is to begin. */
  readonly turn: Turn;
  /** Its waking posts. */
  readonly seqs: ReadonlySet<number>;
  readonly content: Pick<Parcel, "id" | "text">;
  /** Nothing may be typed before this resolves, or a restart would type it again. */
  readonly stored: Promise<void>;
  readonly #progressBefore: Progress;
  readonly #cue: Cue | undefined;
  readonly #counts: boolean;

  /** Throws if its beginning cannot be written. The posts then keep waiting. */
  constructor(private readonly spot: Spot, private readonly account: string, { cue, urged, findPost }: Occasion) {
    const { room, topic } = spot;
    const { progress } = inboxOf(topic.log.state, account);
    this.#progressBefore = { ...progress, skip: [...progress.skip], handouts: [...progress.handouts] };
    const handouts = progress.handouts.flatMap((post) => findPost(post) ?? []);
    const batch = readInbox(topic, account, { maxBytes: MAX_PASTE_BYTES, handouts, tableSince: cue?.since });
    const seqs = batch.waking.map(({ seq }) => seq);
    const table = cue && { table: true };
    this.stored = topic.record({ type: "delivery", step: "begun", account, seqs, upTo: batch.upTo, ...table });
    this.seqs = new Set(seqs);
    this.turn = new Turn(topic, account, true, cue);
    this.turn.shown(batch.waking);
    this.#cue = cue;
    this.#counts = !cue && !urged && batch.waking.every(({ role }) => role !== "admin");
    if (this.#counts) room.spend(1);

    const id = cue ? newId() : batch.lastId ?? "";
    const call = cue && labelled({ id, at: new Date().toISOString(), role: "app", from: APP_NAME, to: [], ...cue });
    this.content = { id, text: [batch.text, call].filter((part) => part).join("\n") };
  }

  conclude(outcome: Outcome): void {
    const { spot: { room, topic }, account } = this;
    if (outcome.kind === "confirmed") return this.turn.confirm();
    if (outcome.kind === "failed") return this.turn.fail(outcome.reason);
    if (outcome.kind === "unconfirmed") return topic.announce(this.seqs);
    topic.note({ type: "delivery", step: "returned", account, seqs: [...this.seqs], progress: this.#progressBefore });
    if (this.#counts) room.spend(-1);
    this.#cue?.over("held");
    room.wake();
  }
}
