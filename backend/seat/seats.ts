import type { Emit } from "../../core/protocol/events.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { Seat as SeatView } from "../../core/protocol/seat.ts";
import { ASSISTANT_COMMAND } from "../../core/rules/names.ts";
import type { Platform } from "../os/platform.ts";
import type { Rooms } from "../room/rooms.ts";
import type { Accounts, StoredAccount } from "../store/accounts.ts";
import type { Terminals } from "../terminal/terminals.ts";
import { SystemClock } from "./delivery/clock.ts";
import type { Launcher } from "./launch/launcher.ts";
import { launchesFolder, removeFolder } from "./launch/seat_files.ts";
import { Registrations } from "./registration/registrations.ts";
import { type Credentials, Seat } from "./seat.ts";
import type { BuiltInParts, Sitting } from "./sitting.ts";

/** Changes to the seats are told together, and never in the middle of a hand-off. */
const COALESCE_MS = 15;

export interface SeatsParts {
  dataFolder: string;
  platform: Platform;
  terminals: Terminals;
  rooms: Rooms;
  accounts: Accounts;
  emit: Emit;
  credentials: Credentials;
  /** Loads what seats an account that is the assistant. */
  builtIn(): Promise<(parts: BuiltInParts) => Sitting>;
}

/** Every seat, running or ended. Disposing it stops them all. */
export class Seats implements AsyncDisposable {
  readonly #parts: SeatsParts;
  readonly #seats = new Map<string, Sitting>();
  readonly #clock = new SystemClock();
  readonly #registrations: Registrations;
  /** Clears away what a backend that was killed has left. */
  readonly #recovered: Promise<unknown>;
  #launcher: Promise<Launcher> | undefined;
  #telling: ReturnType<typeof setTimeout> | undefined;
  #told = "[]";

  constructor(parts: SeatsParts) {
    this.#parts = parts;
    this.#registrations = new Registrations(parts.dataFolder);
    this.#recovered = Promise.all([this.#registrations.recover(), removeFolder(launchesFolder(parts.dataFolder))]);
  }

  /** The adapters and their parsers load when they are first needed. */
  launcher(): Promise<Launcher> {
    const { dataFolder, platform } = this.#parts;
    return this.#launcher ??= Promise.all([import("./launch/launcher.ts"), this.#recovered])
      .then(([{ Launcher }]) => new Launcher(dataFolder, platform, this.#registrations));
  }

  /** Resolves once the CLI's process runs. A start that fails stays listed, with its reason. */
  async start(
    { account: idOrName, room, topic }: { account: string; room: string; topic?: string },
  ): Promise<SeatView> {
    const { rooms, builtIn } = this.#parts;
    const id = crypto.randomUUID();
    using undo = new DisposableStack();
    const make = await (this.agent(idOrName).command === ASSISTANT_COMMAND ? builtIn() : this.#cliSeating(id, undo));
    const account = this.agent(idOrName);
    const place = rooms.admit({ room, topic, account: account.id });
    undo.move();

    this.#dropEnded((seat) => seat.account === account.id && [seat.place.home, seat.place.room].includes(room));
    const seat = make({ id, account, place, changed: () => this.changed() });
    place.onMove = () => this.changed();
    this.#seats.set(id, seat);
    this.changed();
    await seat.started;
    return this.#view(seat);
  }

  /** Resolves once the CLI and all that it started have ended. */
  async stop(seatId: string): Promise<void> {
    await this.#seats.get(seatId)?.stop();
  }

  list(): SeatView[] {
    return Array.from(this.#seats.values(), (seat) => this.#view(seat));
  }

  get(seatId: string): Sitting | undefined {
    return this.#seats.get(seatId);
  }

  /** An account's seat in a room: the one that sits there, else the one that a table has borrowed from it. */
  find({ account: idOrName, room }: { account: string; room: string }): Sitting {
    const { id, name } = this.#parts.accounts.find(idOrName);
    const own = [...this.#seats.values()].filter((seat) => seat.account === id)
      .toSorted((one, other) => Number(other.alive) - Number(one.alive));
    const seat = own.find(({ place }) => place.room === room || place.home === room);
    if (!seat) throw failure("seat-unknown", { name, room });
    return seat;
  }

  /** The account with that id or name, which must be one that can be started. */
  agent(idOrName: string): StoredAccount {
    const account = this.#parts.accounts.find(idOrName);
    if (account.kind !== "ai") throw failure("account-not-agent", { name: account.name });
    return account;
  }

  nameOf(seat: Sitting): string {
    return this.#parts.accounts.byId(seat.account)?.name ?? "";
  }

  /** Drops the ended seats of an account that has been deleted. */
  forget(accountId: string): void {
    this.#dropEnded((seat) => seat.account === accountId);
    this.changed();
  }

  hook(seatId: string, payload: unknown): void {
    this.#seats.get(seatId)?.hook?.(payload);
  }

  /** Sends the `seats` event soon, if any seat's view is other than it was. */
  changed(): void {
    this.#telling ??= setTimeout(() => {
      this.#telling = undefined;
      const seats = this.list();
      const told = this.#told;
      this.#told = JSON.stringify(seats);
      if (this.#told !== told) this.#parts.emit({ type: "seats", seats });
    }, COALESCE_MS);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.#recovered, ...Array.from(this.#seats.values(), (seat) => seat.stop())]);
    this.#dropEnded(() => true);
    clearTimeout(this.#telling);
  }

  /** `undo` gets the seat's credential, which must become void if the seat is never made. */
  async #cliSeating(id: string, undo: DisposableStack): Promise<(parts: BuiltInParts) => Sitting> {
    const { credentials, terminals } = this.#parts;
    const launcher = await this.launcher();
    const access = undo.use(credentials.issue(id));
    return (parts) => new Seat({ ...parts, access, launcher, terminals, clock: this.#clock });
  }

  #view(seat: Sitting): SeatView {
    return seat.view(this.nameOf(seat));
  }

  #dropEnded(matches: (seat: Sitting) => boolean): void {
    for (const seat of this.#seats.values()) {
      if (seat.alive || !matches(seat)) continue;
      seat.terminal?.dispose();
      this.#seats.delete(seat.id);
    }
  }
}
