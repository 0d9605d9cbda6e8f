import { delimiter, dirname, isAbsolute } from "node:path";
import type { Child, Platform } from "../os/platform.ts";
import type { Launch } from "../os/pty.ts";
import { ifPresent } from "../os/file_failure.ts";
import { isWithin } from "./scope.ts";

interface Ran {
  code: number;
  output: string;
  errors: string;
}

export type Run = (args: readonly string[], input?: string) => Promise<Ran>;

/** A repository can name a pipe as a file to read, and git would wait on it for ever. */
const DEADLINE_MS = 60_000;

/**
 * On Linux and macOS, ending with the backend would cost a second process and ten times the start, which a program that
 * ends by itself at once does not need. On Windows only the platform can start one without a console window.
 */
function startBrief(platform: Platform, launch: Launch): Child | Promise<Child> {
  if (Deno.build.os === "windows") return platform.spawnChild(launch);
  const { program, args, cwd, env } = launch;
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args: [...args], cwd, env, clearEnv: true, ...pipes }).spawn();
  const { stdin, stdout, stderr, status } = child;
  return { stdin, stdout, stderr, exited: status.then(({ code }) => code), kill: () => child.kill("SIGKILL") };
}

/**
 * Finds an installed program, and gives the means to run it, or undefined. Nothing in the project counts as installed,
 * and the program does not start there, as Windows looks for libraries in the working directory.
 */
export async function installedProgram(
  platform: Platform,
  root: string,
  command: string,
  adjust: (env: Record<string, string>) => Record<string, string> = (env) => env,
): Promise<Run | undefined> {
  const user = await platform.userEnvironment();
  const folders = Object.entries(user).find(([name]) => name.toUpperCase() === "PATH")?.[1].split(delimiter) ?? [];
  const isForeign = (folder: string): boolean => {
    try {
      return isAbsolute(folder) && !isWithin(root, ifPresent(folder, Deno.realPathSync) ?? root);
    } catch {
      return false;
    }
  };
  const PATH = [...folders, ...Deno.build.os === "darwin" ? ["/usr/sbin"] : []].filter(isForeign).join(delimiter);
  const env = adjust(platform.mergeEnvironment(user, { PATH }));
  const program = PATH && await platform.findCommand(command, { cwd: root, env });
  if (!program) return undefined;
  return async (args, input = "") => {
    const child = await startBrief(platform, { program, args, cwd: dirname(program), env });
    const deadline = setTimeout(() => child.kill(), DEADLINE_MS);
    const [output, errors, code] = await Promise.all([
      new Response(child.stdout).text(),
      new Response(child.stderr).text(),
      child.exited.finally(() => clearTimeout(deadline)),
      // A program that fails early does not read its input.
      new Blob([input]).stream().pipeTo(child.stdin).catch(() => {}),
    ]);
    return { code, output, errors };
  };
}
