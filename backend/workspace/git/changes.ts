import { join } from "node:path";
import type { Base, Change } from "../../../core/protocol/workspace.ts";
import { ifPresent } from "../../os/file_failure.ts";
import { baseCommit, emptyTree, headCommit } from "./base.ts";
import { unchangedUnderLfs } from "./lfs.ts";
import { fields, type Repository } from "./repository.ts";
import { readStatus, sortedChanges } from "./status.ts";

/**
 * How the files on disk differ from a base, and the id of that base. `git diff` would say so at once, but it rewrites
 * the index, so this joins what was committed since the base with what has changed since HEAD.
 */
export async function changesSince(
  repository: Repository,
  base: Base,
): Promise<{ commit: string; changes: Change[] }> {
  const { git, root, prefix } = repository;
  const [head, { changes }] = await Promise.all([headCommit(repository), readStatus(repository)]);
  const commit = await baseCommit(repository, base, head) ?? await emptyTree(repository);
  if (!head || commit === head) return { commit, changes };

  const kinds = new Map(changes.map(({ path, kind }) => [path, kind]));
  const twiceChanged: { path: string; blob: string }[] = [];
  const records = fields(await git(["diff-tree", "-r", "-z", "--no-renames", "--relative", commit, head]));
  for (let index = 0; index < records.length; index += 2) {
    const [, , blob = "", , letter] = records[index]?.split(" ") ?? [];
    const path = records[index + 1] ?? "";
    const since = kinds.get(path);
    if (since === "conflict") continue;
    const present = since ? since !== "deleted" : letter !== "D";
    if (letter === "A" && !present) kinds.delete(path);
    else kinds.set(path, letter === "A" ? "added" : present ? "modified" : "deleted");
    const mayBeUndone = since && kinds.get(path) === "modified" && !/^"|[\r\n]/.test(path);
    if (mayBeUndone && ifPresent(join(root, path), Deno.lstatSync)?.isFile) twiceChanged.push({ path, blob });
  }
  if (twiceChanged.length > 0) {
    const input = twiceChanged.map(({ path }) => `${prefix}${path}\n`).join("");
    const blobs = (await git(["hash-object", "--stdin-paths"], input)).split("\n");
    for (const [index, { path, blob }] of twiceChanged.entries()) if (blobs[index] === blob) kinds.delete(path);
    for (const path of await unchangedUnderLfs(repository, twiceChanged)) kinds.delete(path);
  }
  return { commit, changes: sortedChanges(kinds) };
}
