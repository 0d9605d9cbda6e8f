import { join } from "node:path";
import { sha256 } from "../files/read.ts";
import type { Repository } from "./repository.ts";

/** No pointer is longer, and nothing this short has room for a second header of `cat-file`. */
export const LONGEST_POINTER = 150;
const POINTER =
  /^(\w+) blob \d+\nversion https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:(\w{64})\nsize (\d+)\n/gm;

/** What Git LFS commits in place of a file. */
interface Pointer {
  digest: string;
  size: number;
}

/** Those of the blobs that are Git LFS pointers, by their ids. */
export async function pointersAmong({ git, lfs }: Repository, blobs: readonly string[]): Promise<Map<string, Pointer>> {
  // In a partial clone git fails on a blob that has not been fetched, and the files then count as changed.
  const describe = (mode: string, ids: readonly string[]): Promise<string> =>
    ids.length === 0 ? Promise.resolve("") : git(["cat-file", mode], `${ids.join("\n")}\n`).catch(() => "");
  const sizes = (await describe("--batch-check", lfs ? blobs : [])).matchAll(/^(\w+) blob (\d+)$/gm);
  const short = [...sizes].flatMap(([, id = "", size]) => Number(size) <= LONGEST_POINTER ? [id] : []);
  const pointers = (await describe("--batch", short)).matchAll(POINTER);
  return new Map(pointers.map(([, id = "", digest = "", size]) => [id, { digest, size: Number(size) }]));
}

async function holds(file: string, { digest, size }: Pointer): Promise<boolean> {
  const info = await Deno.lstat(file);
  if (!info.isFile || info.size !== size) return false;
  const hash = sha256();
  for await (const piece of (await Deno.open(file)).readable) hash.update(piece);
  return hash.digest("hex") === digest;
}

/**
 * Of files that differ from their blobs, the paths of those that hold just what the blob points to. Git would ask the
 * LFS filter, which is off, as it runs whatever extensions a repository names.
 */
export async function unchangedUnderLfs(
  repository: Repository,
  files: readonly { path: string; blob: string }[],
): Promise<string[]> {
  const pointers = await pointersAmong(repository, files.map(({ blob }) => blob));
  const same: string[] = [];
  for (const { path, blob } of files) {
    const pointer = pointers.get(blob);
    if (pointer && await holds(join(repository.root, path), pointer).catch(() => false)) same.push(path);
  }
  return same;
}
