import { delimiter, join } from "node:path";
import which from "which";
import type { Lane } from "../support/lane.ts";
import { TOOL_CACHE } from "../support/tool_cache.ts";

const path = [Deno.env.get("PATH"), join(TOOL_CACHE, "powershell/bin")].join(delimiter);
export const PWSH = await which("pwsh", { path, nothrow: true });

export const lane: Lane = {
  missing: () => PWSH ? undefined : "PowerShell 7 is missing. Install it, as .ci/install_powershell does.",
};
