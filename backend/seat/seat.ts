import { failure, type Problem, problemOf } from "../../core/protocol/failure.ts";
import type { Hold, Seat as SeatView, SeatState } from "../../core/protocol/seat.ts";
import type { ExitStatus } from "../os/pty.ts";
import type { Parcel, Participant } from "../room/participant.ts";
import type { Place } from "../room/place.ts";
import type { StoredAccount } from "../store/accounts.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Terminals } from "../terminal/terminals.ts";
import { attachDelivery } from "./delivery/attach.ts";
import type { Clock } from "./delivery/clock.ts";
import { hookOf } from "./delivery/hook.ts";
import type { DeliveryMachine } from "./delivery/machine.ts";
import { disarmMentions } from "./delivery/mentions.ts";
import type { Access, Launcher, Prepared } from "./launch/launcher.ts";

export interface Credentials {
  /** Disposing the result makes the credential void. */
  issue(seatId: string): Access & Disposable;
}

export interface SeatParts {
  id: string;
  account: StoredAccount;
  place: Place;
  access: Access & Disposable;
  launcher: Launcher;
  terminals: Terminals;
  clock: Clock;
  /** Its view has changed. */
  changed(): void;
}

/** One process of a seat's CLI. A failed resume is followed by a second. */
interface Run {
  prepared: Prepared;
  terminal: Terminal;
  machine: DeliveryMachine;
  /** The CLI's session, as far as we know it. */
  session: string | undefined;
  hadTurn: boolean;
}

/** An account's CLI as a participant of a room, from its start until it has ended. */
export class Seat implements Participant {
  readonly id: string;
  readonly account: string;
  readonly place: Place;
  /** Resolves once the CLI's process runs, and rejects if it cannot be started. */
  readonly started: Promise<void>;
  /** Resolves once the CLI has ended and all that was set up for it is gone. */
  readonly ended: Promise<void>;

  readonly #parts: SeatParts;
  readonly #startedAt = new Date().toISOString();
  #run: Run | undefined;
  #session: SeatView["session"] = "new";
  #servers = 0;
  #stopping = false;
  #alive = true;
  #exit: ExitStatus | null = null;
  #failure: Problem | null = null;

  constructor(parts: SeatParts) {
    this.id = parts.id;
    this.account = parts.account.id;
    this.place = parts.place;
    this.#parts = parts;
    const started = Promise.withResolvers<void>();
    this.started = started.promise;
    this.ended = this.#live(started);
  }

  get alive(): boolean {
    return this.#alive;
  }

  get terminal(): Terminal | undefined {
    return this.#run?.terminal;
  }

