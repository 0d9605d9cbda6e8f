import { join } from "node:path";
import * as z from "zod/mini";
import { failure } from "../../../core/protocol/failure.ts";
import { ifPresent } from "../../os/file_failure.ts";
import { parseJson, readJsonText } from "../../store/json_file.ts";
import { isWithin } from "../../workspace/scope.ts";
import { isEmpty, withoutMark } from "./members.ts";

export interface Place {
  /** The real path, which is the same for every name that the file has. */
  file: string;
  /** What does not exist yet on the way to it, outermost first. The file itself is the last. */
  missing: string[];
}

/** Finds where a file of a workspace really is. Throws `registration-link` if that is outside, or cannot be told. */
export function locate(workspace: string, relativeFile: string): Place {
  const root = ifPresent(workspace, Deno.realPathSync);
  if (root === undefined) throw failure("folder-missing", { path: workspace });
  const missing: string[] = [];
  let file = root;
  for (const name of relativeFile.split(/[\\/]/)) {
    const path = join(file, name);
    const present = ifPresent(path, Deno.lstatSync);
    const real = present ? ifPresent(path, Deno.realPathSync) : path;
    if (real === undefined || !isWithin(root, real)) throw failure("registration-link", { path });
    if (!present) missing.push(path);
    file = real;
  }
  return { file, missing };
}

/** The text of a JSON file, byte-order mark included, or undefined if there is none. Throws unless it parses. */
export function readEditableJson(file: string): string | undefined {
  const text = readJsonText(file);
  if (text !== undefined && !isEmpty(text)) parseJson(withoutMark(text), file, { schema: z.unknown() });
  return text;
}
