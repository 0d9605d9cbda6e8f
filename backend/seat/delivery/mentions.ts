import { join } from "node:path";
import type { Launch } from "../../os/pty.ts";
import { withParents } from "../../os/with_parents.ts";
import type { Mentions } from "../adapters/adapter.ts";

function namesIn(folder: string): string[] {
  try {
    return Array.from(Deno.readDirSync(folder), ({ name }) => name.toLowerCase());
  } catch {
    // What we cannot read, the CLI cannot either.
    return [];
  }
}

/**
 * Puts a backslash between the sign and each name for which the CLI would attach something, as Codex does for `$skill`.
 * It has no escape of its own, and `$name` is common in code, so only names that exist are touched.
 */
export function disarmMentions(text: string, { sign, folders }: Mentions, launch: Pick<Launch, "cwd" | "env">): string {
  if (!text.includes(sign)) return text;
  const { cwd, env } = launch;
  const bases = [...withParents(cwd), env.HOME ?? [], env.USERPROFILE ?? []].flat();
  const paths = folders.flatMap((folder) => {
    const [, variable, rest = ""] = /^\$(\w+)(.*)/.exec(folder) ?? [];
    if (variable === undefined) return bases.map((base) => join(base, folder));
    return env[variable] ? join(env[variable], rest) : [];
  });
  const names = new Set(paths.flatMap(namesIn));
  return text.split(sign)
    .map((part, index) => index > 0 && names.has(/^[\w-]*/.exec(part)?.[0].toLowerCase() ?? "") ? `\\${part}` : part)
    .join(sign);
}
