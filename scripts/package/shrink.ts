import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { minifySync } from "vite";

// Compressing stays off, as it is the step that could change what the code does. Stack traces keep their names.
const SHORTEN = {
  module: true,
  compress: false,
  mangle: { keepNames: true },
  codegen: { legalComments: "eof" },
} as const;

/** Shortens a bundle's files, and removes the chunks that the bundler wrote for code which it then left out. */
export function shrink(entry: string): void {
  const folder = dirname(entry);
  const files = new Map(readdirSync(folder).map((name) => [name, Deno.readTextFileSync(join(folder, name))]));
  for (const [name, text] of files) {
    if (name !== basename(entry) && !files.values().some((other) => other.includes(`"./${name}"`))) {
      Deno.removeSync(join(folder, name));
      continue;
    }
    const { code, errors: [error] } = minifySync(name, text, SHORTEN);
    if (error) throw new Error(`${name} could not be shortened: ${error.message}`);
    Deno.writeTextFileSync(join(folder, name), code);
  }
}
