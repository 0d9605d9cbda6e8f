import { join } from "node:path";
import { DENO_FLAGS } from "../../backend/os/self.ts";
import { messageOf } from "../../core/protocol/failure.ts";
import { ROOT } from "../build.ts";
import { runTool } from "../run_tool.ts";

/** Compiles `entry`, with every file in `folder`, for this machine. */
export async function compile(folder: string, entry: string, output: string): Promise<void> {
  const icon = Deno.build.os === "windows" ? ["--icon", join(ROOT, "resources/icons/icon.ico")] : [];
  const flags = [...DENO_FLAGS, "--no-check", "--node-modules-dir=none", ...icon, "--include=."];
  try {
    await runTool(Deno.execPath(), ["compile", ...flags, "-o", output, entry], folder);
  } catch (error) {
    if (!messageOf(error).includes("denort")) throw error;
    throw new Error(
      `Deno's runtime for executables (denort ${Deno.version.deno}) could not be downloaded from dl.deno.land; ` +
        "DENORT_BIN can name a copy.",
    );
  }
}
