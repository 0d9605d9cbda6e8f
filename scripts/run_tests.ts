// `deno task test [LANE]...` runs every lane, or those named. `unit` is the tests that sit beside their source.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Lane } from "../tests/support/lane.ts";
import { ensureBuilt, ROOT } from "./build.ts";

const UNIT_FOLDERS = ["core", "backend", "mcp", "cli", "app", "scripts"];
const LANES = ["unit", "e2e", "shells", "faults", "browser", "agents", "install", "wine"];

/** A lane that hangs is ended, and has failed. */
const LANE_MINUTES = Deno.env.has("PULLCEPT_FULL_SIZE") ? 60 : 20;

interface Tally {
  passed: number;
  failed: number;
  skipped: string[];
}

async function runLane(name: string, tally: Tally): Promise<void> {
  const file = join(ROOT, "tests", name, "lane.ts");
  const lane: Lane = existsSync(file) ? (await import(pathToFileURL(file).href)).lane : {};
  if (lane.systems && !lane.systems.includes(Deno.build.os)) return;
  const missing = await lane.missing?.();
  if (missing) return void tally.skipped.push(`Skipped the ${name} lane: ${missing}`);

  console.log(`\n== ${name}`);
  const report = `.tmp/${name}.xml`;
  await Deno.remove(join(ROOT, report)).catch(() => {});
  const folders = name === "unit" ? UNIT_FOLDERS : [`tests/${name}`];
  const test = [Deno.execPath(), "test", "-A", "--no-check", `--junit-path=${report}`, ...folders];
  const [program = "", ...args] = await lane.command?.(test) ?? test;
  const options = { args, cwd: ROOT, env: { PULLCEPT_BUILT: "1" }, signal: AbortSignal.timeout(LANE_MINUTES * 60_000) };
  const { success } = await new Deno.Command(program, options).spawn().status;

  const cases = (await Deno.readTextFile(join(ROOT, report)).catch(() => "")).split("<testcase ").slice(1);
  const ran = cases.filter((text) => !text.includes("<skipped"));
  const failed = ran.filter((text) => /<(failure|error)/.test(text)).length;
  tally.passed += ran.length - failed;
  // A lane that crashed, or found no test, has failed even where no test says so.
  tally.failed += success && ran.length > 0 ? failed : Math.max(failed, 1);
}

const unknown = Deno.args.find((name) => !LANES.includes(name));
if (unknown !== undefined) {
  console.error(`"${unknown}" is not a lane. The lanes are: ${LANES.join(", ")}.`);
  Deno.exit(2);
}
await ensureBuilt();
const tally: Tally = { passed: 0, failed: 0, skipped: [] };
for (const name of Deno.args.length > 0 ? Deno.args : LANES) await runLane(name, tally);
if (Deno.env.get("CI")) tally.failed += tally.skipped.length;
console.log(["", ...tally.skipped, `${tally.passed} passed, ${tally.failed} failed`].join("\n"));
Deno.exit(tally.failed > 0 ? 1 : 0);
