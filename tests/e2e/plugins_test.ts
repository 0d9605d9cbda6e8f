import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { describe } from "../../core/protocol/failure.ts";
import { joinWords } from "../../core/rules/words.ts";
import { ROOT } from "../../scripts/build.ts";
import { App } from "../support/app.ts";
import { postsIn, ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";

const TOKEN = "ghp_0123456789abcdefghijklmnopqrstuv";
const SERVER = ["run", "-A", "--no-config", fileURLToPath(new URL("fixtures/notice_server.ts", import.meta.url))];

const fileOf = (app: App) => join(app.dataFolder, "mcp-servers.json");
const logOf = async (app: App, name = "builds") => (await app.call("plugin.log", { name })).join("\n");
const logged = (app: App, pattern: RegExp, name?: string) =>
  until(`the log has ${pattern}`, async () => pattern.exec(await logOf(app, name)));

const becomes = (app: App, state: string, name = "builds") =>
  until(`${name} is ${state}`, async () => {
    const plugin = (await app.call("plugin.list", {})).plugins.find((plugin) => plugin.name === name);
    if (plugin?.state !== state) throw new Error(JSON.stringify(plugin));
    return plugin;
  });

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The process id of the fixture's nth start, once that takes orders. */
const ready = (app: App, start = 1) =>
  until(
    `start ${start} is ready`,
    async () => Number([...(await logOf(app)).matchAll(/ready (\d+)/g)][start - 1]?.[1]),
  );

function entryOf(app: App, ...args: string[]) {
  const orders = join(app.root, "orders");
  Deno.writeTextFileSync(orders, "", { append: true });
  return { command: Deno.execPath(), args: [...SERVER, ...args], env: { ORDERS: orders, TOKEN } };
}

function order(app: App, ...orders: unknown[][]) {
  const lines = orders.map((order) => `${JSON.stringify(order)}\n`);
  Deno.writeTextFileSync(join(app.root, "orders"), lines.join(""), { append: true });
}

async function startServer(app: App, fields = {}, ...args: string[]) {
  await app.call("plugin.paste", { text: JSON.stringify({ builds: { ...entryOf(app, ...args), ...fields } }) });
  await app.call("plugin.start", { name: "builds" });
}

Deno.test("the real server-everything starts, shows its log and stops", async () => {
  await using app = await App.start();
  const name = "everything";
  const script = Deno.realPathSync(join(ROOT, "node_modules/@modelcontextprotocol/server-everything/dist/index.js"));
  const options = joinWords(["run", "-A", "--no-config", "--no-lock", "--node-modules-dir=manual", script, "stdio"]);
  await app.call("plugin.save", {
    name: null,
    form: { name, command: Deno.execPath(), options, env: "", room: "main", to: [] },
  });
  await becomes(app, "stopped", name);
  await app.call("plugin.start", { name });
  await becomes(app, "running", name);
  await logged(app, /Starting default \(STDIO\) server/, name);
  await app.call("plugin.stop", { name });

  const states = () => app.events.flatMap((event) => event.type === "plugins" ? event.plugins[0].state : []);
  assert.deepEqual(states().filter((state, at, all) => state !== all[at - 1]), [
    "stopped",
    "starting",
    "running",
    "stopped",
  ]);
  const lines = await app.call("plugin.log", { name });
  assert.deepEqual(app.events.flatMap((event) => event.type === "plugin-log" ? event.lines : []), lines);
});

Deno.test("notices become posts in order, in the chosen room, and wake only the chosen account", async () => {
  await using app = await App.start();
  const [chosen, other] = [await ScriptedAgent.add(app, "Chosen"), await ScriptedAgent.add(app, "Other")];
  for (const agent of [chosen, other]) await agent.start({ room: "release" });
  await startServer(app, { room: "release", to: ["chosen"] });
  await ready(app);
  const texts = Array.from({ length: 30 }, (_, number) => `ビルド ${number} failed for @Other`);
  order(app, ...texts.map((text) => ["notice", text]));

  await until("all are delivered", () => postsIn(chosen.turns.join("\n")).length === texts.length);
  const { json } = await app.cli(["room", "show", "release", "--json"]);
  assert.deepEqual(
    json.map(({ role, from, to, text }) => [role, from, to, text]),
    texts.map((text) => ["mcp", "builds", ["Chosen"], text]),
  );
  assert.deepEqual(other.turns, []);
});

Deno.test("a notice that wakes the agent that caused it pauses the room at its budget", async () => {
  await using app = await App.start();
  await app.call("settings.set", { turnBudget: 3 });
  const agent = await ScriptedAgent.seat(app, "Pusher", { onTurn: () => order(app, ["notice", "pushed"]) });
  await startServer(app);
  await ready(app);

  const pausedAfter = async (turns: number) => {
    await agent.turn(turns);
    const posts = await until("the last notice is stored", async () => {
      const posts = (await app.posts()).filter(({ role }) => role === "mcp");
      return posts.length === turns && posts;
    });
    await until("the turn is over", async () => (await app.seat("Pusher"))?.state === "idle");
    assert.equal((await app.call("room.open", { room: "main" })).room.paused, "budget");
    assert.equal((await app.posts()).at(-1).id, posts.at(-1).id);
    assert.equal((await app.posts()).at(-1).deliveries[0].state, "waiting");
    assert.equal(agent.turns.length, turns);
  };
  await app.post("push it");
  await pausedAfter(1 + 3);
  await app.call("room.continue", { room: "main", turns: 2 });
  await pausedAfter(1 + 3 + 2);
});

Deno.test("a notice that cannot be posted shows in the log, and the next one still comes", async () => {
  await using app = await App.start();
  const gone = await ScriptedAgent.add(app, "Gone");
  await startServer(app, { to: [gone.id] });
  await ready(app);
  order(app, ["notice", " "], ["params", { content: 5 }], ["notice", "x".repeat(2_000_000)], ["notice", "fine"]);
  await until("the last is posted", async () => (await app.cli(["room", "show", "main"])).stdout.includes("fine"));
  assert.match(await logOf(app), /not posted\. The post is empty[^]*no text in "content"[^]*not posted\. .*1 MiB/);

  await app.call("account.remove", { account: gone.id });
  order(app, ["notice", "for nobody"]);
  await logged(app, /not posted\. None of the accounts.*\nfor nobody/);
  assert.equal((await app.cli(["room", "show", "main", "--json"])).json.length, 1);
});

Deno.test("a secret is in no file, log, post, form or event, however the server prints it", async () => {
  await using app = await App.start();
  await startServer(app);
  await ready(app);
  order(app, ["leak"]);
  await logged(app, /slowly \$\{TOKEN\}/);
  await logged(app, /coloured \$\{TOKEN\}\nerror: \{"token":"\$\{TOKEN\}"\}/);
  await until(
    "it is posted",
    () => app.events.some((event) => event.type === "post" && event.post.text === "posted ${TOKEN}"),
  );

  // An untouched mask keeps the value, and a new room needs no restart.
  const form = await app.call("plugin.form", { name: "builds" });
  assert.match(form.env, /^TOKEN=ghp_01234\.\.\.stuv$/m);
  await app.call("plugin.save", { name: "builds", form: { ...form, room: "other" } });
  await assert.rejects(
    app.call("plugin.save", { name: "builds", form: { ...form, env: `${form.env}"` } }),
    /edited mask/,
  );
  assert.equal((await logOf(app)).match(/Starting/g).length, 1);
  await app.call("plugin.save", { name: "builds", form: { ...form, options: `${form.options} refuses` } });
  const { problem } = await becomes(app, "restarting");
  assert.match(describe(problem), /did not answer as an MCP server.*bad token \$\{TOKEN\}/);

  await app.stop();
  const files = readdirSync(app.dataFolder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ parentPath, name }) => Deno.readTextFileSync(join(parentPath, name)));
  assert.ok(![...stored, JSON.stringify(app.events), app.output].join().includes(TOKEN));
});

