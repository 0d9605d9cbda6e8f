import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { RUN } from "../../backend/os/self.ts";
import { BUNDLE, ROOT } from "../../scripts/build.ts";
import { App } from "../support/app.ts";
import { processesOf, usageOf } from "../support/processes.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { ms, percentile, type Row } from "./figures.ts";

/** Long enough for V8 to give back what starting up took. */
const SETTLE_MS = 12_000;
const IDLE_SECONDS = 20;

const EMPTY_SERVER = `import { McpServer } from "@modelcontextprotocol/server";
  import { serveStdio } from "@modelcontextprotocol/server/stdio";
  serveStdio(() => new McpServer({ name: "empty", version: "1" }));`;

const megabytes = (pid: number) => `${Math.round(usageOf(pid).megabytes)} MB`;

function deno(args: string[], env: Record<string, string>) {
  const options = { args: [...RUN, ...args], env, stdin: "piped", stdout: "piped" } as const;
  return new Deno.Command(Deno.execPath(), options).spawn();
}

/** For each program, taken in turn: the time until so many of it have answered `initialize`, and the memory of each. */
async function mcpServers(count: number, programs: string[][], env: Record<string, string>): Promise<string[]> {
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
  const hello = new TextEncoder().encode(
    `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`,
  );
  const samples = programs.map((args) => ({ args, times: [], sizes: [] }));
  for (let round = 0; round < 31; round++) {
    for (const { args, times, sizes } of samples) {
      const began = performance.now();
      const servers = Array.from({ length: count }, () => deno(args, env));
      await Promise.all(servers.map(async ({ stdin, stdout }) => {
        await stdin.getWriter().write(hello);
        await stdout.getReader().read();
      }));
      times.push(performance.now() - began);
      sizes.push(...servers.map(({ pid }) => usageOf(pid).megabytes));
      await Promise.all(servers.map((server) => (server.kill(), server.status)));
    }
  }
  return samples.map(({ times, sizes }) => `${ms(percentile(times, 0.5))}, ${Math.round(percentile(sizes, 0.5))} MB`);
}

export async function* measure(): AsyncIterable<Row> {
  if (Deno.build.os !== "linux") return;
  await using app = await App.start();
  await app.stop();
  await app.serve();
  Deno.writeTextFileSync(join(app.root, "idle.js"), "setInterval(() => {}, 1e6)");
  const bare = app.resources.use(deno([join(app.root, "idle.js")], app.env));
  const { pid } = app.backend;
  await sleep(SETTLE_MS);
  const baseline = `bare Deno: ${megabytes(bare.pid)}`;
  yield { work: "backend memory (resident) when idle", measured: megabytes(pid), baseline, target: "70 MB" };

  const agents = [];
  for (const seats of [8, 64]) {
    while (agents.length < seats) {
      agents.push(await ScriptedAgent.seat(app, `a${agents.length}`, { onTurn: (_, agent) => agent.say("ok") }));
    }
    await app.post("hello");
    await sleep(SETTLE_MS);
    const before = usageOf(pid).cpuSeconds;
    await sleep(IDLE_SECONDS * 1000);
    const share = (usageOf(pid).cpuSeconds - before) / IDLE_SECONDS * 100;
    yield {
      work: `the same with ${seats} idle seats, and its CPU over ${IDLE_SECONDS} seconds`,
      measured: `${megabytes(pid)}, ${share.toFixed(2)}%`,
      baseline,
      target: "120 MB and 0.5% with 8",
    };
  }

  for (const { id } of agents.slice(2)) await app.call("seat.stop", { account: id, room: "main" });
  const theirs = [bare.pid, ...agents.map(({ process }) => process.pid)];
  const ours = processesOf(app.dataFolder).filter((pid) => !theirs.includes(pid));
  const total = ours.reduce((sum, pid) => sum + usageOf(pid).megabytes, 0);
  yield {
    work: "the backend and two seats' MCP servers, with shared pages counted in each",
    measured: `${Math.round(total)} MB`,
  };

  const [source, empty] = [join(ROOT, ".tmp", "empty_server.js"), join(app.root, "empty_server.js")];
  Deno.writeTextFileSync(source, EMPTY_SERVER);
  await new Deno.Command(Deno.execPath(), { args: ["bundle", "--quiet", "-o", empty, source], cwd: ROOT }).output();
  const env = { ...app.env, PULLCEPT_SEAT: agents[0].process.env.PULLCEPT_SEAT };
  for (const count of [1, 10]) {
    const [measured, bare] = await mcpServers(count, [[BUNDLE, "mcp"], [empty]], env);
    yield {
      work: count === 1 ? "MCP server: start and memory" : `the same, ${count} at once`,
      measured,
      baseline: `an empty SDK server: ${bare}`,
      target: "within 15% of the baseline",
    };
  }
}
