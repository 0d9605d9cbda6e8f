import type { Pty, PtyOptions } from "../pty.ts";
import { openLibc } from "./libc.ts";
import { Poller } from "./poller.ts";
import { MAX_BATCH_BYTES, PosixPty, type PtyContext } from "./pty.ts";

/** The running terminals. What they share is held only while there is one, so an idle group keeps nothing alive. */
export class PtyGroup {
  readonly #ptys = new Set<PosixPty>();
  #shared: { context: PtyContext; close(): Promise<void> } | undefined;

  async spawn(options: PtyOptions): Promise<Pty> {
    this.#shared ??= this.#share();
    try {
      const pty: PosixPty = new PosixPty(this.#shared.context, options, () => this.#forget(pty));
      this.#ptys.add(pty);
      return pty;
    } finally {
      if (this.#ptys.size === 0) await this.#closeShared();
    }
  }

  async #forget(pty: PosixPty): Promise<void> {
    this.#ptys.delete(pty);
    if (this.#ptys.size === 0) await this.#closeShared();
  }

  async #closeShared(): Promise<void> {
    const shared = this.#shared;
    this.#shared = undefined;
    await shared?.close();
  }

  #share(): { context: PtyContext; close(): Promise<void> } {
    const library = openLibc();
    const poller = new Poller(library.symbols);
    // One signal may stand for several exits, and does not say whose.
    const reapAll = (): void => this.#ptys.forEach((pty) => pty.reap());
    Deno.addSignalListener("SIGCHLD", reapAll);
    return {
      context: { libc: library.symbols, poller, scratch: new Uint8Array(MAX_BATCH_BYTES), typedAt: -Infinity },
      async close(): Promise<void> {
        Deno.removeSignalListener("SIGCHLD", reapAll);
        await poller.close();
        library.close();
      },
    };
  }
}