Deno.test("a server that crashes restarts after a growing wait, until it is stopped", async () => {
  await using app = await App.start();
  await startServer(app);
  await ready(app);
  order(app, ["flood", 50_000], ["notice", "last words"], ["exit", 3]);
  await logged(app, /flood 49999\n.*exited with code 3.* again in 1 s/);
  assert.ok((await app.call("plugin.log", { name: "builds" })).length <= 1000);
  assert.match((await app.cli(["room", "show", "main"])).stdout, /last words/);
  await ready(app);
  order(app, ["exit", 4]);
  await logged(app, /exited with code 4.* again in 2 s/);
  await app.call("plugin.stop", { name: "builds" });
  assert.equal((await becomes(app, "stopped")).problem, null);
});

Deno.test("a server that is stopped first sees its input close, and is ended if it stays", async () => {
  await using app = await App.start();
  await startServer(app);
  const pid = await ready(app);
  await app.call("plugin.stop", { name: "builds" });
  assert.match(await logOf(app), /input closed\n\[pullcept\] Stopped/);
  assert.ok(!isRunning(pid));
});

Deno.test("a server ends with the backend, and starts with the next unless it was stopped", async () => {
  await using app = await App.start();
  await startServer(app);
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const pid = await ready(app);
    await app.stop(signal);
    await until("the server has ended", () => !isRunning(pid));
    await app.serve();
  }
  const pid = await ready(app);
  await app.call("plugin.stop", { name: "builds" });
  assert.ok(!isRunning(pid));
  await app.stop();
  await app.serve();
  await becomes(app, "stopped");
  assert.equal(await logOf(app), "");
});

