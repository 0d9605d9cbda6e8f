import { quoted } from "../../../core/rules/quoted.ts";

const windows = Deno.build.os === "windows";

/** CLIs run a command hook with PowerShell on Windows, and with a POSIX shell elsewhere. */
export function shellLine(words: readonly string[]): string {
  const line = words.map((word) => quoted(word, windows ? "powershell" : "posix")).join(" ");
  return windows ? `& ${line}` : line;
}

/** A path as a gitignore pattern from the root, with `C:\x` as `/c/x`. */
export function globOf(path: string): string {
  const posix = windows
    ? path.replaceAll("\\", "/").replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`)
    : path;
  return posix.replace(/[*?[\]\\]/g, "\\$&");
}
