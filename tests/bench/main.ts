// `deno task bench [NAME]...` runs every benchmark, or those named. Each file exports `measure()`, which yields rows.
import { ensureBuilt } from "../../scripts/build.ts";
import type { Row } from "./figures.ts";

const BENCHMARKS = [
  "hand_off",
  "tools",
  "store",
  "search",
  "commands",
  "footprint",
  "terminal",
  "workbench",
  "assistant",
  "simulation",
  "page",
  "real_clis",
];

await ensureBuilt();
for (const name of Deno.args.length > 0 ? Deno.args : BENCHMARKS) {
  if (!BENCHMARKS.includes(name)) throw new Error(`"${name}" is not one of: ${BENCHMARKS.join(", ")}.`);
  const { measure }: { measure(): AsyncIterable<Row> } = await import(`./${name}.ts`);
  for await (const { work, measured, baseline, target } of measure()) {
    console.log(`${work}\n  measured  ${measured}`);
    if (baseline) console.log(`  baseline  ${baseline}`);
    if (target) console.log(`  target    ${target}`);
  }
}
Deno.exit();