  get state(): SeatState {
    if (!this.#alive) return this.#failure ? "failed" : "exited";
    return this.#liveStatus()?.state ?? (this.#exit ? "exited" : "starting");
  }

  get hold(): Hold | null {
    const status = this.#liveStatus();
    return status ? status.hold : this.#exit || !this.#alive ? "exited" : "starting";
  }

  deliver(parcel: Parcel): void {
    if (!this.#run) return parcel.report({ kind: "held" });
    const { machine, prepared: { session, launch } } = this.#run;
    const { mentions } = session.adapter.typing;
    machine.deliver(mentions ? { ...parcel, text: disarmMentions(parcel.text, mentions, launch) } : parcel);
  }

  interrupt(): void {
    this.#run?.machine.interrupt();
  }

  heard(what: "post" | "other"): void {
    this.#run?.machine.heard(what);
  }

  /** Counts one of its MCP servers as connected, until the signal aborts. */
  listen(signal: AbortSignal): void {
    const count = (change: number): void => {
      this.#servers += change;
      this.#run?.machine.setListening(this.#servers > 0);
      this.#parts.changed();
    };
    if (signal.aborted) return;
    signal.addEventListener("abort", () => count(-1), { once: true });
    count(1);
  }

  hook(payload: unknown): void {
    const run = this.#run;
    const hooks = run?.prepared.session.adapter.hooks;
    if (!run || !hooks) return;
    // The user's program fails as it would without us: unseen, and with no effect on the turn.
    this.#parts.launcher.notify(run.prepared, payload).catch(() => {});
    const hook = hookOf(payload, hooks);
    // Codex also reports the requests that it makes on the side, each under a session of its own.
    if (hook.event === "answered" && !run.machine.isOurs(hook.prompt)) return;
    run.session = hook.session ?? run.session;
    if (hook.event && hook.event !== "loaded") this.#recordSession(run);
    run.machine.hooked(hook);
  }

  stop(): Promise<void> {
    this.#stopping ||= this.#exit === null;
    this.#run?.terminal.kill();
    return this.ended;
  }

  view(name: string): SeatView {
    const { place } = this;
    const run = this.#run;
    const error = this.#alive ? run?.machine.error : undefined;
    const lastTurn = error && failure(this.state === "limited" ? "turn-limited" : "turn-failed", { detail: error });
    return {
      id: this.id,
      account: this.account,
      name,
      room: place.room,
      topic: place.topic,
      movingTo: place.movingTo,
      alive: this.#alive,
      state: this.state,
      hold: this.hold,
      problem: this.#failure ?? (lastTurn ? lastTurn.problem : null),
      terminal: run?.terminal.id ?? null,
      adapter: run?.prepared.session.adapter.id ?? "",
      listening: this.#alive && this.#servers > 0,
      session: this.#session,
      line: run?.prepared.line ?? "",
      cwd: run?.prepared.launch.cwd ?? "",
      startedAt: this.#startedAt,
      cols: run?.terminal.cols ?? 0,
      rows: run?.terminal.rows ?? 0,
      exit: this.#stopping ? null : this.#exit,
    };
  }

  /** Between two runs, and while the last is being cleared away, the machine no longer speaks for the seat. */
  #liveStatus(): DeliveryMachine["status"] | undefined {
    const status = this.#run?.machine.status;
    return status?.state === "exited" ? undefined : status;
  }

  async #live(started: PromiseWithResolvers<void>): Promise<void> {
    const { place, access } = this.#parts;
    try {
      const recorded = place.session;
      const resumable = await this.#runOnce(recorded, ({ prepared: { session: { kind } } }) => {
        if (recorded !== undefined) this.#session = kind === "new" ? "lost" : "resumed";
        place.sit(this, { fresh: this.#session !== "resumed" });
        started.resolve();
      });
      if (!resumable) {
        this.#session = "lost";
        place.startedAfresh();
        await this.#runOnce(undefined, () => place.changed());
      }
    } catch (error) {
      this.#failure = problemOf(error);
      started.reject(error);
    }
    access[Symbol.dispose]();
    this.#alive = false;
    place.leave();
    this.#parts.changed();
  }

  /** Runs the CLI until it ends. Returns false if it ended because it could not resume the session. */
  async #runOnce(session: string | undefined, onRunning: (run: Run) => void): Promise<boolean> {
    const { account, place, access, launcher, terminals, clock, changed } = this.#parts;
    await using prepared = await launcher.prepare(
      account,
      { room: place.home, project: place.project, session },
      access,
    );
    const terminal = await terminals.open(prepared.launch);
    const machine = attachDelivery(terminal, prepared.session.adapter, {
      clock,
      changed: () => {
        place.changed();
        changed();
      },
      turnBegan: () => this.#recordSession(run),
      turnEnded: (end) => place.turnEnded(end),
    });
    const run: Run = { prepared, terminal, machine, session: prepared.session.id, hadTurn: false };
    this.#run?.terminal.dispose();
    this.#run = run;
    machine.preface = prepared.plan.preface;
    terminal.onResize(changed);
    if (this.#stopping) terminal.kill();
    onRunning(run);
    if (prepared.session.recordNow && run.session) place.recordSession(run.session);
    machine.setListening(this.#servers > 0);
    changed();

    const exit = await terminal.exited;
    const resumeFailed = !this.#stopping && this.#resumeFailed(run, exit);
    if (!resumeFailed) this.#exit = exit;
    machine.exited();
    return !resumeFailed;
  }

  /** A person who turns down a dialog also makes a CLI exit, and has not asked for a new session. */
  #resumeFailed({ prepared: { session }, terminal, machine, hadTurn }: Run, exit: ExitStatus): boolean {
    if (session.kind !== "resumed" || hadTurn || exit.signal !== null) return false;
    return session.adapter.session.missing?.test(terminal.screen.text()) || (exit.code !== 0 && !machine.keyed);
  }

  /** A session is recorded once it has had a turn, since no CLI can resume one that has not. */
  #recordSession(run: Run): void {
    run.hadTurn = true;
    if (run.session !== undefined) this.place.recordSession(run.session);
  }
}
