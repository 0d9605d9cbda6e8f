import { newId } from "../../core/id.ts";
import type { StoredPost } from "../../core/protocol/log_record.ts";
import { type NoticeCode, notices } from "../../core/protocol/notice.ts";
import type { Notice } from "../../core/protocol/post.ts";
import type { Hold } from "../../core/protocol/seat.ts";
import type { Table } from "../../core/protocol/table.ts";
import { APP_NAME } from "../../core/rules/names.ts";
import { advanceTable, isInProgress, type TableEvent } from "../../core/rules/table.ts";
import { fill } from "../../core/wording.ts";
import type { Conductor, Cue } from "../room/conductor.ts";
import type { Spot } from "../room/open_room.ts";
import type { Place } from "../room/place.ts";
import type { Posting } from "../room/posting.ts";
import type { Surroundings } from "../room/surroundings.ts";
import { cueText } from "./cues.ts";
import { TurnClock } from "./turn_clock.ts";

/** Holds that only the person can lift. Time spent in them is not the seat's. */
const PERSON_HOLDS: readonly (Hold | null)[] = ["dialog", "menu", "shell-mode", "draft", "typing"];

/** A table in progress. It takes the place of waking in its topic until it is over. */
export class TableRun implements Conductor {
  readonly #over = Promise.withResolvers<void>();
  readonly #clock = new TurnClock(() => this.#skip("late"));
  #table: Table;
  /** The speaker's cue, from when it is handed out until its turn has ended. */
  #cue: Cue | undefined;

  /** `places` are by account id, and have been lent to `spot`. */
  constructor(
    table: Table,
    private readonly spot: Spot,
    readonly places: ReadonlyMap<string, Place>,
    private readonly posting: Posting,
    private readonly around: Surroundings,
  ) {
    this.#table = table;
    spot.topic.conductor = this;
    for (const place of places.values()) place.onChange = () => this.#review();
    this.#beginTurn();
  }

  /** Resolves when the table is over or suspended. */
  get over(): Promise<void> {
    return this.#over.promise;
  }

  takeCue(account: string): Cue | undefined {
    const table = this.#table;
    if (table.status !== "running" || table.speaker !== account || this.#cue) return undefined;
    const question = this.spot.topic.log.post(table.question)?.id ?? "";
    const cue: Cue = {
      text: cueText(table, question, table.seats.map((seat) => this.#nameOf(seat))),
      since: table.question,
      over: (how) => {
        this.#review();
        if (this.#cue !== cue) return;
        this.#cue = undefined;
        if (how === "failed") this.#skip("failed");
        if (how !== "silent") return;
        this.#advance({ kind: "silent" }, this.#about(account, table.reminded ? "silent" : "reminded"));
      },
    };
    return this.#cue = cue;
  }

  allow(account: string): Pick<StoredPost, "conclusion"> | undefined {
    const { speaker, reminded, closing } = this.#table;
    if (speaker !== account || !(this.#cue || reminded)) return undefined;
    return closing ? { conclusion: closing.verdict } : {};
  }

  posted({ role, seq, done = false, relays }: StoredPost): void {
    if (role === "app" || seq === this.#table.question) return;
    const spoke = role === "ai" && relays === undefined;
    this.#advance(spoke ? { kind: "spoke", seq, done } : { kind: "interjected", byPerson: role === "admin" });
  }

  pause(): void {
    this.#enter({ ...this.#table, status: "paused" });
  }

  resume(): void {
    this.#enter({ ...this.#table, status: "running" });
  }

  stop(): void {
    this.#enter({ ...this.#table, status: "stopped", speaker: null }, { code: "stopped" });
  }

  /** Lets go without a record, so that the table is found interrupted. */
  suspend(): void {
    this.#clock.run(false);
    this.#cue = undefined;
    this.spot.topic.conductor = undefined;
    for (const place of this.places.values()) place.onChange = () => {};
    this.#over.resolve();
  }

  #beginTurn(): void {
    this.#cue = undefined;
    this.#clock.reset(this.around.preferences.settings.tableTurnSeconds * 1000);
  }

  #skip(code: NoticeCode): void {
    this.#advance({ kind: "skipped" }, this.#about(this.#table.speaker ?? "", code));
  }

  #advance(event: TableEvent, notice?: Notice): void {
    const othersLeft = event.kind === "left" && event.account !== this.#table.speaker;
    if (event.kind !== "interjected" && !othersLeft) this.#beginTurn();
    this.#enter(advanceTable(this.#table, event), notice);
  }

  #enter(table: Table, notice?: Notice): void {
    const { room, topic } = this.spot;
    this.#table = table;
    topic.note({ type: "table", table });
    if (notice) this.#say(notice);
    if (isInProgress(table)) this.#review();
    else {
      if (table.status === "ended" && table.conclusion === null) this.#say({ code: "unconcluded" });
      this.suspend();
      const conclusion = table.conclusion === null ? undefined : topic.log.post(table.conclusion);
      for (const place of this.places.values()) {
        const news = conclusion && conclusion.account !== place.account;
        place.giveBack(news ? { room: room.name, topic: topic.id, seq: conclusion.seq } : undefined);
      }
    }
    queueMicrotask(() => topic.wake());
  }

  /** Looks at the seats: who has gone, whether the speaker can speak, and whose time is running. */
  #review(): void {
    const { seats, gone, speaker, status } = this.#table;
    if (this.spot.topic.conductor !== this || !isInProgress(this.#table)) return;
    const account = seats.find((seat) => !gone.includes(seat) && !this.places.get(seat)?.participant);
    if (account !== undefined) return this.#advance({ kind: "left", account }, this.#about(account, "left"));
    const participant = this.places.get(speaker ?? "")?.participant;
    if (status === "running" && participant?.state === "limited" && participant.hold !== null) {
      return this.#skip("limited");
    }
    const waitsForPerson = participant?.state === "needs-you" || PERSON_HOLDS.includes(participant?.hold ?? null);
    this.#clock.run(status === "running" && !waitsForPerson);
  }

  #about(account: string, code: NoticeCode): Notice {
    return { code, name: this.#nameOf(account) };
  }

  #say(notice: Notice): void {
    const text = fill(notices[notice.code], { name: notice.name ?? "" });
    try {
      this.posting.publish(this.spot, { id: newId(), role: "app", from: APP_NAME, to: [], text, notice })
        .catch(this.around.report);
    } catch (error) {
      this.around.report(error);
    }
  }

  #nameOf(account: string): string {
    return this.around.accounts.byId(account)?.name ?? account;
  }
}
