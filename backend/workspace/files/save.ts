import { Buffer } from "node:buffer";
import { dirname, join } from "node:path";
import { failure } from "../../../core/protocol/failure.ts";
import { fileFailure } from "../../os/file_failure.ts";
import type { Scope } from "../scope.ts";
import { Draft } from "./draft.ts";
import { restoreEnds } from "./line_ends.ts";
import { checkSize, exactText, readBytes, versionOf } from "./read.ts";
import { walkFiles } from "./walk.ts";

/** The other names that a file has in the project, by hard links. */
async function otherNames({ root }: Scope, real: string): Promise<string[]> {
  const { nlink, dev, ino } = Deno.statSync(real);
  const found: string[] = [];
  for (const path of nlink !== null && nlink > 1 ? await walkFiles(root) : []) {
    const other = join(root, path);
    const info = await Deno.lstat(other).catch(() => undefined);
    if (other !== real && info?.ino === ino && info.dev === dev && info.nlink === nlink) found.push(other);
  }
  return found;
}

/**
 * Saves text over the `version` that was read, or with null as a new file, and gives the new version. Throws
 * `file-changed`, and writes nothing, if the disk holds anything else. Line ends and a byte-order mark are kept.
 * Whatever happens meanwhile, the file holds all of the old text or all of the new.
 */
export async function saveText(scope: Scope, path: string, text: string, version: string | null): Promise<string> {
  const changed = failure("file-changed", { path });
  const real = scope.resolve(path);
  const old = readBytes(scope, path);
  if ((old ? versionOf(old) : null) !== version) throw changed;
  const original = old ? exactText(old) : "";
  if (original === undefined) throw failure("file-not-text", { path });
  const mark = original.startsWith("\ufeff") ? "\ufeff" : "";
  const bytes = new TextEncoder().encode(mark + await restoreEnds(original.slice(mark.length), text));
  checkSize(path, bytes.length);

  function checkUnchanged(file: string): void {
    const now = readBytes(scope, file);
    const same = now && old ? Buffer.compare(now, old) === 0 : now === old;
    if (!same || scope.resolve(file) !== file) throw changed;
  }

  try {
    // A rename would replace a read-only file too.
    if (old) Deno.openSync(real, { write: true }).close();
    else Deno.mkdirSync(dirname(real), { recursive: true });
    const others = old ? await otherNames(scope, real) : [];
    using draft = new Draft(real);
    await draft.write(bytes, old !== undefined);
    await draft.replace(() => checkUnchanged(real));
    for (const other of others) {
      using link = new Draft(other);
      Deno.linkSync(real, link.path);
      await link.replace(() => checkUnchanged(other));
    }
  } catch (error) {
    throw error instanceof Deno.errors.NotFound ? changed : fileFailure(real, error);
  }
  return versionOf(bytes);
}
