import { dirname } from "node:path";
import { fileFailure, ifPresent } from "../os/file_failure.ts";
import { syncFolder } from "../os/sync_folder.ts";

/**
 * Appends to a file at once and syncs it in the background; writes that come while one sync runs share the next. The
 * file is open only while something waits for a sync, so a thousand topics hold no descriptors.
 */
export class Appender {
  #file: Deno.FsFile | undefined;
  #exists = false;
  #running: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(private readonly path: string) {}

  /** Writes all of the bytes or, if it throws, none. `synced` must be called next. */
  write(bytes: Uint8Array): void {
    let written = 0;
    try {
      const file = this.#open();
      while (written < bytes.length) written += file.writeSync(bytes.subarray(written));
    } catch (error) {
      if (written > 0) Deno.truncateSync(this.path, Deno.statSync(this.path).size - written);
      if (this.#file) this.synced().catch(() => {});
      throw fileFailure(this.path, error);
    }
  }

  /** Resolves once all that the file holds now is on disk. */
  synced(): Promise<void> {
    return this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      const sync = this.#sync();
      this.#running = sync.catch(() => {});
      return sync;
    });
  }

  /** Resolves once no sync is left to run, and the file is closed. */
  async drained(): Promise<void> {
    await this.#next?.catch(() => {});
    await this.#running;
  }

  async #sync(): Promise<void> {
    try {
      await this.#open().syncData();
    } catch (error) {
      throw fileFailure(this.path, error);
    } finally {
      if (!this.#next) {
        this.#file?.close();
        this.#file = undefined;
      }
    }
  }

  #open(): Deno.FsFile {
    if (this.#file) return this.#file;
    const isNew = !this.#exists && !ifPresent(this.path, Deno.statSync);
    if (isNew) Deno.mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    this.#file = Deno.openSync(this.path, { append: true, create: true, mode: 0o600 });
    if (isNew) [dirname(this.path), dirname(dirname(this.path))].forEach(syncFolder);
    this.#exists = true;
    return this.#file;
  }
}
