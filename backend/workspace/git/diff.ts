import type { Diff, Hunk } from "../../../core/protocol/workspace.ts";
import { ifPresent } from "../../os/file_failure.ts";
import { readText } from "../files/read.ts";
import type { Scope } from "../scope.ts";
import { LONGEST_POINTER, pointersAmong } from "./lfs.ts";
import type { Repository } from "./repository.ts";

const MAX_BYTES = 4 * 1024 * 1024;
const MAX_LINES = 5000;

function hunksOf(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let hunk: Hunk | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (header) hunks.push(hunk = { oldStart: Number(header[1]), newStart: Number(header[2]), lines: [] });
    else if (line.startsWith("diff ")) hunk = undefined;
    else if (/^[-+ ]/.test(line)) hunk?.lines.push(line);
  }
  return hunks;
}

function shown(hunks: Hunk[]): Diff {
  const large = hunks.reduce((sum, { lines }) => sum + lines.length, 0) > MAX_LINES;
  return large ? { hunks: [], omitted: "large" } : { hunks, omitted: null };
}

function allNew(text: string): Diff {
  const lines = text.replace(/\n$/, "").split("\n").map((line) => `+${line}`);
  return shown(text === "" ? [] : [{ oldStart: 0, newStart: 1, lines }]);
}

/** How one file on disk differs from a commit. A link is compared as a link, and never followed. */
export async function diffFile(repository: Repository, scope: Scope, commit: string, path: string): Promise<Diff> {
  const { git } = repository;
  const entry = scope.entry(path);
  const info = ifPresent(entry, Deno.lstatSync);
  const only = ["--", `:(literal)${scope.relative(entry)}`];
  const [, blob, size = 0] = /^\d+ blob (\w+) +(\d+)/.exec(await git(["ls-tree", "--long", commit, ...only])) ?? [];
  const short = blob && Number(size) <= LONGEST_POINTER ? [blob] : [];
  if ((await pointersAmong(repository, short)).size > 0) return { hunks: [], omitted: "lfs" };
  if (Math.max(info?.size ?? 0, Number(size)) > MAX_BYTES) return { hunks: [], omitted: "large" };
  const patch = await git([
    ...["-c", "diff.suppressBlankEmpty=false", "diff-index", "--patch", "--no-ext-diff", "--no-textconv"],
    ...["--ignore-submodules=dirty", "--submodule=short", commit, ...only],
  ]);
  if (patch.includes("\nBinary files ")) return { hunks: [], omitted: "binary" };
  if (patch !== "" || !info || await git(["ls-files", ...only]) !== "") return shown(hunksOf(patch));
  if (!info.isFile) return allNew(info.isSymlink ? Deno.readLinkSync(entry) : "");
  const file = readText(scope, path);
  return file?.kind === "binary" ? { hunks: [], omitted: "binary" } : allNew(file?.text ?? "");
}
