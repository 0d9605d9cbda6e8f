import { failure, messageOf } from "../../core/protocol/failure.ts";
import type { Launch } from "./pty.ts";

interface Program {
  readonly exited: Promise<unknown>;
  kill(): void;
}

/** The programs that a platform has started. Disposing it ends them all and waits for that. */
export class Programs implements AsyncDisposable {
  /** A program counts from the moment that it is asked for, so that disposing misses none that is still starting. */
  readonly #programs = new Set<Promise<Program>>();

  /** `explain` words the reason why a start has failed. */
  constructor(private readonly explain: (error: unknown, launch: Launch) => string | Promise<string> = messageOf) {}

  /** Rejects with `spawn-failed`. */
  async start<Started extends Program>(launch: Launch, begin: () => Started | Promise<Started>): Promise<Started> {
    const starting = Promise.try(begin);
    const forget = (): void => void this.#programs.delete(starting);
    this.#programs.add(starting);
    starting.then((program) => program.exited).then(forget, forget);
    try {
      return await starting;
    } catch (error) {
      throw failure("spawn-failed", { command: launch.program, detail: await this.explain(error, launch) });
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    while (this.#programs.size > 0) await Promise.allSettled([...this.#programs].map(stop));
  }
}

async function stop(starting: Promise<Program>): Promise<void> {
  const program = await starting;
  program.kill();
  await program.exited;
}
