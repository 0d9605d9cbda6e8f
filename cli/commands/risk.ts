import { resolve } from "node:path";
import { judge } from "../../backend/assistant/gates/judge.ts";
import { describeReason, Shell } from "../../core/protocol/risk.ts";
import { quoted } from "../../core/rules/quoted.ts";
import { readArguments } from "../arguments.ts";
import { print, printJson } from "../output.ts";
import { UsageError } from "../usage.ts";

/** Of several words, each stays one word. A `~`, a variable or an operator by itself keeps its meaning. */
function commandLine(words: readonly string[], shell: Shell): string {
  if (words.length === 1) return words.join("");
  const isBare = (word: string): boolean => /^([^\s'"`;&|<>()#]+|[;&|]|&&|\|\||\d?>>?|<)$/.test(word);
  return words.map((word) => isBare(word) ? word : quoted(word, shell)).join(" ");
}

export async function run(args: string[]): Promise<void> {
  const options = { shell: { type: "string" }, cwd: { type: "string" } } as const;
  const { values, words, json } = readArguments(args, options, "COMMAND...");
  const { data: shell } = Shell.safeParse(values.shell ?? (Deno.build.os === "windows" ? "powershell" : "posix"));
  if (!shell) throw new UsageError(`--shell takes one of ${Shell.options.join(", ")}, not "${values.shell}".`);
  const command = commandLine(words, shell);
  if (command.trim() === "") throw new UsageError("COMMAND is empty.");
  const cwd = resolve(values.cwd ?? ".");
  const judgement = await judge(command, { shell, cwd, project: cwd });
  if (json) {
    const reasons = judgement.reasons.map((reason) => ({ ...reason, message: describeReason(reason) }));
    return await printJson([{ ...judgement, reasons }]);
  }
  await print(
    judgement.verdict,
    ...judgement.reasons.map((reason) => `- ${describeReason(reason)}`),
    ...judgement.outside.map((path) => `Outside the project: ${path}`),
  );
}
