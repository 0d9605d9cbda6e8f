import { C, type Libc, makePrivateAndNonBlocking } from "./libc.ts";

export interface Watcher {
  readonly fd: number;
  /** The `poll()` events that it waits for now. */
  readonly events: number;
  /** For how many milliseconds more it is to be left out. */
  readonly restMs?: number;
  /** Gets the events that came, and how many watchers had some in this round. */
  onReady(events: number, readyCount: number): void;
}

/**
 * Waits for every terminal in one `poll()`. A blocked call holds a thread of the pool that file operations use, so a
 * call for each terminal would stall them.
 */
export class Poller {
  readonly #libc: Libc;
  readonly #watchers = new Set<Watcher>();
  readonly #wakeRead: number;
  readonly #wakeWrite: number;
  readonly #running: Promise<void>;
  #polling = false;
  #closed = false;

  constructor(libc: Libc) {
    const ends = new Int32Array(2);
    if (libc.pipe(ends) !== 0) throw new Error("the system has no file descriptor to spare");
    for (const fd of ends) makePrivateAndNonBlocking(libc, fd);
    [this.#wakeRead = -1, this.#wakeWrite = -1] = ends;
    this.#libc = libc;
    this.#running = this.#run();
  }

  add(watcher: Watcher): void {
    this.#watchers.add(watcher);
    this.refresh();
  }

  remove(watcher: Watcher): void {
    this.#watchers.delete(watcher);
    this.refresh();
  }

  /** Takes up a change in what a watcher waits for. */
  refresh(): void {
    if (!this.#polling) return;
    this.#polling = false;
    this.#libc.write(this.#wakeWrite, new Uint8Array(1), 1n);
  }

  /** Until this is called, the poller keeps the process alive. */
  async close(): Promise<void> {
    this.#closed = true;
    this.refresh();
    await this.#running;
    this.#libc.close(this.#wakeRead);
    this.#libc.close(this.#wakeWrite);
  }

  async #run(): Promise<void> {
    const wake: Watcher = {
      fd: this.#wakeRead,
      events: C.POLLIN,
      onReady: () => this.#libc.read(this.#wakeRead, new Uint8Array(64), 64n),
    };
    this.#watchers.add(wake);
    while (!this.#closed) {
      let timeout = Infinity;
      const waiting = [...this.#watchers].filter(({ events, restMs = 0 }) => {
        if (restMs > 0) timeout = Math.min(timeout, Math.ceil(restMs));
        return events !== 0 && restMs <= 0;
      });
      // A `struct pollfd` is two little-endian words: the descriptor, then `events` below `revents`.
      const fds = new Int32Array(waiting.flatMap((watcher) => [watcher.fd, watcher.events]));
      this.#polling = true;
      const readyCount = await this.#libc.poll(fds, BigInt(waiting.length), timeout < Infinity ? timeout : -1);
      this.#polling = false;
      // A signal ended the wait.
      if (readyCount < 0) continue;
      for (const [index, watcher] of waiting.entries()) {
        const events = (fds[index * 2 + 1] ?? 0) >>> 16;
        if (events !== 0 && this.#watchers.has(watcher)) watcher.onReady(events, readyCount);
      }
    }
  }
}
