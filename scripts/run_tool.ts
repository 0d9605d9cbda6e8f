import { basename } from "node:path";

/** Runs a program to its end, and gives its standard output. Rejects with all that it printed if it fails. */
export async function runTool(program: string, args: string[], cwd?: string): Promise<string> {
  const command = new Deno.Command(program, { args, cwd, stdin: "null", env: { NO_COLOR: "1" } });
  const { success, stdout, stderr } = await command.output();
  if (!success) throw new Error(`${basename(program)} ${args[0]} failed:\n${await new Blob([stdout, stderr]).text()}`);
  return new TextDecoder().decode(stdout);
}
