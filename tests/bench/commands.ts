import { equal } from "node:assert/strict";
import { join } from "node:path";
import { RUN } from "../../backend/os/self.ts";
import { App } from "../support/app.ts";
import { writeTopic } from "../support/big_folder.ts";
import { usageOf } from "../support/processes.ts";
import { ms, percentile, type Row } from "./figures.ts";

/** The least that any of these commands does: it reads each line as JSON, and writes it again. */
const BARE_COPY = `let rest = "";
  for await (const text of (await Deno.open(Deno.args[0])).readable.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\\n");
    rest = lines.pop();
    const copy = new TextEncoder().encode(lines.map((line) => JSON.stringify(JSON.parse(line)) + "\\n").join(""));
    for (let sent = 0; sent < copy.length;) sent += await Deno.stdout.write(copy.subarray(sent));
  }`;

/** The median time of a process whose output goes to `file`, and on Linux the peak of its memory. */
async function cost(rounds: number, file: string, start: (round: number) => Deno.ChildProcess): Promise<string> {
  const times = [];
  let peak = 0;
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    const child = start(round);
    const watch = setInterval(() => Promise.try(() => peak = usageOf(child.pid).peakMegabytes).catch(() => {}), 5);
    const [{ code }, errors] = await Promise.all([
      child.status,
      new Response(child.stderr).text(),
      Deno.writeFile(file, child.stdout),
    ]);
    times.push(performance.now() - began);
    clearInterval(watch);
    equal(code, 0, errors);
  }
  return `${ms(percentile(times, 0.5))}${peak > 0 ? `, ${Math.round(peak)} MB` : ""}`;
}

async function* commands(posts: number, rounds: number): AsyncIterable<Row> {
  await using app = await App.create();
  const count = `${posts.toLocaleString("en")} posts`;
  const [script, exported, foreign, output] = ["copy.js", "export.jsonl", "foreign.jsonl", "output"]
    .map((name) => join(app.root, name));
  const pullcept = (...args: string[]) => () => app.spawn(args);
  const bare = async (file: string) => {
    const options = { args: [...RUN, script, file], env: app.env, stdout: "piped", stderr: "piped" } as const;
    const copy = () => new Deno.Command(Deno.execPath(), options).spawn();
    return `bare Deno, copying the lines through JSON: ${await cost(rounds, output, copy)}`;
  };
  Deno.writeTextFileSync(script, BARE_COPY);
  const log = join(app.dataFolder, "logs", "big", `${writeTopic(app.dataFolder, "big", posts)}.jsonl`);
  await app.cli(["room", "list"]);

  const baseline = await bare(log);
  const lines = await cost(rounds, exported, pullcept("room", "export", "big", "--format", "jsonl"));
  const markdown = await cost(rounds, output, pullcept("room", "export", "big"));
  yield { work: `\`room export\` of ${count}`, measured: `${lines}; as Markdown, ${markdown}`, baseline };

  const building = await cost(1, output, pullcept("search", "failed", "会議"));
  const built = await cost(rounds, output, pullcept("search", "failed", "会議"));
  yield {
    work: `\`search\` in ${count}`,
    measured: `${built}; the first, which builds the index, ${building}`,
    baseline,
  };

  const records = Deno.readTextFileSync(log).trimEnd().split("\n").values().map((line) => JSON.parse(line));
  const room = records.map(({ at, from, text }) => `${JSON.stringify({ at: Date.parse(at), from, text })}\n`);
  Deno.writeTextFileSync(foreign, room.toArray().join(""));
  for (const [source, file] of [["an export", exported], ["a room of MulmoTerminal", foreign]]) {
    const into = (round: number) => app.spawn(["import", file], { env: { PULLCEPT_HOME: `${file}.${round}` } });
    const first = await cost(rounds, output, into);
    equal(Deno.readTextFileSync(output).match(/(\d+) posts/)?.[1], String(posts));
    yield {
      work: `\`import\` of ${source} with ${count}`,
      measured: `${first}; again, which adds nothing, ${await cost(rounds, output, into)}`,
      baseline: await bare(file),
    };
  }
}

/** No backend runs, so each process does all of the work. */
export async function* measure(): AsyncIterable<Row> {
  yield* commands(100, 11);
  yield* commands(100_000, 1);
  yield* commands(1_000_000, 1);
}
