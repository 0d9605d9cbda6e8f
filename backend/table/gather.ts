import type { Account } from "../../core/protocol/account.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { Spot } from "../room/open_room.ts";
import type { Place } from "../room/place.ts";
import type { Rooms } from "../room/rooms.ts";

/** What a table needs of seats. */
export interface SeatStarter {
  start(where: { account: string; room: string; topic: string }): Promise<{ id: string }>;
  stop(seat: string): Promise<void>;
  forget(account: string): void;
}

const START_MS = 45_000;

/** Resolves with whether the seat is listening or is waiting for the person, as at a folder-trust dialog. */
function comesUp(place: Place): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const timer = setTimeout(() => resolve(false), START_MS);
  place.onChange = () => {
    const { participant } = place;
    if (!participant || participant.hold === "exited") return resolve(false);
    const down = participant.hold === "starting" || participant.hold === "not-listening";
    if (!down || participant.state === "needs-you") resolve(true);
  };
  place.onChange();
  return promise.finally(() => clearTimeout(timer));
}

/** Finds seats for tables, and keeps each seat to one table at a time. */
export class Gatherer {
  readonly #taken = new Set<Place>();

  constructor(private readonly rooms: Rooms, private readonly seats: SeatStarter) {}

  /**
   * A place for each account: a running seat where there is one, else one started at `spot`. `open` gets them all, or
   * is not called. If either fails, the seats that were started are stopped again.
   */
  async gather<Result>(
    accounts: readonly Account[],
    spot: Spot,
    open: (places: ReadonlyMap<string, Place>) => Result,
  ): Promise<Result> {
    const borrowed = accounts.flatMap((account) => this.#running(account, spot) ?? []);
    const running = new Map(borrowed.map((place) => [place.account, place]));
    const places = new Map(running);
    for (const place of running.values()) this.#taken.add(place);
    const starts = accounts.filter(({ id }) => !running.has(id)).map(async ({ id: account }) => {
      const { id } = await this.seats.start({ account, room: spot.room.name, topic: spot.topic.id });
      const place = this.rooms.placeIn(spot.room.name, account);
      if (place) {
        places.set(account, place);
        this.#taken.add(place);
      }
      return id;
    });
    try {
      await Promise.all(starts);
      const check = (account: Account, up: unknown): void => {
        if (!up) throw failure("table-seat-failed", { name: account.name });
      };
      await Promise.all(accounts.map(async (account) => {
        const place = places.get(account.id);
        check(account, place && await comesUp(place));
      }));
      for (const account of accounts) check(account, places.get(account.id)?.participant);
      return open(places);
    } catch (error) {
      const started = await Promise.allSettled(starts);
      await Promise.all(started.map((start) => start.status === "fulfilled" && this.seats.stop(start.value)));
      for (const { id } of accounts) if (!running.has(id)) this.seats.forget(id);
      this.release(places.values());
      throw error;
    }
  }

  release(places: Iterable<Place>): void {
    for (const place of places) this.#taken.delete(place);
  }

  /** An account has one seat in a room, so one that is there must serve. Otherwise any free seat of its own does. */
  #running({ id, name }: Account, { room }: Spot): Place | undefined {
    const here = this.rooms.placeIn(room.name, id);
    if (here && this.#taken.has(here)) throw failure("table-seat-busy", { name });
    return here ??
      this.rooms.places.find((place) => place.account === id && place.participant && !this.#taken.has(place));
  }
}
