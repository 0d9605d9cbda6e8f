import type { Hold } from "../../../core/protocol/seat.ts";
import type { Outcome, Parcel, TurnEnd } from "../../room/participant.ts";
import type { Adapter } from "../adapters/adapter.ts";
import { Alarm } from "./alarm.ts";
import type { Clock } from "./clock.ts";
import { Flight } from "./flight.ts";
import { type Evidence, type Status, statusOf } from "./gate.ts";
import type { Hook } from "./hook.ts";
import { InputWatch } from "./input_watch.ts";
import { submits, withoutReports } from "./keys.ts";
import { Pace } from "./pace.ts";
import { pasteOf } from "./paste.ts";
import type { Signal } from "./signals.ts";
import type { Snapshot } from "./snapshot.ts";
import { Turns } from "./turns.ts";

/** A program that reports no state is idle once it has written nothing for this long. */
const OUTPUT_SETTLE_MS = 300;
/** A screen that has been still for this long is no half-drawn frame. */
const STILL_MS = 2000;
/** A CLI that is not ready, and whose screen has been still for this long, is no longer taken to be starting. */
const START_MS = 8000;
const BLANK_START_MS = 30_000;
const MAX_KEPT_KEYS = 1024;
const CTRL_C = "\x03";

/** The world around one CLI's delivery. */
export interface Ports {
  clock: Clock;
  /** Returns false if nothing was sent. */
  write(data: string | Uint8Array): boolean;
  snapshot(): Snapshot;
  /** Whether the screen shows all the output so far. */
  isCurrent(): boolean;
  isLineMode(): boolean;
  /** The hold or the state has changed. */
  changed(): void;
  turnBegan(): void;
  turnEnded(end: TurnEnd): void;
}

/** Gate, paste, Enter, confirm: takes parcels into one running CLI, driven by what that CLI and the person do. */
export class DeliveryMachine {
  status: Status = { hold: "starting", state: "starting" };
  /** The error that ended the last turn. */
  error: string | undefined;
  /** Goes ahead of each paste, until one has been confirmed. */
  preface = "";
  /** Whether the person has pressed a key. */
  keyed = false;

  readonly #adapter: Adapter;
  readonly #ports: Ports;
  readonly #alarm: Alarm;
  readonly #watch: InputWatch;
  readonly #turns: Turns;
  readonly #pace = new Pace();
  /** A parcel that waits for the screen to be current, so that the gate can be checked. */
  #atGate: Parcel | undefined;
  #flight: Flight | undefined;
  /** The last parcel that left the input with no sign of a turn. The CLI may have queued it. */
  #unconfirmed: Parcel | undefined;
  #keptKeys: Uint8Array[] = [];
  #listening = false;
  /** Many a CLI draws its prompt only once its servers are up, so quiet counts from then. */
  #connectedAt = 0;
  #hasBeenReady = false;
  #limited = false;
  /** The number of the last turn that a parcel began. */
  #parcelTurn = 0;
  /** Who has cut that turn short, while nothing has been typed since. */
  #interruptedBy: "app" | "person" | undefined;
  #turnsTold = 0;

  constructor(adapter: Adapter, ports: Ports) {
    this.#adapter = adapter;
    this.#ports = ports;
    this.#alarm = new Alarm(ports.clock, () => this.#step());
    this.#watch = new InputWatch(adapter.screen, this.#alarm, ports.snapshot);
    this.#turns = new Turns(adapter, this.#alarm, this.#watch);
  }

  /** Whether a prompt is the app's last paste. A CLI can quote that in requests of its own, as for a title. */
  isOurs(prompt: string | undefined): boolean {
    const head = this.#watch.pasted?.slice(0, 200).trim();
    return head !== undefined && prompt !== undefined && prompt.trimStart().startsWith(head);
  }

  deliver(parcel: Parcel): void {
    const busy = this.#atGate || (this.#flight && !(parcel.forced && this.#flight.overdue));
    if (busy || this.status.hold === "exited") return parcel.report({ kind: "held" });
    this.#atGate = parcel;
    this.#step();
  }

