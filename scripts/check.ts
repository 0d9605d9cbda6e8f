// `deno task check`: the formatter and the linter on all code, then the types and the import layers of the source.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod/mini";
import { ROOT } from "./build.ts";
import { type Graph, layerFaults, SOURCE_FOLDERS } from "./layers.ts";
import { runTool } from "./run_tool.ts";

const Resolved = z.optional(z.object({ specifier: z.optional(z.string()) }));
const Info = z.object({
  modules: z.array(z.object({
    specifier: z.string(),
    dependencies: z.optional(z.array(z.object({ code: Resolved, type: Resolved }))),
  })),
});

function sourceFiles(folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.tsx?$/.test(name) && !/(_test|\btest_\w+)\.ts$/.test(name))
      .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
  );
}

/** Deno's own view of the imports, the lazy ones and those of types included. */
async function importGraph(files: readonly string[]): Promise<Graph> {
  const entry = join(ROOT, ".tmp", "sources.ts");
  await Deno.mkdir(join(ROOT, ".tmp"), { recursive: true });
  await Deno.writeTextFile(entry, files.map((file) => `import "../${file}";\n`).join(""));
  const info = Info.parse(JSON.parse(await runTool(Deno.execPath(), ["info", "--json", entry], ROOT)));
  const relative = (specifier: string): string => specifier.replace(`${pathToFileURL(ROOT).href}/`, "");
  const modules = info.modules.map(({ specifier, dependencies = [] }) => ({
    file: relative(specifier),
    targets: dependencies.flatMap(({ code, type }) => code?.specifier ?? type?.specifier ?? []).map(relative),
  })).filter(({ file }) => files.includes(file));
  if (modules.length !== files.length) throw new Error(`Deno found ${modules.length} of ${files.length} source files.`);
  return new Map(modules.map(({ file, targets }) => {
    // These start a program without an import, so each counts as one.
    const globals = Deno.readTextFileSync(join(ROOT, file)).match(/\bDeno\.(Command|spawn\w*|dlopen)\b/g) ?? [];
    return [file, [...targets, ...globals.length > 0 ? ["node:child_process"] : []]];
  }));
}

let passed = true;
for (
  const args of [["fmt", "--check"], ["lint"], ["check", "--quiet", ...sourceFiles([...SOURCE_FOLDERS, "scripts"])]]
) {
  passed = (await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status).success && passed;
}
const faults = layerFaults(await importGraph(sourceFiles(SOURCE_FOLDERS)));
console.log(faults.join("\n") || "The imports keep to their layers.");
Deno.exit(passed && faults.length === 0 ? 0 : 1);
