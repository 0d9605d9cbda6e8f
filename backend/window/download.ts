import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import * as z from "zod/mini";
import { Id } from "../../core/protocol/post.ts";
import { safeFileName } from "../../core/rules/file_name.ts";
import { fileFailure } from "../os/file_failure.ts";

/** One piece of a file that the page saves. Not every web view can download. */
export const Piece = z.object({ ticket: z.string(), id: Id, name: z.string(), base64: z.string(), last: z.boolean() });

function freePath(folder: string, wanted: string): string {
  const { name, ext } = parse(safeFileName(wanted));
  for (let copy = 1;; copy++) {
    const path = join(folder, copy === 1 ? name + ext : `${name} (${copy})${ext}`);
    if (!existsSync(path)) return path;
  }
}

/** Adds a piece to its file and returns the file's path. It gets its name with the last piece, and replaces nothing. */
export async function savePiece(folder: string, { id, name, base64, last }: z.infer<typeof Piece>): Promise<string> {
  const part = join(folder, `${id}.part`);
  try {
    await Deno.mkdir(folder, { recursive: true });
    await Deno.writeFile(part, Uint8Array.fromBase64(base64), { append: true });
    const path = last ? freePath(folder, name) : part;
    if (last) Deno.renameSync(part, path);
    return path;
  } catch (error) {
    await Deno.remove(part).catch(() => {});
    throw fileFailure(join(folder, name), error);
  }
}