  /** The screen has taken some output, which held these signals. */
  output(signals: readonly Signal[]): void {
    const flooding = this.#watch.output();
    for (const signal of signals) {
      const began = signal.state === "error" || (signal.state === "working" && this.#turns.signal !== "blocked");
      if (began) this.#confirmEntered();
      this.#turns.signalled(signal);
    }
    if (!flooding || signals.length > 0 || this.#flight?.keepsKeys) this.#step();
  }

  hooked(hook: Hook): void {
    const carries = (parcel?: Parcel): boolean => parcel !== undefined && (hook.prompt?.includes(parcel.id) ?? false);
    this.#turns.hooked(hook);
    if (carries(this.#unconfirmed)) this.#confirmLate();
    if (hook.event === "started" && carries(this.#flight?.parcel)) this.#land({ kind: "confirmed" });
    this.#step();
  }

  heard(what: "post" | "other"): void {
    this.#pace.sign(this.#alarm.now());
    if (this.#flight) this.#confirmEntered();
    else this.#confirmLate();
    this.#turns.heard(what);
    this.#step();
  }

  /** The person's keys. */
  keys(bytes: Uint8Array): void {
    this.#keptKeys.push(bytes);
    if (this.#flight?.keepsKeys && this.#keptKeys.length < MAX_KEPT_KEYS) return;
    this.#releaseKeys();
    this.#step();
  }

  setListening(listening: boolean): void {
    if (this.#listening && !listening && !this.#adapter.screen.box) this.#turns.abandoned();
    if (!this.#listening) this.#connectedAt = this.#alarm.now();
    this.#listening = listening;
    this.#step();
  }

  /** Only while a turn runs in the open: in a dialog the same key would be an answer. */
  interrupt(): void {
    this.#step();
    if (!this.#turns.running || this.status.hold !== "turn") return;
    this.#noteInterruption("app");
    this.#ports.write(this.#adapter.typing.interrupt);
  }

  exited(): void {
    this.#alarm.clear();
    this.status = { hold: "exited", state: "exited" };
    this.#atGate?.report({ kind: "held" });
    // Once Enter has gone, nobody can say that the CLI did not take it.
    if (!this.#flight?.entered) this.#flight?.parcel.report({ kind: "failed", reason: "exited" });
    else if (!this.#flight.overdue) this.#flight.parcel.report({ kind: "unconfirmed" });
    this.#atGate = this.#flight = undefined;
  }

  #step(): void {
    if (this.status.hold === "exited") return;
    if (this.#ports.isCurrent()) {
      if (this.#pace.awaitsSign && !this.#watch.showsPaste) this.#pace.sign(this.#watch.changedAt);
      const outcome = this.#flight?.advance(this.#obstacle(this.#flight.parcel));
      if (outcome) this.#land(outcome);
      if (!this.#flight?.keepsKeys) this.#releaseKeys();
      this.#followTurn();
      if (this.#atGate) this.#passGate(this.#atGate);
    }
    const before = this.status;
    this.status = statusOf(this.#evidence());
    if (this.status.hold === null) this.#watch.isClear();
    if (this.status.hold !== before.hold || this.status.state !== before.state) this.#ports.changed();
  }

  #evidence(): Evidence {
    const watch = this.#watch;
    const { signal, running } = this.#turns;
    const ready = this.#listening && !this.#turns.withdrawn && (this.#hasBeenReady || this.#turns.hasLoaded());
    const input = this.#isPutBack() ? "empty" : watch.input();
    this.#hasBeenReady ||= ready && input !== "unrecognised";
    // Our own text, left in the input for the person to look at, is a draft like any other.
    const onItsWay = this.#flight ? !this.#flight.overdue || input === "empty" : this.#atGate !== undefined;
    return {
      input,
      blocked: signal === "blocked",
      turn: running || onItsWay || watch.reading.busy,
      ready,
      listening: this.#listening,
      starting: !this.#hasBeenReady && !watch.quietFor(watch.snapshot.rows.some(Boolean) ? START_MS : BLANK_START_MS),
      fault: this.#limited ? "limit" : this.error === undefined ? undefined : "error",
      keysSettled: watch.keysSettled(),
      writing: signal === "none" && !this.#turns.backAtPrompt && !watch.quietFor(OUTPUT_SETTLE_MS, this.#connectedAt),
      still: input === "unrecognised" && watch.quietFor(STILL_MS),
    };
  }

  #followTurn(): void {
    if (this.#turns.count !== this.#turnsTold) {
      this.#turnsTold = this.#turns.count;
      this.error = undefined;
      this.#limited = false;
      this.#ports.turnBegan();
    }
    const end = this.#turns.takeEnd();
    if (!end) return;
    this.error = end.error;
    this.#limited = end.error !== undefined && (this.#adapter.screen.limit?.test(end.error) ?? false);
    // While a parcel is on its way in, the room would take any end for the end of that parcel's turn.
    if (this.#flight) this.#flight.midTurn = false;
    else this.#ports.turnEnded(end);
  }

  #passGate(parcel: Parcel): void {
    this.#atGate = undefined;
    const gate = statusOf(this.#evidence());
    if (gate.hold !== null && !parcel.forced) return this.#report(parcel, { kind: "held" });
    if (this.#flight?.parcel.id === parcel.id) {
      // It is typed already, and stuck. The person has the terminal in view and wants it sent, so only Enter is missing.
      if (this.#obstacle(parcel) || !this.#ports.write("\r")) return this.#report(parcel, { kind: "held" });
      return this.#takeOff(parcel).enterSent();
    }
    const watch = this.#watch;
    const { write, isLineMode } = this.#ports;
    const { disarm, enter, erase = "" } = this.#adapter.typing;
    const cancelled = this.#isPutBack() && this.#interruptedBy === "person";
    this.#interruptedBy = undefined;
    // What the person has cancelled must not go again. What we cut short has not been read yet, so it does.
    if (cancelled && write(erase)) return this.#report(parcel, { kind: "held" });
    // A label counts only at the start of a line.
    const text = `${watch.input() === "draft" ? "\n" : ""}${this.preface}${parcel.text}`;
    const paste = pasteOf(text, disarm, { bracketedPaste: watch.snapshot.bracketedPaste, lineMode: isLineMode() });
    const withEnter = enter === "with-paste" && gate.hold === null;
    if (!write(withEnter ? `${paste.bytes}\r` : paste.bytes)) {
      return this.#report(parcel, { kind: "failed", reason: "not-listening" });
    }
    watch.typed(paste.text.trimStart());
    const flight = this.#takeOff(parcel);
    if (withEnter) flight.enterSent();
  }

  #takeOff(parcel: Parcel): Flight {
    const parts = {
      adapter: this.#adapter,
      alarm: this.#alarm,
      watch: this.#watch,
      turns: this.#turns,
      pace: this.#pace,
    };
    return this.#flight = new Flight(parcel, { ...parts, pressEnter: () => this.#ports.write("\r") });
  }

  #noteInterruption(by: "app" | "person"): void {
    const ours = this.#turns.running && this.#turns.count === this.#parcelTurn;
    if (ours && this.#adapter.typing.erase && this.#watch.input() === "empty") this.#interruptedBy = by;
  }

  /** Whether the box holds only our last paste, which the CLI put back when its turn was cut short. That is no draft. */
  #isPutBack(): boolean {
    return this.#interruptedBy !== undefined && this.#watch.showsPaste;
  }

  /** What forbids an Enter now. */
  #obstacle({ forced }: Parcel): Hold | undefined {
    const input = this.#watch.input();
    if (this.#turns.signal === "blocked") return "dialog";
    if (input === "dialog" || input === "menu" || input === "shell-mode" || input === "limit") return input;
    return input === "suspended" || !(this.#listening || forced) ? "not-listening" : undefined;
  }

  #confirmEntered(): void {
    if (this.#flight?.entered && !this.#flight.midTurn) this.#land({ kind: "confirmed" });
  }

  #confirmLate(): void {
    this.#unconfirmed?.report({ kind: "confirmed" });
    this.#unconfirmed = undefined;
  }

  #land(outcome: Outcome): void {
    const parcel = this.#flight?.parcel;
    this.#flight = undefined;
    if (outcome.kind === "confirmed") {
      this.#turns.begin();
      [this.#parcelTurn, this.preface] = [this.#turns.count, ""];
    }
    if (outcome.kind !== "unconfirmed") return parcel && this.#report(parcel, outcome);
    // The flight has reported that already.
    this.#unconfirmed = parcel;
    this.#ports.turnEnded({ certain: false });
  }

  /** The room may answer a report with the next parcel, so the gate must not look open before the step has ended. */
  #report(parcel: Parcel, outcome: Outcome): void {
    this.status = { ...this.status, hold: this.status.hold ?? "turn" };
    parcel.report(outcome);
  }

  #releaseKeys(): void {
    for (const bytes of this.#keptKeys.splice(0)) {
      this.#ports.write(bytes);
      const keys = withoutReports(new TextDecoder().decode(bytes));
      if (keys !== "") this.#noteKeys(keys);
    }
  }

  #noteKeys(keys: string): void {
    const input = this.#watch.input();
    const inDialog = this.#turns.signal === "blocked" || input === "dialog";
    [this.keyed, this.#interruptedBy] = [true, undefined];
    if (keys === this.#adapter.typing.interrupt || keys === CTRL_C) this.#noteInterruption("person");
    this.#watch.keyed(keys, inDialog);
    if (inDialog || !submits(keys)) return;
    // The person is at the terminal, and may have dealt with the limit.
    this.#limited = false;
    if (input !== "draft" && keys === "\r") return;
    if (this.#flight) this.#flight.enterSent();
    else if (this.#listening && !this.#turns.announced) this.#turns.begin();
  }
}
