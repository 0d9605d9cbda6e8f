import { dirname, join, resolve } from "node:path";
import { failure } from "../../../core/protocol/failure.ts";
import type { Platform } from "../../os/platform.ts";
import { ifPresent } from "../../os/file_failure.ts";
import { installedProgram } from "../program.ts";

/**
 * Git, set up so that a repository cannot make it start a program. That holds only for commands that write nothing,
 * print no signature, and enter no submodule.
 */
export interface Repository {
  /** The project's folder. */
  root: string;
  /** The project's folder within the work tree: empty, or ending in `/`. */
  prefix: string;
  /** Where HEAD and the index are. */
  gitFolder: string;
  /** Whether Git LFS is set up, so that a file may be committed as a pointer to its contents. */
  lfs: boolean;
  /** Runs git in the project's folder. Exit code 1, git's plain "no", is not a failure. Throws `git-failed`. */
  git(args: readonly string[], input?: string): Promise<string>;
}

const SETTINGS = [
  "core.fsmonitor=",
  `core.hooksPath=${Deno.build.os === "windows" ? "NUL" : "/dev/null"}`,
  "safe.bareRepository=explicit",
];

const VARIABLES = {
  // Writing the refreshed index would run a hook, and get in the way of an agent's own git.
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone fetches a missing object by whatever command its configuration names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
};

/** The nearest folder at or above this one that has a `.git`. */
export function workTreeOf(folder: string): string | undefined {
  if (ifPresent(join(folder, ".git"), Deno.lstatSync)) return folder;
  return dirname(folder) === folder ? undefined : workTreeOf(dirname(folder));
}

export function fields(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

/** The configuration is read anew each time, so use the result for one job and do not keep it. */
export async function openRepository(platform: Platform, root: string): Promise<Repository | "none" | "missing"> {
  const workTree = workTreeOf(root);
  if (workTree === undefined) return "none";
  const run = await installedProgram(platform, workTree, "git", (env) => ({
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !/^GIT_(?!CONFIG_(GLOBAL|NOSYSTEM))/i.test(name))),
    ...VARIABLES,
  }));
  if (!run) return "missing";

  const gitWith = (settings: readonly string[]): Repository["git"] => async (args, input) => {
    const options = ["--no-pager", "-C", root, `--work-tree=${workTree}`, ...settings.flatMap((one) => ["-c", one])];
    const { code, output, errors } = await run([...options, ...args], input);
    if (code !== 0 && code !== 1) {
      throw failure("git-failed", { detail: errors.trim().replace(/^fatal: /, "") || "it did not finish" });
    }
    return output;
  };
  const plain = gitWith(SETTINGS);
  const [keys, places] = await Promise.all([
    plain(["config", "--null", "--name-only", "--list"]),
    plain(["rev-parse", "--absolute-git-dir", "--show-prefix"]),
  ]);
  // The user's own filters go too: the repository chooses where they run, and Git LFS obeys its configuration.
  const filters = new Set(fields(keys).flatMap((key) => /^filter\.(.*)\.[^.]+$/s.exec(key)?.[1] ?? []));
  // `-c` cannot spell such a name, so the filter could not be turned off.
  const odd = [...filters].find((name) => /[=\ufffd]/.test(name));
  if (odd !== undefined) throw failure("git-failed", { detail: `rename its filter "${odd}" in .git/config` });
  const off = [...filters].flatMap((name) =>
    ["clean=", "smudge=", "process=", "required=false"].map((setting) => `filter.${name}.${setting}`)
  );
  const [gitFolder = "", prefix = ""] = places.split("\n");
  return { root, prefix, gitFolder: resolve(gitFolder), lfs: filters.has("lfs"), git: gitWith([...SETTINGS, ...off]) };
}
