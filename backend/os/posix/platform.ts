import { resolve } from "node:path";
import { messageOf } from "../../../core/protocol/failure.ts";
import type { Platform } from "../platform.ts";
import { Programs } from "../programs.ts";
import type { Launch } from "../pty.ts";
import { spawnChild } from "./child.ts";
import { systemKeyring } from "./keyring.ts";
import { LoginEnvironment } from "./login_environment.ts";
import { PtyGroup } from "./pty_group.ts";
import { posixSealer } from "./sealer.ts";

/** Linux and macOS. */
export function posixPlatform(dataFolder: string): Platform {
  const ptys = new PtyGroup();
  const programs = new Programs(explain);
  let login: LoginEnvironment | undefined;

  return {
    sealer: posixSealer(dataFolder, systemKeyring),
    spawn: (options) => programs.start(options, () => ptys.spawn(options)),
    spawnChild: (launch) => programs.start(launch, () => spawnChild(launch)),
    userEnvironment: () => (login ??= new LoginEnvironment(Deno.env.toObject())).get(),
    mergeEnvironment: (...layers) => Object.assign({}, ...layers),

    async findCommand(command, { cwd, env }): Promise<string | undefined> {
      const { default: which } = await import("which");
      const path = (env.PATH ?? "/usr/bin:/bin").split(":").map((folder) => resolve(cwd, folder)).join(":");
      return await which(command.includes("/") ? resolve(cwd, command) : command, { path, nothrow: true }) ?? undefined;
    },

    async [Symbol.asyncDispose](): Promise<void> {
      await Promise.all([programs[Symbol.asyncDispose](), login?.[Symbol.asyncDispose]()]);
    },
  };
}

/** The system says "No such file or directory" for three different causes. */
async function explain(error: unknown, { program, cwd }: Launch): Promise<string> {
  const [folder, file] = await Promise.all([cwd, program].map((path) => Deno.stat(path).catch(() => undefined)));
  if (!folder?.isDirectory) return `${cwd} is not a folder`;
  const detail = messageOf(error);
  return file && /no such file|not found/i.test(detail) ? "the interpreter that it names is not installed" : detail;
}
