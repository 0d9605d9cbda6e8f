import { isUtf8 } from "node:buffer";
import { MAX_POST_BYTES } from "../../core/limits.ts";
import { failure } from "../../core/protocol/failure.ts";
import { explainIssue } from "../../core/protocol/issue.ts";
import { byteLength } from "../../core/rules/text.ts";
import { fileFailure } from "../os/file_failure.ts";
import { type Line, linesForward } from "../store/log_lines.ts";
import type { Note, SourceFile, SourcePost } from "./source.ts";

/** How many of one file's skipped lines the report names. It counts the rest. */
const NAMED_LINES = 20;

/** Left by an edit by hand, after the last field or after the record. */
const TRAILING_COMMA = /,\s*(\})?$/;

/** The posts of a file, in its order. A line that cannot be read costs that line only, and is noted. */
export function* readPosts({ file, format }: SourceFile, note: Note): Generator<SourcePost> {
  let number = 0;
  let skipped = 0;
  try {
    using source = Deno.openSync(file);
    for (const line of linesForward(source, 0, source.statSync().size)) {
      number++;
      for (const post of isUtf8(line.bytes) ? valuesOn(line).map((v) => postOf(v, format)) : ["it is not UTF-8"]) {
        if (typeof post !== "string") yield post;
        else if (++skipped <= NAMED_LINES) note(failure("import-line", { file, line: number, detail: post }));
      }
    }
  } catch (error) {
    note(fileFailure(file, error));
  }
  if (skipped > NAMED_LINES) note(failure("import-more", { file, count: skipped - NAMED_LINES }));
}

/** The records on a line, with undefined for one that is not JSON. */
function valuesOn({ text }: Line): unknown[] {
  // JSON escapes a carriage return in a string, so a bare one can only end a record.
  return text.split("\r").filter((record) => record.trim() !== "").map((record) => {
    try {
      return JSON.parse(record.trim().replace(TRAILING_COMMA, "$1"));
    } catch {
      return undefined;
    }
  });
}

/** A file's first JSON object. A file that cannot be read has none, and `readPosts` says why. */
export function firstValue(file: string): unknown {
  try {
    using source = Deno.openSync(file);
    return linesForward(source, 0, source.statSync().size).flatMap(valuesOn).find((value) => value instanceof Object);
  } catch {
    return undefined;
  }
}

/** The post in a record, or why there is none. */
function postOf(value: unknown, format: SourceFile["format"]): SourcePost | string {
  if (value === undefined) return "it is not JSON";
  const { data: post, error } = format.safeParse(value);
  if (error) return explainIssue(error);
  if (post.text.trim() === "" && !post.exported?.attachments) return "its text is empty";
  if (post.text.length * 3 > MAX_POST_BYTES && byteLength(post.text) > MAX_POST_BYTES) return "its text is over 1 MiB";
  return post;
}
