import { existsSync } from "node:fs";
import type { Lane } from "../support/lane.ts";
import { TOOL_CACHE } from "../support/tool_cache.ts";

const UNIT_FOLDERS = ["core", "backend", "mcp", "cli", "app"];

function missing(): string | undefined {
  const parts = [`${TOOL_CACHE}/wine/.complete`, `${TOOL_CACHE}/deno-windows-${Deno.version.deno}/deno.exe`];
  if (Deno.uid() === 0 && parts.every((part) => existsSync(part))) return undefined;
  return "It needs Wine and root. As root on Debian, run .ci/install_wine first.";
}

/** On Windows these tests run as they are. On Linux they run under Wine, and so do the unit tests. */
export const lane: Lane = Deno.build.os === "windows" ? {} : {
  systems: ["linux"],
  missing,
  command: ([_deno, ...args]) => ["tests/wine/run_in_wine", ...args, ...UNIT_FOLDERS],
};
