import { isUtf8 } from "node:buffer";
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type * as z from "zod/mini";
import { failure } from "../../core/protocol/failure.ts";
import { explainIssue, firstIssue } from "../../core/protocol/issue.ts";
import { ifPresent } from "../os/file_failure.ts";
import { replaceFile } from "../os/replace_file.ts";

export interface JsonFormat<Value> {
  schema: z.ZodMiniType<Value>;
  /** The greatest `v` that this build reads. Leave it out for another program's format. */
  version?: number;
}

/** Parses JSON as people write it, with comments and trailing commas. An error names `file` and the line. */
export function parseJson<Value>(text: string, file: string, { schema, version }: JsonFormat<Value>): Value {
  const refuse = (offset: number, detail: string): never => {
    throw failure("file-syntax", { file, line: text.slice(0, offset).split(/\r\n?|\n/).length, detail });
  };
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) refuse(error.offset, printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&").toLowerCase());
  if (!tree) return refuse(0, "value expected");

  const written: unknown = findNodeAtLocation(tree, ["v"])?.value;
  if (typeof written === "number" && written > (version ?? Infinity)) {
    throw failure("file-newer", { file, version: written });
  }
  const result = schema.safeParse(getNodeValue(tree));
  if (result.success) return result.data;
  const issue = firstIssue(result.error);
  const unknown = issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  const path = [...issue?.path ?? [], ...unknown].filter((key) => typeof key !== "symbol");
  const node = findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1));
  return refuse(node?.offset ?? 0, explainIssue(result.error));
}

/** A file's text with its byte-order mark, or undefined if there is no file. Throws unless it is UTF-8. */
export function readJsonText(file: string): string | undefined {
  const info = ifPresent(file, Deno.statSync);
  // Reading a named pipe would never end.
  if (info && !info.isFile) throw failure("file-access", { file, detail: "it is not a regular file" });
  const bytes = ifPresent(file, Deno.readFileSync);
  if (!bytes) return undefined;
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (isUtf8(bytes)) return text;
  const line = text.slice(0, text.indexOf("\uFFFD")).split("\n").length;
  throw failure("file-syntax", { file, line, detail: "the text is not UTF-8" });
}

/** Gives undefined if the file does not exist. */
export function readJsonFile<Value>(file: string, format: JsonFormat<Value>): Value | undefined {
  const text = readJsonText(file);
  return text === undefined ? undefined : parseJson(text.replace(/^\uFEFF/, ""), file, format);
}

/** Replaces a file of the data folder, which only its owner may read. */
export function writeJsonFile(file: string, value: unknown): Promise<void> {
  return replaceFile(file, `${JSON.stringify(value, null, 2)}\n`, 0o600);
}
