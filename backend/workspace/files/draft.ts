import { dirname, join } from "node:path";
import { carryAccess } from "../../os/file_access.ts";
import { ifPresent } from "../../os/file_failure.ts";
import { whileBusy } from "../../os/while_busy.ts";

const PREFIX = ".pullcept-saving-";

/** Whether a name is that of a save's new file, which is there for a moment only. */
export function isDraft(name: string): boolean {
  return name.startsWith(PREFIX);
}

/** The next version of a file, under a name of its own in the same folder. Disposing it removes one that is unused. */
export class Draft implements Disposable {
  readonly path: string;

  constructor(private readonly file: string) {
    this.path = join(dirname(file), `${PREFIX}${Deno.pid}-${crypto.randomUUID()}`);
  }

  /** Returns once the bytes are on the disk. `inherit` is for a file that exists, whose access the draft takes. */
  async write(bytes: Uint8Array, inherit: boolean): Promise<void> {
    await this.#removeAbandoned();
    using draft = await Deno.open(this.path, { write: true, createNew: true, mode: inherit ? 0o600 : 0o666 });
    if (inherit) await carryAccess(this.file, this.path);
    for (let done = 0; done < bytes.length;) done += await draft.write(bytes.subarray(done));
    await draft.sync();
  }

  /** Takes the file's place in one step. `check` may throw, and nothing is awaited between it and that step. */
  async replace(check: () => void): Promise<void> {
    await whileBusy(() => {
      check();
      Deno.renameSync(this.path, this.file);
    });
    if (Deno.build.os === "windows") return;
    // Not `syncFolder`, which would hold up every post while a project's slow disk answers.
    using folder = await Deno.open(dirname(this.file));
    // Some network disks cannot sync a folder, and the file is in its place all the same.
    await folder.sync().catch(() => {});
  }

  [Symbol.dispose](): void {
    ifPresent(this.path, Deno.removeSync);
  }

  /** Those that a crash left in this folder. */
  async #removeAbandoned(): Promise<void> {
    const folder = dirname(this.file);
    for (const { name } of Deno.readDirSync(folder)) {
      if (isDraft(name) && !name.startsWith(`${PREFIX}${Deno.pid}-`)) {
        await Deno.remove(join(folder, name)).catch(() => {});
      }
    }
  }
}
