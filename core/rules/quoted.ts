import type { Shell } from "../protocol/risk.ts";

/** A text as one word of a shell's line. Only cmd still expands something in it: `%NAME%`. */
export function quoted(text: string, shell: Shell): string {
  if (shell === "cmd") return `"${text.replaceAll('"', '""')}"`;
  // PowerShell takes the typographic apostrophes for quotes too.
  return `'${shell === "posix" ? text.replaceAll("'", `'"'"'`) : text.replace(/['‘’‚‛]/g, "$&$&")}'`;
}
