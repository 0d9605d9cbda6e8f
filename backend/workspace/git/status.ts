import { join } from "node:path";
import type { Change, GitStatus } from "../../../core/protocol/workspace.ts";
import { ifPresent } from "../../os/file_failure.ts";
import { emptyTree } from "./base.ts";
import { unchangedUnderLfs } from "./lfs.ts";
import { fields, type Repository } from "./repository.ts";

const STATUS = [
  ...["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"],
  // Looking for changes inside a submodule would run git there, under the submodule's own configuration.
  ...["--ignored=matching", "--ignore-submodules=dirty", "--", "."],
];

/** From the letters for the index and the work tree. A file that was added and then deleted is no change. */
function kindOf(letters: string): Change["kind"] | undefined {
  if (letters.includes("A")) return letters.includes("D") ? undefined : "added";
  return letters.includes("D") ? "deleted" : "modified";
}

export function sortedChanges(kinds: ReadonlyMap<string, Change["kind"]>): Change[] {
  return [...kinds].map(([path, kind]) => ({ path, kind })).sort((a, b) => a.path < b.path ? -1 : 1);
}

export async function readStatus(repository: Repository): Promise<GitStatus> {
  const { git, prefix } = repository;
  const kinds = new Map<string, Change["kind"]>();
  const headers = new Map<string, string>();
  const ignored: string[] = [];
  const edited: { path: string; blob: string }[] = [];
  for (const record of fields(await git(STATUS))) {
    const words = record.split(" ");
    const [type, second = "", third = "", , stagedMode, mode, , blob = ""] = words;
    const pathAfter = (count: number): string => words.slice(count).join(" ").slice(prefix.length).replace(/\/$/, "");
    if (type === "#") headers.set(second, third);
    else if (type === "!") ignored.push(pathAfter(1));
    else if (type === "u") kinds.set(pathAfter(10), "conflict");
    else if (type === "?") kinds.set(pathAfter(1), kinds.has(pathAfter(1)) ? "modified" : "added");
    else {
      const kind = kindOf(second);
      if (kind) kinds.set(pathAfter(8), kind);
      if (second === ".M" && mode === stagedMode) edited.push({ path: pathAfter(8), blob });
    }
  }
  for (const path of await unchangedUnderLfs(repository, edited)) kinds.delete(path);
  const head = headers.get("branch.head");
  const id = headers.get("branch.oid") ?? "";
  const commit = id === "(initial)" ? await emptyTree(repository) : id;
  const branch = head === "(detached)" ? id.slice(0, 7) : head ?? "";
  return { git: "ready", branch, commit, changes: sortedChanges(kinds), ignored };
}

/** Every path that is tracked or not ignored. Git would take twice as long again to say which have been deleted. */
export async function listPaths({ git }: Repository): Promise<string[]> {
  const all = fields(await git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  // A file in conflict is listed once for each side.
  return all.filter((path, index) => path !== all[index - 1]);
}

/** The paths that the project's `.gitmodules` names. */
export async function listSubmodules({ git, root }: Repository): Promise<string[]> {
  if (!ifPresent(join(root, ".gitmodules"), Deno.lstatSync)?.isFile) return [];
  // It does not parse while it is in conflict.
  const settings = await git(["config", "--null", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"])
    .catch(() => "");
  return fields(settings).map((setting) => setting.slice(setting.indexOf("\n") + 1));
}

/** Those of the folders that git ignores. */
export async function ignoredAmong({ git }: Repository, folders: readonly string[]): Promise<Set<string>> {
  const output = await git(["check-ignore", "-z", "--stdin", "--no-index"], folders.map((at) => `./${at}\0`).join(""));
  return new Set(fields(output).map((path) => path.slice(2)));
}

export async function listBranches({ git }: Repository): Promise<string[]> {
  const format = "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)";
  const output = await git(["for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes"]);
  return output.split("\n").filter((name) => name !== "");
}
