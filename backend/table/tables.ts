import { newId } from "../../core/id.ts";
import { MAX_TABLE_SEATS, MIN_TABLE_SEATS } from "../../core/limits.ts";
import type { Account } from "../../core/protocol/account.ts";
import type { Input, Output } from "../../core/protocol/calls.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { Topic, TopicRef } from "../../core/protocol/room.ts";
import type { Table } from "../../core/protocol/table.ts";
import { defaultTurns, isInProgress, openTable } from "../../core/rules/table.ts";
import { existingFolder } from "../os/typed_folder.ts";
import type { OpenTopic } from "../room/open_topic.ts";
import type { Spot } from "../room/open_room.ts";
import type { Draft, Posting, Sender } from "../room/posting.ts";
import type { Rooms } from "../room/rooms.ts";
import { Gatherer, type SeatStarter } from "./gather.ts";
import { TableRun } from "./table_run.ts";

/** Starts tables and keeps those in progress. Disposing it leaves them interrupted, to be continued. */
export class Tables implements Disposable {
  readonly #runs = new Map<OpenTopic, TableRun>();
  /** The topics whose tables are waiting for their seats. */
  readonly #gathering = new Set<OpenTopic>();
  readonly #gatherer: Gatherer;

  constructor(private readonly rooms: Rooms, private readonly posting: Posting, seats: SeatStarter) {
    this.#gatherer = new Gatherer(rooms, seats);
  }

  async start(request: Input<"table.start">, sender: Sender): Promise<Topic> {
    const { accounts, logs, emit, preferences } = this.rooms.around;
    const seats = request.seats.map((seat) => accounts.find(seat));
    const ids = new Set(seats.filter(({ kind }) => kind === "ai").map(({ id }) => id));
    if (ids.size !== seats.length || ids.size < MIN_TABLE_SEATS || ids.size > MAX_TABLE_SEATS) {
      throw failure("table-seats", { min: MIN_TABLE_SEATS, max: MAX_TABLE_SEATS });
    }
    const turns = request.turns ?? defaultTurns(ids.size);
    if (turns < ids.size) throw failure("table-turns", { seats: ids.size });
    // A name in the question is part of the question.
    const question = {
      ...this.posting.draft(sender, { id: newId(), text: request.question }),
      text: request.question,
      to: [],
    };

    const name = request.room === "" ? this.#newRoomName() : request.room;
    const isNew = !this.rooms.has(name);
    const project = isNew && request.project ? existingFolder(request.project) : undefined;
    const room = this.rooms.ensure(name);
    if (project) room.setProject(project);
    const topic = request.topic === undefined ? room.latestTopic() : room.topic(request.topic);
    try {
      await this.#open({ room, topic }, seats, () => openTable(topic.log.state.lastSeq + 1, [...ids], turns), question);
      return topic.view;
    } catch (error) {
      if (isNew && topic.sitters.size === 0 && logs.removeEmptyRoom(name)) {
        this.rooms.forget(name);
        preferences.setRoom(name, null);
        emit({ type: "room-deleted", room: name });
      }
      throw error;
    }
  }

  pause(at: TopicRef): void {
    const run = this.#runs.get(this.#spot(at).topic);
    if (!run) throw failure("table-none", {});
    run.pause();
  }

  async resume(at: TopicRef): Promise<void> {
    const spot = this.#spot(at);
    const run = this.#runs.get(spot.topic);
    if (run) return run.resume();
    const table = this.#interrupted(spot.topic);
    const seats = table.seats.flatMap((seat) => this.rooms.around.accounts.byId(seat) ?? []);
    await this.#open(spot, seats, () => ({ ...this.#interrupted(spot.topic), gone: [], reminded: false }));
  }

  async stop(at: TopicRef): Promise<void> {
    const { topic } = this.#spot(at);
    const run = this.#runs.get(topic);
    if (run) run.stop();
    else topic.note({ type: "table", table: { ...this.#interrupted(topic), status: "stopped", speaker: null } });
    await topic.log.synced();
  }

  async wait(at: TopicRef): Promise<Output<"table.wait">> {
    const { topic } = this.#spot(at);
    await this.#runs.get(topic)?.over;
    const { table } = topic.log.state;
    if (!table) throw failure("table-none", {});
    await topic.log.synced();
    const conclusion = table.conclusion === null ? undefined : this.rooms.findPost({ ...at, seq: table.conclusion });
    return { stopped: table.status !== "ended", conclusion: conclusion ?? null };
  }

  [Symbol.dispose](): void {
    for (const run of this.#runs.values()) run.suspend();
  }

  async #open(spot: Spot, seats: readonly Account[], table: () => Table, question?: Draft): Promise<void> {
    const { room, topic } = spot;
    if (topic.conductor || this.#gathering.has(topic)) throw failure("table-running", {});
    this.#gathering.add(topic);
    await this.#gatherer.gather(seats, spot, (places) => {
      topic.checkPresent();
      const [lastConclusion] = question ? room.marked("conclusions") : [];
      const run = new TableRun({ ...table(), status: "paused" }, spot, places, this.posting, this.rooms.around);
      this.#runs.set(topic, run);
      run.over.then(() => {
        this.#runs.delete(topic);
        this.#gatherer.release(places.values());
      });
      try {
        if (question) this.posting.publish(spot, question).catch(this.rooms.around.report);
      } catch (error) {
        run.suspend();
        throw error;
      }
      for (const place of places.values()) {
        if (lastConclusion) topic.handOut(place.account, lastConclusion);
        place.lend(spot);
      }
      // The person's own question has lifted their pause by now; one from the command line has not.
      if (question && room.view.paused === "person") run.pause();
      else run.resume();
    }).finally(() => this.#gathering.delete(topic));
    await topic.log.synced();
  }

  #interrupted({ log: { state: { table } } }: OpenTopic): Table {
    if (!table || !isInProgress(table)) throw failure("table-none", {});
    return table;
  }

  #spot(at: TopicRef): Spot {
    const room = this.rooms.room(at.room);
    return { room, topic: room.topic(at.topic) };
  }

  #newRoomName(): string {
    const day = `table-${Temporal.Now.plainDateISO()}`;
    let number = 1;
    while (this.rooms.has(`${day}-${number}`)) number++;
    return `${day}-${number}`;
  }
}
