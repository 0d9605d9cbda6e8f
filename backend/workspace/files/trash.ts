import { dirname, join, posix } from "node:path";
import { newId } from "../../../core/id.ts";
import { failure } from "../../../core/protocol/failure.ts";
import { TrashedFile } from "../../../core/protocol/workspace.ts";
import { fileFailure, ifPresent } from "../../os/file_failure.ts";
import type { Records } from "../records.ts";
import type { Scope } from "../scope.ts";

/**
 * Between disks a move is a copy, which takes time. What others can write to is first renamed to `aside`, so that what
 * they write meanwhile is not removed with it.
 */
async function move(from: string, to: string, aside = from): Promise<void> {
  try {
    Deno.mkdirSync(dirname(to), { recursive: true });
    try {
      return Deno.renameSync(from, to);
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "EXDEV")) throw error;
    }
    if (aside !== from) Deno.renameSync(from, aside);
    try {
      const { cp } = process.getBuiltinModule("node:fs/promises");
      const options = { verbatimSymlinks: true, preserveTimestamps: true, force: false, errorOnExist: true };
      await cp(aside, to, { recursive: true, ...options });
      await Deno.remove(aside, { recursive: true });
    } catch (error) {
      if (!ifPresent(from, Deno.lstatSync)) Deno.renameSync(aside, from);
      throw error;
    }
  } catch (error) {
    throw fileFailure(from, error);
  }
}

/** What was deleted from projects, and the versions that lost a conflict. All of it stays until the trash is emptied. */
export class FileTrash {
  readonly #folder: string;
  readonly #records: Records;

  constructor(dataFolder: string, records: Records) {
    this.#folder = join(dataFolder, "file-trash");
    this.#records = records;
  }

  /** The latest first. */
  list({ root }: Scope): TrashedFile[] {
    return this.#records.names("trash", root).reverse()
      .filter((id) => ifPresent(join(this.#folder, id), Deno.lstatSync))
      .flatMap((id) => this.#records.get(["trash", root, id], TrashedFile) ?? []);
  }

  /** Moves a file, a folder or a link in, and gives its id. */
  async delete(scope: Scope, path: string): Promise<string> {
    const entry = scope.entry(path);
    if (!ifPresent(entry, Deno.lstatSync)) throw failure("path-missing", { path });
    const id = this.#record(scope, scope.relative(entry), "deleted");
    await move(entry, join(this.#folder, id), join(dirname(entry), `.deleting-${id}`));
    return id;
  }

  /** Returns once the copy is on the disk, as it may soon be the only one. */
  async keep(scope: Scope, path: string, bytes: Uint8Array, reason: TrashedFile["reason"]): Promise<void> {
    const file = join(this.#folder, this.#record(scope, path, reason));
    try {
      Deno.writeFileSync(file, bytes, { mode: 0o600 });
      using written = await Deno.open(file, { write: true });
      await written.sync();
    } catch (error) {
      throw fileFailure(file, error);
    }
  }

  /** Gives the path that it came back to. It never replaces anything. */
  async restore(scope: Scope, id: string): Promise<string> {
    const item = this.#records.get(["trash", scope.root, id], TrashedFile);
    if (!item) throw failure("path-missing", { path: id });
    const { dir, name, ext } = posix.parse(item.path);
    let { path } = item;
    for (let copy = 1; ifPresent(scope.entry(path), Deno.lstatSync); copy++) {
      path = posix.join(dir, `${name} (restored${copy > 1 ? ` ${copy}` : ""})${ext}`);
    }
    await move(join(this.#folder, id), scope.entry(path));
    this.#records.set(["trash", scope.root, id], undefined);
    return path;
  }

  async empty({ root }: Scope): Promise<void> {
    for (const id of this.#records.names("trash", root)) {
      const item = join(this.#folder, id);
      if (ifPresent(item, Deno.lstatSync)) await Deno.remove(item, { recursive: true });
      this.#records.set(["trash", root, id], undefined);
    }
  }

  /** The record comes first, so that a crash leaves nothing in the trash without a name. */
  #record({ root }: Scope, path: string, reason: TrashedFile["reason"]): string {
    const id = newId();
    Deno.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    this.#records.set(["trash", root, id], { id, path, at: new Date().toISOString(), reason });
    return id;
  }
}
