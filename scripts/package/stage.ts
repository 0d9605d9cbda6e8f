import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { ensureBuilt, ROOT } from "../build.ts";
import { shrink } from "./shrink.ts";

/** Fills `folder` with what the executable holds besides the runtime and the shell, and returns its entry point. */
export async function stage(folder: string): Promise<string> {
  await ensureBuilt();
  rmSync(folder, { recursive: true, force: true });
  for (const part of ["dist", "resources/ui", "resources/icons/icon.png"]) {
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  }
  // The keyring's native library cannot be bundled. Windows seals with DPAPI instead.
  const { os, arch } = Deno.build;
  if (os !== "windows") {
    const keyring = createRequire(import.meta.url).resolve("@napi-rs/keyring");
    const native = `@napi-rs/keyring-${os}-${arch === "aarch64" ? "arm64" : "x64"}${os === "linux" ? "-gnu" : ""}`;
    for (const name of ["@napi-rs/keyring", native]) {
      const source = dirname(createRequire(keyring).resolve(`${name}/package.json`));
      cpSync(source, join(folder, "node_modules", name), { recursive: true });
    }
  }
  const entry = join(folder, "dist/pullcept.js");
  shrink(entry);
  return entry;
}
