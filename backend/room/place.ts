import { failure } from "../../core/protocol/failure.ts";
import type { PostRef } from "../../core/protocol/log_record.ts";
import type { TopicRef } from "../../core/protocol/room.ts";
import { inboxOf } from "../../core/rules/topic_state.ts";
import type { Cue } from "./conductor.ts";
import type { Spot } from "./open_room.ts";
import type { OpenTopic, Sitter } from "./open_topic.ts";
import type { Outcome, Participant, TurnEnd } from "./participant.ts";
import { type Occasion, Sending } from "./sending.ts";
import { Turn } from "./turn.ts";

export interface PlaceOwner extends Pick<Occasion, "findPost"> {
  nameOf(account: string): string;
  report(error: unknown): void;
  vacate(place: Place): void;
}

/** An account's place in a room, from the start of its seat to the end. It decides when the seat is woken. */
export class Place implements Sitter {
  /** The room that it was admitted to. A table can borrow it for another. */
  readonly home: string;
  /** Called when `room`, `topic` or `movingTo` has changed. */
  onMove: () => void = () => {};
  /** Called when its participant has changed or left. */
  onChange: () => void = () => {};
  participant: Participant | undefined;
  /** The times of its posts in the last minute. */
  readonly postTimes: number[] = [];
  #spot: Spot;
  #target: Spot | undefined;
  /** Where it goes back to, while a table has borrowed it. */
  #lentFrom: Spot | undefined;
  /** The topics that its present session has seen something of. */
  readonly #known = new WeakSet<OpenTopic>();
  #session: string | undefined;
  #turn: Turn | undefined;
  /** The paste that has no outcome yet. */
  #sending: Sending | undefined;
  /** Puts a paste back into the inbox, while it still waits for its sync. */
  #takeBack: (() => void) | undefined;
  /** The `seq` of a post that the person has asked to be sent, even if the room is paused. */
  #urged: number | undefined;

  constructor(readonly account: string, spot: Spot, private readonly owner: PlaceOwner) {
    this.home = spot.room.name;
    this.#spot = spot;
    this.#enter(spot);
  }

  get spot(): Spot {
    return this.#spot;
  }

