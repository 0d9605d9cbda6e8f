// From a post to the model's request, for each real CLI: through the app, and typed straight into the bare CLI.
import { fileURLToPath } from "node:url";
import { openPlatform } from "../../backend/os/open_platform.ts";
import { Terminals } from "../../backend/terminal/terminals.ts";
import { newId } from "../../core/id.ts";
import { labelled } from "../../core/rules/label.ts";
import { type Cli, clis, writeFiles } from "../agents/clis.ts";
import { missingClis, offline } from "../agents/lane.ts";
import { MockModel } from "../agents/mock_model.ts";
import { RealAgent } from "../agents/real_agent.ts";
import { App } from "../support/app.ts";
import { until } from "../support/until.ts";
import { percentile, type Row, spread } from "./figures.ts";

/** Long posts get fewer runs, as each stays in the conversation and slows the next. */
const SIZES = [
  { lines: 1, warmUp: 3, runs: 21 },
  { lines: 200, warmUp: 1, runs: 15 },
  { lines: 2000, warmUp: 1, runs: 15 },
];
/** Before each post, so that neither CLI is still busy with the last. */
const REST_MS = 500;
/** Gemini takes an earlier Enter for a new line. */
const GEMINI_ENTER_MS = 45;

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The CLI with no hook and no MCP server, on a terminal of this process. Returns what times one prompt. */
async function startBare(cli: Cli, app: App) {
  const model = app.resources.use(new MockModel());
  const { home, workspace } = app;
  const { files, env } = cli.setUp({ home, workspace, modelUrl: model.url, trusted: true });
  writeFiles(home, files);
  const terminal = await new Terminals(app.resources.use(openPlatform(app.dataFolder)), () => 1000).open({
    program: cli.command,
    // Embedded, as Codex runs in a seat. Its shared server would also outlive the benchmark.
    args: cli === clis.codex ? [...cli.args, "--no-daemon"] : cli.args,
    cwd: workspace,
    env: { ...app.env, ...env, TERM: "xterm-256color", COLORTERM: "truecolor" },
  });
  const { screen } = terminal;
  await until(`${cli.name} shows its box`, () => screen.text().includes("for shortcuts"), 90_000);

  return async (text: string): Promise<number> => {
    const id = newId();
    const post = labelled({ id, at: new Date().toISOString(), role: "admin", from: "Person", to: [], text });
    const answer = `Answered ${id.slice(-12)}.`;
    model.reply = () => ({ text: answer });
    const start = performance.now();
    terminal.write(`\x1b[200~${post} \x1b[201~${cli === clis.gemini ? "" : "\r"}`);
    if (cli === clis.gemini) {
      const shown = Promise.withResolvers<void>();
      const inBox = text.includes("\n") ? "[Pasted Text" : text;
      const watching = screen.onChange(() => screen.text().includes(inBox) && shown.resolve());
      await shown.promise;
      watching.dispose();
      await sleep(GEMINI_ENTER_MS);
      terminal.write("\r");
    }
    const asked = () => model.requests.find(({ prompt }) => prompt.includes(id));
    // On a busy machine the Enter can still come too early. The median leaves such a run out.
    await until("the model is asked", asked, 5000).catch(() => terminal.write("\r"));
    const { at } = await until(`${cli.name} asks the model`, asked);
    // What is left of this turn would take the processor from the next measurement.
    await until(`${cli.name} shows the answer`, () => screen.text().includes(answer));
    return at - start;
  };
}

async function* compare(cli: Cli): AsyncIterable<Row> {
  await using app = await App.start();
  await using bare = await App.create();
  const typeDirectly = await startBare(cli, bare);
  const agent = await RealAgent.add(app, cli);
  agent.usually = () => ({ text: "Nothing to add." });
  await agent.start();

  for (const { lines, warmUp, runs } of SIZES) {
    const [ours, direct] = [[], []];
    for (let run = 0; run < warmUp + runs; run++) {
      const text = Array.from({ length: lines }, (_, line) => `line ${line} of post ${run}.`).join("\n");
      await agent.is({ hold: null });
      await sleep(REST_MS);
      const start = performance.now();
      ours.push((await agent.receives(await app.post(text))).at - start);
      await agent.is({ hold: null });
      await sleep(REST_MS);
      direct.push(await typeDirectly(text));
    }
    for (const samples of [ours, direct]) samples.splice(0, warmUp);
    // Each post slows the next, so a post is held against the same one in the bare CLI.
    const gaps = ours.map((time, run) => time - direct[run]);
    const [low, gap, high] = [0.25, 0.5, 0.75].map((share) => `${percentile(gaps, share).toFixed(0)} ms`);
    yield {
      work: `${cli.name}: from a post of ${lines === 1 ? "one line" : `${lines} lines`} to the model's request`,
      measured: `${spread(ours)}; over the baseline by a median of ${gap}, the middle half from ${low} to ${high}`,
      baseline: `${spread(direct)}, typed straight into the CLI, with no hook and no MCP server`,
      target: "at most 25 ms above the baseline",
    };
  }
}

/** The CLIs must not reach the network, so the measuring is done by this file as a process of its own. */
export async function* measure(): AsyncIterable<Row> {
  const missing = missingClis();
  if (missing) return yield { work: "The real CLIs", measured: `not run. ${missing}` };
  const [program, ...args] = offline([Deno.execPath(), "run", "-A", fileURLToPath(import.meta.url)]);
  const { success, stdout } = await new Deno.Command(program, { args, stderr: "inherit" }).output();
  if (!success) throw new Error("The benchmark of the real CLIs failed.");
  yield* JSON.parse(new TextDecoder().decode(stdout));
}

if (import.meta.main) {
  const rows = [];
  for (const cli of Object.values(clis)) rows.push(...await Array.fromAsync(compare(cli)));
  console.log(JSON.stringify(rows));
  Deno.exit();
}
