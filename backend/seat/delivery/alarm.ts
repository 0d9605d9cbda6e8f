import type { Clock } from "./clock.ts";

/** One timer for all the waits of a state machine. It runs only while something waits for time to pass. */
export class Alarm {
  readonly #clock: Clock;
  readonly #ring: () => void;
  #set: { at: number; cancel(): void } | undefined;

  constructor(clock: Clock, ring: () => void) {
    this.#clock = clock;
    this.#ring = ring;
  }

  now(): number {
    return this.#clock.now();
  }

  /** Whether that long has passed since then. If not, the alarm rings by the time it has. */
  passed(since: number, milliseconds: number): boolean {
    const at = since + milliseconds;
    if (at <= this.now()) return true;
    this.ringAt(at);
    return false;
  }

  /** An earlier ring takes its place: whoever still waits then will ask again. */
  ringAt(at: number): void {
    if (this.#set && this.#set.at <= at) return;
    this.clear();
    const cancel = this.#clock.after(at - this.now(), () => {
      this.#set = undefined;
      this.#ring();
    });
    this.#set = { at, cancel };
  }

  clear(): void {
    this.#set?.cancel();
    this.#set = undefined;
  }
}