  /** Where it is going, where it is, and where it must be able to go back to. */
  get claims(): Spot[] {
    return [this.#target, this.#spot, this.#lentFrom].filter((spot) => spot !== undefined);
  }

  get room(): string {
    return this.#spot.room.name;
  }

  get topic(): string {
    return this.#spot.topic.id;
  }

  get movingTo(): TopicRef | null {
    return this.#target ? { room: this.#target.room.name, topic: this.#target.topic.id } : null;
  }

  get project(): string {
    return this.#spot.room.view.project;
  }

  /** The session that this topic has recorded for the account. */
  get session(): string | undefined {
    return this.#spot.topic.log.state.sessions.get(this.account);
  }

  /** The running turn. One that the person began in the terminal is known only from its first tool call. */
  get turn(): Turn {
    return this.#turn ??= new Turn(this.#spot.topic, this.account);
  }

  /** `fresh` is a session that has seen nothing of this topic. */
  sit(participant: Participant, { fresh }: { fresh: boolean }): void {
    this.participant = participant;
    this.#seat(fresh);
    this.changed();
  }

  /** The session could not be resumed, and a new one has taken its place. */
  startedAfresh(): void {
    this.#seat(true);
  }

  recordSession(session: string): void {
    this.#session = session;
    if (session !== this.session) this.#spot.topic.note({ type: "session", account: this.account, session });
  }

  /** To be called whenever the participant's state or hold has changed. */
  changed(): void {
    this.wake();
    this.onChange();
  }

  turnEnded(end: TurnEnd): void {
    const turn = this.#turn;
    // A paste that is not typed yet belongs to the next turn, and a guess may be wrong.
    if (this.#sending === undefined) {
      if (end.certain) this.#turn = undefined;
      turn?.end(end);
    }
    this.changed();
  }

  /** Goes to another topic of its room, as soon as it is between turns. Throws while a table has it. */
  moveTo(topic: string): void {
    if (this.#lentFrom) throw failure("table-seat-busy", { name: this.owner.nameOf(this.account) });
    const { room } = this.#target ?? this.#spot;
    this.#head({ room, topic: room.topic(topic) });
  }

  lend(spot: Spot): void {
    this.#lentFrom ??= this.#target ?? this.#spot;
    this.#head(spot);
  }

  /** Ends a loan. The seat gets the table's conclusion with its next wake. */
  giveBack(conclusion?: PostRef): void {
    const spot = this.#lentFrom ?? this.#spot;
    this.#lentFrom = undefined;
    if (conclusion) spot.topic.handOut(this.account, conclusion);
    this.#head(spot);
  }

  leave(): void {
    const { topic } = this.#spot;
    if (topic.sitters.get(this.account) !== this) return;
    topic.sitters.delete(this.account);
    this.participant = undefined;
    this.owner.vacate(this);
    // Not after the sync, as by then the account's next seat could have been given later posts.
    this.#takeBack?.();
    if (this.#sending === undefined) this.#turn?.abandon();
    this.onChange();
  }

  isSending(seq: number): boolean {
    return this.#sending?.seqs.has(seq) ?? false;
  }

  wake(): void {
    const { participant } = this;
    if (!participant || this.#sending) return;
    const betweenTurns = participant.hold !== "turn" && !["working", "needs-you"].includes(participant.state);
    if (this.#target && betweenTurns) this.#move(this.#target);
    if (this.#target || participant.hold !== null) return;

    const { room, topic } = this.#spot;
    const cue = topic.conductor?.takeCue(this.account);
    const mayWake = this.#isUrged() || (!topic.conductor && room.view.paused === null);
    if (cue || (mayWake && inboxOf(topic.log.state, this.account).waking.size > 0)) this.#deliver(participant, { cue });
  }

  /** The person wants a post sent: at once whatever the hold, or after interrupting the turn. */
  urge(seq: number, how: "now" | "interrupt"): void {
    if (!this.participant || this.#sending) return;
    this.#urged = seq;
    if (how === "now") return this.#deliver(this.participant, { forced: true });
    if (this.participant.hold !== null) this.participant.interrupt();
    this.wake();
  }

  /** The wish lapses once its post has been shown or withdrawn. */
  #isUrged(): boolean {
    return this.#urged !== undefined && inboxOf(this.#spot.topic.log.state, this.account).waking.has(this.#urged);
  }

  #deliver(participant: Participant, { cue, forced = false }: { cue?: Cue; forced?: boolean }): void {
    let sending: Sending;
    try {
      const occasion = { cue, urged: this.#isUrged(), findPost: this.owner.findPost };
      sending = this.#sending = new Sending(this.#spot, this.account, occasion);
    } catch (error) {
      this.owner.report(error);
      return cue?.over("failed");
    }
    const previous = this.#turn;
    const report = (outcome: Outcome): void => {
      if (this.#turn === sending.turn) this.#sending = undefined;
      if (outcome.kind === "held") this.#turn = previous;
      sending.conclude(outcome);
    };
    const settle = (next: () => void): void => {
      if (!this.#takeBack) return;
      [this.#takeBack, this.#turn] = [undefined, sending.turn];
      next();
    };
    this.#takeBack = () => settle(() => report({ kind: "held" }));
    sending.stored.then(() => settle(() => participant.deliver({ ...sending.content, forced, report })), (error) => {
      this.owner.report(error);
      settle(() => report({ kind: "failed", reason: participant.hold ?? "unrecognised" }));
    });
  }

  #head(spot: Spot): void {
    this.#target = spot.topic === this.#spot.topic ? undefined : spot;
    this.onMove();
    this.changed();
  }

  #move(spot: Spot): void {
    this.#spot.topic.sitters.delete(this.account);
    [this.#spot, this.#target, this.#turn, this.#urged] = [spot, undefined, undefined, undefined];
    this.#enter(spot);
    this.#seat(!this.#known.has(spot.topic) && (this.#session === undefined || this.#session !== this.session));
    if (this.#session !== undefined) this.recordSession(this.#session);
    this.onMove();
  }

  #enter({ room, topic }: Spot): void {
    topic.sitters.set(this.account, this);
    room.recency.entered(topic);
  }

  #seat(fresh: boolean): void {
    this.#known.add(this.#spot.topic);
    this.#spot.topic.note({ type: "seated", account: this.account, fresh });
  }
}
