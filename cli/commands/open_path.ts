import { resolve } from "node:path";
import { ifPresent } from "../../backend/os/file_failure.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { Shown } from "../../core/protocol/workspace.ts";
import { readArguments } from "../arguments.ts";
import { Session } from "../session.ts";

/** A file whose name really ends in a colon and a number is taken as it is. */
function shownBy(typed: string): Shown {
  const [, file, line] = /^(.+?):(\d{1,9})(?:[:-]\d+)?$/.exec(typed) ?? [];
  const readings = [...file ? [{ path: resolve(file), line: Number(line) }] : [], { path: resolve(typed) }];
  const shown = (Deno.build.os === "windows" ? readings : readings.toReversed())
    .find(({ path }) => ifPresent(path, Deno.statSync));
  if (!shown) throw failure("path-missing", { path: resolve(typed) });
  return shown;
}

export async function run(args: string[]): Promise<void> {
  const { words: [typed = ""], port } = readArguments(args, {}, "PATH");
  await new Session(port).call("workbench.show", shownBy(typed));
}
