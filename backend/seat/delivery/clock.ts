export interface Clock {
  now(): number;
  /** Returns what cancels it. */
  after(milliseconds: number, run: () => void): () => void;
}

/** Deno's shortest timer. */
const TIMER_MS = 2;
const NAP_MS = 0.1;

/**
 * The machine's clock, which also keeps waits that are too short for a timer. Those pass in naps between turns of the
 * event loop, so output is still read. Spinning instead would keep the program that is waited for off this core.
 */
export class SystemClock implements Clock {
  readonly #short = new Set<{ at: number; run(): void }>();
  readonly #unchanging = new Int32Array(new SharedArrayBuffer(4));
  #napping = false;

  now(): number {
    return performance.now();
  }

  after(milliseconds: number, run: () => void): () => void {
    if (milliseconds >= TIMER_MS) {
      const timer = setTimeout(run, Math.ceil(milliseconds));
      return () => clearTimeout(timer);
    }
    const wait = { at: this.now() + milliseconds, run };
    this.#short.add(wait);
    this.#goOn();
    return () => this.#short.delete(wait);
  }

  #goOn(): void {
    if (this.#napping || this.#short.size === 0) return;
    this.#napping = true;
    setImmediate(() => {
      this.#napping = false;
      this.#goOn();
      const due = [...this.#short].filter(({ at }) => at <= this.now());
      if (due.length === 0) Atomics.wait(this.#unchanging, 0, 0, NAP_MS);
      for (const wait of due) if (this.#short.delete(wait)) wait.run();
    });
  }
}
