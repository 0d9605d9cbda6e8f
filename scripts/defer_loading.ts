import { dirname, join } from "node:path";
import { runTool } from "./run_tool.ts";

interface ModuleGraph {
  modules: { dependencies?: { specifier: string; isDynamic?: boolean }[] }[];
}

/**
 * Undoes two things that would double every command's time to start: Deno reads each chunk that a literal `import()`
 * names, whether or not it runs, and the bundler loads `node:module` for a `require` that few commands use. The bundler
 * has no option for either, so its output is rewritten. Rejects if Deno would load those all the same.
 */
export async function deferLoading(entry: string): Promise<void> {
  const folder = dirname(entry);
  for (const { name } of Deno.readDirSync(folder)) {
    const text = Deno.readTextFileSync(join(folder, name))
      .replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))")
      .replace(
        /^import \{ createRequire as (\w+) \} from "node:module";\nvar __require = \1\(import\.meta\.url\);/m,
        'var __require = (id) => process.getBuiltinModule("module").createRequire(import.meta.url)(id);',
      );
    Deno.writeTextFileSync(join(folder, name), text);
  }

  const graph: ModuleGraph = JSON.parse(await runTool(Deno.execPath(), ["info", "--json", "--no-config", entry]));
  const early = graph.modules.flatMap(({ dependencies = [] }) => dependencies)
    .find(({ specifier, isDynamic }) => isDynamic || specifier === "node:module");
  if (early) {
    throw new Error(
      `Every command would load ${early.specifier}. Fit scripts/defer_loading.ts to the bundler's output.`,
    );
  }
}
