import { constants } from "node:os";
import { type ExitStatus, MAX_QUEUED_BYTES, type Pty, type PtyOptions } from "../pty.ts";
import { Device } from "./device.ts";
import { Guard } from "./guard.ts";
import { C, type Libc } from "./libc.ts";
import type { Poller, Watcher } from "./poller.ts";
import { spawnOnDevice } from "./spawn.ts";

/** How long the terminals may take over their output in one turn of the event loop. */
const ROUND_MS = 0.5;
const MIN_BATCH_BYTES = 1024;
export const MAX_BATCH_BYTES = 64 * 1024;

/** A flood gives way for this long to a terminal that has just been typed into, and for twice that at most. */
const GIVE_WAY_MS = 5;
/** Output this soon after its own input may be the answer to it, and never gives way. */
const ANSWER_MS = 1000;

/** What the terminals of one host share. */
export interface PtyContext {
  libc: Libc;
  poller: Poller;
  /** `MAX_BATCH_BYTES` to read into. */
  scratch: Uint8Array<ArrayBuffer>;
  /** When any of them was last typed into. */
  typedAt: number;
}

export class PosixPty implements Pty, Watcher {
  readonly pid: number;
  readonly exited: Promise<ExitStatus>;
  readonly #context: PtyContext;
  readonly #device: Device;
  readonly #guard: Guard;
  readonly #onData: PtyOptions["onData"];
  readonly #reaped = Promise.withResolvers<ExitStatus>();
  readonly #queue: Uint8Array<ArrayBuffer>[] = [];
  #queuedBytes = 0;
  #batchBytes = MAX_BATCH_BYTES;
  #typedAt = -Infinity;
  /** When it was last read, if it then had more than its share. */
  #floodedAt = -Infinity;
  #running = true;
  #ending = false;
  #paused = false;

  /** `release` is called, and awaited, once the terminal has no more use for `context`. */
  constructor(context: PtyContext, options: PtyOptions, release: () => Promise<void>) {
    using undo = new DisposableStack();
    this.#context = context;
    this.#onData = options.onData;
    this.#device = undo.adopt(new Device(context.libc), (device) => device.close());
    this.#device.resize(options.cols, options.rows);
    this.#guard = undo.adopt(new Guard("HUP"), (guard) => guard.dismiss());
    const env = { ...options.env, ...this.#guard.env };
    this.pid = spawnOnDevice(context.libc, this.#device.path, { ...options, env });
    undo.move();
    this.#guard.watch(this.pid);
    context.poller.add(this);
    this.exited = this.#finish().finally(release);
  }

  get lineMode(): boolean {
    return this.#running && this.#device.lineMode;
  }

  get fd(): number {
    return this.#device.master;
  }

  get events(): number {
    return (this.#reading ? C.POLLIN : 0) | (this.#queuedBytes > 0 ? C.POLLOUT : 0);
  }

  get restMs(): number {
    const now = performance.now();
    if (now < this.#typedAt + ANSWER_MS) return 0;
    return Math.min(this.#context.typedAt + GIVE_WAY_MS, this.#floodedAt + 2 * GIVE_WAY_MS) - now;
  }

  onReady(events: number, readyCount: number): void {
    if (events & C.POLLOUT) this.#flush();
    // Less than an even share, as each flood that is let run is also a program that takes a core from the agents.
    const gotOutput = this.#reading && this.#readShare(ROUND_MS / readyCount ** 2);
    // A hang-up or an error would be reported again at once, for ever.
    if (!gotOutput && events & ~(C.POLLIN | C.POLLOUT)) this.#context.poller.remove(this);
  }

  write(bytes: Uint8Array): boolean {
    if (!this.#running || this.#queuedBytes + bytes.length > MAX_QUEUED_BYTES) return false;
    if (bytes.length === 0) return true;
    const wasResting = this.restMs > 0;
    this.#context.typedAt = this.#typedAt = performance.now();
    const wasEmpty = this.#queuedBytes === 0;
    this.#queue.push(new Uint8Array(bytes));
    this.#queuedBytes += bytes.length;
    if (wasEmpty) {
      this.#flush();
      if (this.#queuedBytes > 0 || wasResting) this.#context.poller.refresh();
    }
    return true;
  }

  resize(cols: number, rows: number): void {
    if (this.#running) this.#device.resize(cols, rows);
  }

  pause(): void {
    this.#paused = true;
  }

  resume(): void {
    this.#paused = false;
    this.#context.poller.refresh();
  }

  kill(): void {
    this.#ending = true;
    // On macOS an exit, even by SIGKILL, waits without limit for the last output to be read.
    if (this.#running) this.#device.restartOutput();
    this.#context.poller.refresh();
    this.#guard.end();
  }

  /** Collects the program's status, if it has exited. */
  reap(): void {
    const status = new Int32Array(1);
    if (!this.#running || this.#context.libc.waitpid(this.pid, status, C.WNOHANG) === 0) return;
    this.#running = false;
    this.#reaped.resolve(exitStatus(status[0] ?? 0));
    this.kill();
  }

  // A program that is blocked on its output cannot finish, so one that is ending is read despite a pause.
  get #reading(): boolean {
    return !this.#paused || this.#ending;
  }

  async #finish(): Promise<ExitStatus> {
    await this.#guard.done;
    this.reap();
    // Only if somebody killed the guard.
    if (this.#running) this.#context.libc.kill(-this.pid, C.SIGKILL);
    const status = await this.#reaped.promise;
    // The kernel holds less than this. The bound is for a detached process that goes on writing.
    for (let round = 0; round < 16 && this.#read(MAX_BATCH_BYTES) > 0; round++);
    this.#context.poller.remove(this);
    this.#device.close();
    this.#queue.length = 0;
    return status;
  }

  /** A byte of short lines costs ten times what one of long lines does, so a flood's batch is sized by the clock. */
  #readShare(shareMs: number): boolean {
    const start = performance.now();
    const size = this.#read(this.#batchBytes);
    const fitting = Math.round(size * shareMs / (performance.now() - start));
    const flooding = size === this.#batchBytes;
    if (flooding) this.#batchBytes = Math.min(Math.max(fitting, MIN_BATCH_BYTES), MAX_BATCH_BYTES);
    this.#floodedAt = flooding ? start : -Infinity;
    return size > 0;
  }

  /**
   * Hands over the output that is there, up to `limit` bytes, and returns how much it was. Linux gives 4 KB to a read
   * and then fetches the next on another core, so each piece is dealt with at once, instead of waiting for that.
   */
  #read(limit: number): number {
    const { libc, scratch } = this.#context;
    let size = 0;
    while (size < limit) {
      const count = libc.read(this.fd, scratch, BigInt(limit - size));
      if (count <= 0) break;
      size += count;
      this.#onData(scratch.slice(0, count));
    }
    return size;
  }

  #flush(): void {
    for (let bytes = this.#queue[0]; bytes; bytes = this.#queue[0]) {
      const count = this.#context.libc.write(this.fd, bytes, BigInt(bytes.length));
      if (count <= 0) return;
      this.#queuedBytes -= count;
      if (count === bytes.length) this.#queue.shift();
      else this.#queue[0] = bytes.subarray(count);
    }
  }
}

function exitStatus(waitStatus: number): ExitStatus {
  const signal = waitStatus & 0x7f;
  if (signal === 0) return { code: (waitStatus >> 8) & 0xff, signal: null };
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return { code: null, signal: name ?? `SIG${signal}` };
}
