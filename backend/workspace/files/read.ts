import type { Hash } from "node:crypto";
import { join } from "node:path";
import { failure } from "../../../core/protocol/failure.ts";
import type { Entry, FileText } from "../../../core/protocol/workspace.ts";
import { fileFailure, ifPresent } from "../../os/file_failure.ts";
import type { Scope } from "../scope.ts";
import { isDraft } from "./draft.ts";
import { withPlainEnds } from "./line_ends.ts";

const MAX_FILE_MEGABYTES = 20;

export function checkSize(path: string, bytes: number): void {
  if (bytes > MAX_FILE_MEGABYTES * 1024 * 1024) throw failure("file-too-big", { path, megabytes: MAX_FILE_MEGABYTES });
}

/** Importing the module would add 7 ms to every start. */
export function sha256(): Hash {
  return process.getBuiltinModule("node:crypto").createHash("sha256");
}

export function versionOf(bytes: Uint8Array): string {
  return sha256().update(bytes).digest("hex");
}

/** Gives undefined for a missing file. Throws `not-a-file`, as opening a pipe would never return, or `file-too-big`. */
export function readBytes(scope: Scope, path: string): Uint8Array | undefined {
  const real = scope.resolve(path);
  const info = ifPresent(real, Deno.statSync);
  if (!info) return undefined;
  if (!info.isFile) throw failure("not-a-file", { path });
  checkSize(path, info.size);
  return ifPresent(real, Deno.readFileSync);
}

/** The text of bytes as it is, with any byte-order mark, or undefined if they are not UTF-8 text. */
export function exactText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The text of any bytes, for reading only. Windows PowerShell's `>` writes UTF-16, after its byte-order mark. */
export function looseText(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

/** Gives undefined for a missing file. */
export function readText(scope: Scope, path: string): FileText | undefined {
  const bytes = readBytes(scope, path);
  if (!bytes) return undefined;
  const version = versionOf(bytes);
  const text = exactText(bytes);
  if (text !== undefined) return { text: withPlainEnds(text.replace(/^\ufeff/, "")), version, kind: "text" };
  const shown = looseText(bytes);
  if (shown.includes("\0")) return { text: "", version, kind: "binary" };
  return { text: withPlainEnds(shown), version, kind: "not-utf8" };
}

/** A folder's entries, folders first and then by name, without `.git`. A link that leads out is no folder. */
export function listFolder(scope: Scope, path: string): Entry[] {
  const real = scope.resolve(path);
  const leadsToFolder = (name: string): boolean => {
    try {
      return Deno.statSync(scope.resolve(join(real, name))).isDirectory;
    } catch {
      return false;
    }
  };
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  try {
    return [...Deno.readDirSync(real)].filter(({ name }) => name !== ".git" && !isDraft(name))
      .map(({ name, isDirectory, isSymlink: link }) => ({
        name,
        folder: link ? leadsToFolder(name) : isDirectory,
        link,
      }))
      .sort((a, b) => Number(b.folder) - Number(a.folder) || compare(a.name, b.name));
  } catch (error) {
    throw error instanceof Deno.errors.NotFound ? failure("path-missing", { path }) : fileFailure(real, error);
  }
}
