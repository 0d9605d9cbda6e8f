import * as fc from "fast-check";
import { judge } from "../../backend/assistant/gates/judge.ts";
import type { Shell } from "../../core/protocol/risk.ts";

/** Jumbles of syntax around a program named `marker` and redirections: those of them that the gates call LOW. */
export async function judgedLow(shell: Shell, pieces: string[], folder: string): Promise<string[]> {
  const start = fc.constantFrom("", "echo ", "echo a", "echo a ", "echo a|", 'echo "');
  const rest = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 7, size: "max" });
  const samples = await fc.sample(fc.tuple(start, rest), { seed: 4, numRuns: 60_000 });
  const low = [];
  for (const text of new Set(samples.map((parts) => parts.flat().join("")))) {
    if (!/marker|>/.test(text)) continue;
    if ((await judge(text, { shell, cwd: folder, project: folder })).verdict === "LOW") low.push(text);
  }
  return low;
}

/** Texts that a shell would act on if they were not quoted. */
export async function awkwardTexts(): Promise<string[]> {
  const text = fc.string({ unit: fc.constantFrom(..."a '\"`\\$(){};|&#*~\n‘’‚‛“”日😀") });
  return await fc.sample(text, { seed: 4, numRuns: 200 });
}
