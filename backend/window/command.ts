import { join } from "node:path";
import type { Output } from "../../core/protocol/calls.ts";
import { failure } from "../../core/protocol/failure.ts";
import { quoted } from "../../core/rules/quoted.ts";
import { fileFailure, ifPresent } from "../os/file_failure.ts";
import { homeFolder } from "../os/folders.ts";
import type { Platform } from "../os/platform.ts";
import { selfCommand } from "../os/self.ts";

const SCRIPT_START = "#!/bin/sh\n# Written by Pullcept's settings.\n";

async function writeScript(path: string): Promise<void> {
  const { program, args } = selfCommand();
  if (path === program) return;
  const present = ifPresent(path, Deno.readTextFileSync);
  if (present !== undefined && !present.startsWith(SCRIPT_START)) throw failure("command-taken", { path });
  const words = [program, ...args].map((word) => quoted(word, "posix"));
  await Deno.writeTextFile(path, `${SCRIPT_START}exec ${words.join(" ")} "$@"\n`, { mode: 0o755 });
}

/** A copy and not a batch file, through which cmd.exe would act on a `&` or `%` in a post. */
async function copyExecutable(path: string): Promise<void> {
  if (!Deno.build.standalone) throw failure("command-needs-npm", {});
  if (path !== Deno.execPath()) await Deno.copyFile(Deno.execPath(), path);
}

/** Puts the command in the user's own folder for commands, which needs no elevation and no change to a profile. */
export async function installCommand(platform: Platform): Promise<Output<"command.install">> {
  const windows = Deno.build.os === "windows";
  const folder = join(homeFolder(), windows ? "AppData/Local/Microsoft/WindowsApps" : ".local/bin");
  const path = join(folder, windows ? "pullcept.exe" : "pullcept");
  try {
    await Deno.mkdir(folder, { recursive: true });
    await (windows ? copyExecutable(path) : writeScript(path));
  } catch (error) {
    throw fileFailure(path, error);
  }
  const found = await platform.findCommand("pullcept", { cwd: folder, env: await platform.userEnvironment() });
  return { path, folder, state: found ? "ready" : "add-folder" };
}
