import type { Platform } from "../platform.ts";
import { Programs } from "../programs.ts";
import { startChild } from "./child.ts";
import { startPty } from "./conpty.ts";
import { dpapiSealer } from "./dpapi.ts";
import { mergeEnvironment } from "./environment.ts";
import { findCommand } from "./find_command.ts";
import { invocationOf } from "./invocation.ts";
import { type Kernel, openKernel } from "./kernel.ts";

export function windowsPlatform(): Platform {
  let kernel: Kernel | undefined;
  const opened = (): Kernel => kernel ??= openKernel();
  const programs = new Programs();

  return {
    sealer: dpapiSealer,
    // Windows has no login profile: every process is started with the user's variables.
    userEnvironment: () => Promise.resolve(Deno.env.toObject()),
    mergeEnvironment,
    findCommand,
    spawn: (options) => programs.start(options, async () => startPty(opened(), await invocationOf(options), options)),
    spawnChild: (launch) => programs.start(launch, async () => startChild(opened(), await invocationOf(launch))),
    async [Symbol.asyncDispose](): Promise<void> {
      await programs[Symbol.asyncDispose]();
      kernel?.[Symbol.dispose]();
      kernel = undefined;
    },
  };
}
