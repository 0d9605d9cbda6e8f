import { join } from "node:path";
import type { Sealer } from "../os/sealer.ts";
import { endOf, insertMember, nodeAt, print, removeMember, splice } from "../seat/registration/members.ts";
import { readEditableJson } from "../seat/registration/workspace_file.ts";
import { replaceFile } from "../os/replace_file.ts";
import { Entry, Word } from "./server_entry.ts";
import { type Entries, parseServers, SERVERS_VERSION } from "./servers_text.ts";

export const SERVERS_FILE = "mcp-servers.json";

/** A value to set under `mcpServers`, or with undefined to remove. */
export type Edit = [path: string[], value: unknown];

const EMPTY = `${JSON.stringify({ v: SERVERS_VERSION, mcpServers: {} }, null, 2)}\n`;

/** A file that is missing or blank reads as one with no servers. */
export function readServersText(file: string): string {
  const text = readEditableJson(file)?.replace(/^\uFEFF/, "") ?? "";
  return /^\s*(\{\s*\}\s*)?$/.test(text) ? EMPTY : text;
}

/**
 * Reads `mcp-servers.json`, makes the edits that `change` asks for, seals what is in clear, and gives the entries that
 * result. People edit this file too, so it is changed in place: comments and unknown fields stay.
 */
export async function updateServers(
  dataFolder: string,
  sealer: Sealer,
  change: (entries: Entries) => Edit[] | Promise<Edit[]>,
): Promise<Entries> {
  const file = join(dataFolder, SERVERS_FILE);
  const before = readServersText(file);
  const changed = (await change(parseServers(before, file))).reduce(edit, before);
  const sealed = (await sealingEdits(parseServers(changed, file), sealer)).reduce(edit, changed);
  if (sealed !== before) await replaceFile(file, sealed, 0o600);
  return parseServers(sealed, file);
}

/** jsonc-parser's own `modify` drops the comments beside a removed member, and leaves a trailing comma alone in `{,}`. */
function edit(text: string, [within, value]: Edit): string {
  const path = ["mcpServers", ...within];
  const [parent, old] = [nodeAt(text, path.slice(0, -1)), nodeAt(text, path)];
  if (!parent) throw new Error(`${path.join(".")} has no place in the file`);
  if (value === undefined) return old ? removeMember(text, parent, old) : text;
  const source = print(text, value, path.length);
  return old
    ? splice(text, old.offset, endOf(old), source)
    : insertMember(text, parent, within.length, path.at(-1), source);
}

async function sealingEdits(entries: Entries, sealer: Sealer): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const [server, entry] of Object.entries(entries)) {
    // A server with a URL does not run here, but its token must not lie in clear either.
    for (const field of ["env", "headers"]) {
      for (const [name, value] of Object.entries(Entry.safeParse(entry[field]).data ?? {})) {
        const clear = Word.safeParse(value).data;
        if (clear !== undefined) edits.push([[server, field, name], { sealed: await sealer.seal(clear) }]);
      }
    }
  }
  return edits;
}
