#!/usr/bin/env node
// The npm package's command. Node only finds Deno, which runs the bundle.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

function findDeno() {
  try {
    // This works where install scripts are turned off, and spares the second Node process of that package's command.
    return createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
  } catch (error) {
    console.error(`Pullcept could not find Deno: ${error.message.split("\n")[0]}`);
    console.error('Install it again with "--include=optional".');
    process.exit(1);
  }
}

const bundle = fileURLToPath(new URL("../dist/pullcept.js", import.meta.url));
const flags = readFileSync(new URL("../backend/os/deno_flags.txt", import.meta.url), "utf8").trim().split(" ");
const args = ["run", ...flags, bundle, ...process.argv.slice(2)];
const deno = spawn(findDeno(), args, { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  // On Windows the console tells both processes, and passing it on would end Deno before it has tidied up.
  process.on(signal, () => process.platform === "win32" || deno.kill(signal));
}
deno.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