Deno.test("a block saved into the file by hand runs and is sealed, and all else in the file stays", async () => {
  await using app = await App.create();
  const remote = { url: "https://example.com/mcp", headers: { Authorization: `Bearer ${TOKEN}` } };
  const mcpServers = {
    builds: { ...entryOf(app), autoApprove: ["日本"] },
    remote,
    lost: { command: "no-such-command" },
  };
  const text = JSON.stringify({ globalShortcut: "Ctrl+Space", mcpServers }, null, "\t");
  Deno.writeTextFileSync(fileOf(app), `\uFEFF// 私の\n\n${text}\n`.replaceAll("\n", "\r\n"));
  await app.serve();
  await becomes(app, "running");
  assert.match(describe((await becomes(app, "failed", "remote")).problem), /reached by a URL/);
  assert.match(describe((await becomes(app, "failed", "lost")).problem), /"no-such-command" was not found/);

  const pid = await ready(app);
  await app.call("plugin.save", {
    name: "builds",
    form: { ...await app.call("plugin.form", { name: "builds" }), name: "ci" },
  });
  assert.ok(!isRunning(pid));
  await becomes(app, "running", "ci");
  await app.call("plugin.remove", { name: "lost" });
  const saved = Deno.readTextFileSync(fileOf(app));
  assert.ok(saved.startsWith("// 私の\r\n") && !saved.includes(TOKEN) && !/[^\r]\n/.test(saved));
  const kept = JSON.parse(saved.slice(saved.indexOf("{")));
  assert.deepEqual([kept.globalShortcut, Object.keys(kept.mcpServers), kept.mcpServers.ci.autoApprove], ["Ctrl+Space", [
    "remote",
    "ci",
  ], ["日本"]]);
});

Deno.test("a file that is broken or newer is never overwritten, and its server can still be stopped", async () => {
  await using app = await App.start();
  await startServer(app);
  const pid = await ready(app);
  for (
    const [text, message] of [
      ['{"mcpServers": {\n"a": {"args": ["C:\\Users"]}}}', /mcp-servers\.json, line 2/],
      ['{"mcpServers": {},\n\n"mcpServers": {}}', /line 3: "mcpServers" is there twice/],
      ['{"v": 2, "mcpServers": {}}', /newer Pullcept/],
    ] as const
  ) {
    Deno.writeTextFileSync(fileOf(app), text);
    await assert.rejects(app.call("plugin.paste", { text: '"b": {"command": "b"}' }), message);
    await assert.rejects(app.call("plugin.stop", { name: "builds" }), message);
    assert.equal(Deno.readTextFileSync(fileOf(app)), text);
  }
  assert.ok(!isRunning(pid));
});

Deno.test("the preset is off once added, and a server of its name is asked to sign in", async () => {
  await using app = await App.start();
  const { plugins, presets: [form] } = await app.call("plugin.list", {});
  assert.deepEqual(plugins, []);
  await app.call("plugin.save", { name: null, form });
  assert.deepEqual((await becomes(app, "stopped", form.name)).args, ["-y", "github-webhook-mcp"]);
  assert.deepEqual((await app.call("plugin.list", {})).presets, []);
  await assert.rejects(app.call("plugin.save", { name: null, form }), /already an MCP server/);

  await startServer(app, {}, "github-webhook-mcp");
  await logged(app, /get_pending_status needs a sign-in\nOnce you have signed in/);
});
