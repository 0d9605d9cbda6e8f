import { join } from "node:path";

/** Folders that are not searched or watched, even where nothing says to ignore them. */
export const UNWALKED = new Set([".git", "node_modules"]);

/** Outside a repository nothing says what to leave out, and the folder may be a whole disk. */
const MAX_WALKED_FILES = 300_000;

function pathIn(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** What lies directly in a folder of the project. A link counts as a file, and an unreadable folder as empty. */
export async function childrenOf(root: string, folder: string): Promise<{ files: string[]; folders: string[] }> {
  const found: { files: string[]; folders: string[] } = { files: [], folders: [] };
  // Loading it takes 12 ms, which a command that only posts should not pay.
  const { readdir } = process.getBuiltinModule("node:fs/promises");
  for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
    if (!UNWALKED.has(entry.name)) found[entry.isDirectory() ? "folders" : "files"].push(pathIn(folder, entry.name));
  }
  return found;
}

/** The files under a folder, the shallowest first, stopping once there are `most`. */
export async function walkFiles(root: string, most = MAX_WALKED_FILES): Promise<string[]> {
  const all: string[] = [];
  const queue = [""];
  for (const folder of queue) {
    const { files, folders } = await childrenOf(root, folder);
    for (const file of files) all.push(file);
    for (const next of folders) queue.push(next);
    if (all.length >= most) break;
  }
  return all;
}
