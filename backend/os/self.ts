import { fileURLToPath } from "node:url";
import flags from "./deno_flags.txt" with { type: "text" };

/** A file of this installation, such as `resources/ui`. Every entry point lies one folder below its root. */
export function installedPath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, Deno.mainModule));
}

/**
 * How Deno runs the bundle. They are in a file because npm's launcher and the tasks in deno.json read them too. Left to
 * itself, V8's young generation starts too small to load a command without collections and grows by some 100 MB over
 * a busy half hour, and Deno takes up the files of the user's project.
 */
export const DENO_FLAGS = flags.trim().split(" ");
export const RUN = ["run", ...DENO_FLAGS];

/** The program and arguments that run the `pullcept` command of this very installation, from any folder. */
export function selfCommand(...args: string[]): { program: string; args: string[] } {
  const runtime = [...RUN, installedPath("dist/pullcept.js")];
  return { program: Deno.execPath(), args: [...(Deno.build.standalone ? [] : runtime), ...args] };
}
