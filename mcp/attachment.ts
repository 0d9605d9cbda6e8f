import { extname, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { MAX_ANSWER_BYTES } from "../core/limits.ts";
import type { TopicRef } from "../core/protocol/room.ts";
import { aside } from "../core/rules/label.ts";
import { byteLength } from "../core/rules/text.ts";
import { NOT_ATTACHED, NOT_READABLE, TOO_LARGE } from "./instructions.ts";

/** What a part may hold beside the line that says where to go on. */
const PART_BYTES = MAX_ANSWER_BYTES - 200;

/** A client hangs up at a message of 10 MiB, and base64 adds a third. */
const MEDIA_BYTES = 7 * 1024 * 1024;

/** What Gemini's API takes beside text. */
const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".webp": "image/webp",
  ".heic": "image/heic",
  ".heif": "image/heif",
  ".pdf": "application/pdf",
};

/** The topic among whose attachments a path lies: `<logs>/<room>/<topic>.files/<id>/<name>`. */
export function topicOf(logs: string, path: string): TopicRef | undefined {
  const [, room, topic] = /^([\w-]+)\/([\w-]+)\.files\/[^/]+\/[^/]+$/.exec(relative(logs, path).replaceAll(sep, "/")) ??
    [];
  return room && topic ? { room, topic } : undefined;
}

/** Where an attachment really is. Any other path throws, and with the same words whether it exists or not. */
export async function findAttachment(logs: string, path: string): Promise<{ file: string; at: TopicRef }> {
  const [folder, file] = await Promise.all([logs, path].map((each) => Deno.realPath(each).catch(() => undefined)));
  const at = folder && file && topicOf(folder, file);
  if (!file || !at) throw new Error(NOT_ATTACHED);
  return { file, at };
}

/** A picture or a PDF whole, or as much of a text as an answer holds, from the byte at `offset`. */
export async function readAttachment(file: string, offset: number): Promise<CallToolResult["content"]> {
  const uri = pathToFileURL(file).href;
  const mimeType = MEDIA_TYPES[extname(file).toLowerCase()];
  using opened = await Deno.open(file);
  const { size } = await opened.stat();
  if (mimeType) {
    if (size > MEDIA_BYTES) throw new Error(TOO_LARGE);
    return [{ type: "resource", resource: { uri, mimeType, blob: (await Deno.readFile(file)).toBase64() } }];
  }

  const buffer = new Uint8Array(PART_BYTES);
  await opened.seek(offset, Deno.SeekMode.Start);
  const bytes = buffer.subarray(0, await opened.read(buffer) ?? 0);
  const more = offset + bytes.length < size;
  const text = textOf(bytes, more);
  const rest = `this file goes on; call read_attachment with offset: ${offset + byteLength(text)}.`;
  return [
    { type: "resource", resource: { uri, text } },
    { type: "text", text: aside(more ? rest : "the file ends here.") },
  ];
}

/** With `more`, a character that the end cuts in two is left for the next part. */
function textOf(bytes: Uint8Array, more: boolean): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: more });
  } catch {
    throw new Error(NOT_READABLE);
  }
}
