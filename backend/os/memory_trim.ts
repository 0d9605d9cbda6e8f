function trim(): void {
  const library = Deno.dlopen("libc.so.6", { malloc_trim: { parameters: ["usize"], result: "i32" } });
  library.symbols.malloc_trim(0n);
  library.close();
}

/**
 * Gives freed memory back to the system. glibc has an arena for each of Deno's threads, and each keeps the most that it
 * has ever held, so on Linux a backend would otherwise creep upward.
 */
export class MemoryTrim implements Disposable {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly delayMs = 10_000) {}

  /** Call it at any sign of work. Nothing runs while there is none. */
  soon(): void {
    if (Deno.build.os !== "linux") return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      trim();
    }, this.delayMs);
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
  }
}
