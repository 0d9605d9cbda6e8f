import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deferLoading } from "./defer_loading.ts";
import { runTool } from "./run_tool.ts";

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

/** The entry of the bundle that ships. Its chunks lie beside it. */
export const BUNDLE = join(ROOT, "dist", "pullcept.js");

// Our own code is not minified: the minifier inlines an `await using` variable that is used once, and so never disposes it.
const BUNDLER = ["bundle", "--quiet", "--code-splitting", "--outdir", "dist"];

const PARTS = {
  command: {
    sources: ["cli", "mcp", "backend", "core", "scripts", "deno.json", "neutralino.config.json"],
    steps: [
      [...BUNDLER, "--minify", "backend/assistant/providers/ai_sdk.js"],
      [...BUNDLER, "cli/pullcept.ts"],
    ],
    output: BUNDLE,
  },
  ui: {
    sources: ["app", "core", "deno.json"],
    steps: [["run", "-A", "--quiet", "vite", "build", "--config", "app/vite.config.ts", "--logLevel", "error"]],
    output: join(ROOT, "resources", "ui", "index.html"),
  },
};

type Part = keyof typeof PARTS;

/** The size and time of every file under a path, so that any edit, addition or removal changes it. */
function fingerprint(path: string): string {
  const info = Deno.statSync(path);
  if (!info.isDirectory) return `${path} ${info.size} ${info.mtime?.getTime()}\n`;
  const names = Array.from(Deno.readDirSync(path), ({ name }) => name).filter((name) => !name.endsWith("_test.ts"));
  return names.sort().map((name) => fingerprint(join(path, name))).join("");
}

async function build(part: Part): Promise<void> {
  const { sources, steps, output } = PARTS[part];
  const stampFile = join(ROOT, ".tmp", `${part}.stamp`);
  const wanted = sources.map((source) => fingerprint(join(ROOT, source))).join("");
  const isBuilt = (): Promise<boolean> =>
    Deno.stat(output).then(() => Deno.readTextFile(stampFile)).then((stamp) => stamp === wanted, () => false);
  if (await isBuilt()) return;

  // Several commands may be started at once on a fresh clone.
  Deno.mkdirSync(dirname(stampFile), { recursive: true });
  using lock = Deno.openSync(`${stampFile}.lock`, { write: true, create: true });
  await lock.lock(true);
  if (await isBuilt()) return;
  await rm(dirname(output), { recursive: true, force: true });
  for (const args of steps) await runTool(Deno.execPath(), args, ROOT);
  if (part === "command") await deferLoading(output);
  Deno.writeTextFileSync(stampFile, wanted);
}

/** Builds the command and the UI, or only the parts named, where their sources have changed. It prints nothing. */
export async function ensureBuilt(...parts: Part[]): Promise<void> {
  await Promise.all((parts.length > 0 ? parts : ["command", "ui"] as const).map(build));
}

if (import.meta.main) await ensureBuilt();
