import type { AppEvent, Emit } from "../../core/protocol/events.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { Accounts } from "../store/accounts.ts";
import type { Answer, Query, Scope } from "./messages.ts";
import { wordsOf } from "./words.ts";
import { WorkerLink } from "./worker_link.ts";

const IDLE_MS = 120_000;
const MAX_QUERY_LENGTH = 1000;

export interface SearchParts {
  dataFolder: string;
  accounts: Pick<Accounts, "all">;
  emit: Emit;
  /** Whether a build goes on between searches. A command that holds the data folder for one call wants none. */
  background: boolean;
  /** How long the worker stays after its last work. */
  idleMs?: number;
}

export type Request = Omit<Query, "words" | "accounts"> & { words: string };

/** Search over all logs. Its worker runs only from a search until a while after, so posting never pays for it. */
export class Search implements AsyncDisposable {
  readonly #changed = new Map<string, Scope>();
  #link: WorkerLink | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #disposed = false;

  constructor(private readonly parts: SearchParts) {}

  /** Notes a log to look at again, or without a topic a room's. A new worker looks at them all. */
  changed(room: string, topic?: string): void {
    if (this.#link?.alive) this.#changed.set(`${room}/${topic}`, { room, topic });
  }

  /** Takes each event of the backend, for the logs that go to the trash and come back. */
  notice(event: AppEvent): void {
    if (event.type === "topic") this.changed(event.room, event.value.id);
    else if (event.type === "topic-deleted") this.changed(event.room, event.topic);
    else if (event.type === "room-deleted") this.changed(event.room);
  }

  async find({ words, ...request }: Request): Promise<Answer> {
    if (words.length > MAX_QUERY_LENGTH) throw failure("search-long", { most: MAX_QUERY_LENGTH });
    const { dataFolder, background, accounts, emit } = this.parts;
    const { WORKER } = await import("./worker.ts");
    // The index file has one user at a time.
    if (this.#link && !this.#link.alive) await this.#link.close();
    if (this.#disposed) throw failure("disconnected", {});
    if (!this.#link?.alive) {
      this.#link = new WorkerLink(WORKER, {
        dataFolder,
        background,
        onProgress: (progress) => {
          this.#stay();
          emit({ type: "search-progress", ...progress });
        },
      });
    }
    this.#stay();
    const changed = [...this.#changed.values()];
    this.#changed.clear();
    const names = accounts.all.map(({ id, name }) => ({ id, name }));
    return await this.#link.find({ ...request, words: wordsOf(words), accounts: names }, changed);
  }

  /** Like `find`, but it waits for a build to end. */
  async findAll(request: Request): Promise<Answer> {
    while (true) {
      const answer = await this.find(request);
      if (!answer.building) return answer;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#disposed = true;
    await this.#link?.close();
    clearTimeout(this.#idleTimer);
  }

  #stay(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.#link?.close(), this.parts.idleMs ?? IDLE_MS);
  }
}
