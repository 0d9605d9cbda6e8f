import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { App } from "../support/app.ts";
import { postsIn, ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";

type Files = Record<string, string | Uint8Array>;

const NOTHING = { rooms: 0, topics: 0, posts: 0, accounts: 0, servers: 0 };
const lines = (...values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const room = (...posts: unknown[]) => posts.map((post) => `\n${JSON.stringify(post)}`).join("");
const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const ts = (minute: number) => `2026-03-04T05:0${minute}:00.000Z`;

const ORIGINAL = {
  "config.json": pretty({
    accounts: [
      { id: "u-1", name: "みどり", kind: "admin", hue: 120, command: "", args: [], cwd: null },
      {
        id: "account-1",
        name: "Tester",
        kind: "claude_code",
        command: "claude",
        args: ["--session-id", "{session_id}"],
        cwd: "D:\\My Work",
        character: "Blunt.",
        resume_command: "claude --resume {session_id}",
        env: [{ name: "API_KEY", sealed: "dpapi:ff" }],
      },
      { id: "mcp-alerts", name: "alerts", kind: "mcp", command: "", args: [] },
    ],
  }),
  "mcp-servers.json": pretty({
    mcpServers: { alerts: { command: "node", args: ["警報.js"], env: { KEY: "clear-value" } } },
  }),
  "logs/main.jsonl": lines({ message_id: "a", speaker: "Visitor", content: "Long ago.", ts: ts(0) }),
  "logs/main/index.json": pretty({
    topics: [{ topic_id: "t-1", title: "試験の計画", sessions: { "account-1": "s-1" } }],
  }),
  "logs/main/t-1.jsonl": lines(
    {
      message_id: "b",
      speaker: "Old name",
      account: "u-1",
      content: "何を試す？\n🙂",
      to: ["Tester", "Left"],
      ts: ts(1),
    },
    { message_id: "c", speaker: "Tester", content: "Все.", to: "みどり", ts: "2026-03-04T14:02:00+09:00", hue: 3 },
    { message_id: "d", speaker: "alerts", account: "mcp-alerts", content: "Red.", to: null, ts: ts(3) },
  ),
  "logs/main/t-2.jsonl": lines({ message_id: "e", speaker: "みどり", content: "Not in the index.", ts: ts(4) }),
};

function write(app: App, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const file = join(app.workspace, name);
    Deno.mkdirSync(dirname(file), { recursive: true });
    Deno.writeFileSync(file, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
}

function contentsOf(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [name, Deno.readTextFileSync(join(parentPath, name))]);
}

async function run(app: App, path = ".") {
  const { code, stderr, json: [report] } = await app.cli(["import", path, "--json"]);
  assert.equal(code, 0, stderr);
  return { ...report, said: report.skipped.map(({ message }) => message).join("\n") };
}

const show = async (app: App, ...args: string[]) => (await app.cli(["room", "show", ...args, "--json"])).json;
const brief = (posts) => posts.map(({ role, from, to, text }) => [role, from, to, text]);
const titles = async (app: App) => (await app.call("room.open", { room: "main" })).topics.map(({ title }) => title);

Deno.test("the original's folder gives its topics, accounts and servers, once, and stays as it is", async () => {
  await using app = await App.create();
  write(app, ORIGINAL);
  const source = contentsOf(app.workspace);
  const { stdout } = await app.cli(["import", "."]);
  assert.match(stdout, /^Imported from Pullcept: 3 topics, 5 posts, 2 accounts, 1 server\.\n/);
  assert.match(stdout, /API_KEY of the account "Tester" was skipped/);
  const logs = contentsOf(join(app.dataFolder, "logs"));
  assert.deepEqual((await run(app)).added, NOTHING);
  assert.deepEqual(contentsOf(join(app.dataFolder, "logs")), logs);
  assert.deepEqual(contentsOf(app.workspace), source);
  assert.doesNotMatch(contentsOf(app.dataFolder).join(), /clear-value/);

  await app.serve();
  assert.deepEqual(await titles(app), ["Not in the index.", "試験の計画", "Long ago."]);
  const posts = await app.posts({ topic: "t-1" });
  assert.deepEqual(brief(posts), [
    ["admin", "みどり", ["Tester", "Left"], "何を試す？\n🙂"],
    ["ai", "Tester", ["みどり"], "Все."],
    ["mcp", "alerts", [], "Red."],
  ]);
  assert.deepEqual(posts.map(({ at, deliveries }) => [at, deliveries]), [[ts(1), []], [ts(2), []], [ts(3), []]]);
  assert.deepEqual(posts.map(({ id }) => id), posts.map(({ id }) => id).sort());
  assert.deepEqual(brief(await app.posts({ topic: "before-topics" })), [["cli", "Visitor", [], "Long ago."]]);
  const { name, kind, args, cwd, character, resume } = (await app.call("account.list", {}))[2];
  assert.deepEqual([name, kind, cwd, character], ["Tester", "ai", "D:\\My Work", "Blunt."]);
  assert.deepEqual([args, resume], [["--session-id", "{session_id}"], "claude --resume {session_id}"]);
  const { plugins } = await app.call("plugin.list", {});
  assert.deepEqual(plugins.map(({ name, args, state }) => [name, args, state]), [["alerts", ["警報.js"], "stopped"]]);
  assert.deepEqual(await app.call("seat.list", {}), []);
});

Deno.test("files saved again with a byte-order mark, CRLF and blank lines are the same posts", async () => {
  await using app = await App.start();
  const saved = Object.entries(ORIGINAL).map(([name, text]) => [name, `\uFEFF${text.replaceAll("\n", "\r\n \r\n")}`]);
  write(app, Object.fromEntries(saved));
  const first = await run(app);
  assert.deepEqual(first.added, { rooms: 0, topics: 3, posts: 5, accounts: 2, servers: 1 });
  assert.deepEqual(first.skipped.map(({ code }) => code), ["import-secret", "import-server-account"]);
  assert.ok((await titles(app)).includes("試験の計画"));
  write(app, ORIGINAL);
  assert.deepEqual((await run(app)).added, NOTHING);
});

Deno.test("spaces around a name in config.json do not part it from its posts", async () => {
  await using app = await App.create();
  write(app, { ...ORIGINAL, "config.json": ORIGINAL["config.json"].replace('"みどり"', '" みどり "') });
  await run(app);
  assert.deepEqual(brief(await show(app, "main", "--topic", "t-2")), [["admin", "みどり", [], "Not in the index."]]);
});

Deno.test("a source that has grown adds its new posts, wakes nobody and undoes no change made here", async () => {
  await using app = await App.start();
  write(app, ORIGINAL);
  await run(app);
  await app.call("topic.rename", { room: "main", topic: "t-1", title: "Mine" });
  await app.call("account.save", { ...await app.call("account.form", { account: "Tester" }), name: "Renamed" });
  const agent = await ScriptedAgent.add(app, "Listener");
  await agent.start({ room: "main", topic: "t-1" });

  const more = lines({ message_id: "f", speaker: "みどり", account: "u-1", content: "More.", to: "Tester", ts: ts(5) });
  write(app, { "logs/main/t-1.jsonl": ORIGINAL["logs/main/t-1.jsonl"].replace("Red.", "Edited.") + more });
  const twice = await Promise.all([1, 2].map(() => app.call("import.run", { path: `"${app.workspace}"` })));
  assert.deepEqual(twice.map(({ added }) => added), [{ ...NOTHING, posts: 1 }, NOTHING]);
  assert.equal((await titles(app))[0], "Mine");
  const [last] = (await app.posts({ topic: "t-1" })).slice(-1);
  assert.deepEqual([last.to, last.deliveries], [["Renamed"], []]);
  await app.post("Now.", { topic: "t-1" });
  assert.deepEqual(postsIn(await agent.turn(1)).map(({ text }) => text), ["More.", "Now."]);
});

Deno.test("an imported session is resumed, and is not sent its own past", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.add(app, "Tester");
  const form = await app.call("account.form", { account: agent.id });
  await app.call("account.save", { ...form, resume: `"${form.command}" ${form.options} --resume {session_id}` });
  write(
    app,
    Object.fromEntries(Object.entries(ORIGINAL).map(([name, text]) => [name, text.replaceAll("account-1", agent.id)])),
  );
  await run(app);
  await agent.start({ room: "main", topic: "t-1" });
  assert.deepEqual(agent.process.args, ["--resume", "s-1"]);
  await app.post("Go on.", { topic: "t-1" });
  assert.deepEqual(postsIn(await agent.turn(1)).map(({ text }) => text), ["Go on."]);
});

Deno.test("no account here is replaced or spoken for by one of the same name", async () => {
  await using app = await App.start();
  const ours = await app.call("account.add", { name: "Claude", command: "ours", args: [] });
  const tab = (id: string, name: string, more = {}) => ({ id, name, command: "theirs", args: [], ...more });
  const tabs = [
    tab("1", "claude"),
    tab("2", "claude"),
    tab("3", "PERSON", { kind: "user" }),
    tab("4", "Person"),
    tab("../5", "all"),
    tab("6", "@odd"),
    tab("7", "Empty", { command: "" }),
    tab("8", "cli"),
  ];
  const posts = [["claude", "2"], ["claude"], ["PERSON", "3"], ["Claude"], ["Person", "deleted"], ["Empty", "7"]];
  write(app, {
    "config.json": pretty({ tabs }),
    "logs/main/t.jsonl": lines(...posts.map(([speaker, account]) => ({ speaker, account, content: "x", ts: ts(0) }))),
  });
  const { said } = await run(app);
  assert.match(said, /"claude" is taken .* "claude \(imported 2\)"/);
  assert.match(said, /"Empty" in .*config\.json was skipped\. It has no command/);
  assert.deepEqual((await run(app)).added, NOTHING);

  const [you, claude, ...others] = await app.call("account.list", {});
  assert.deepEqual(claude, ours);
  assert.deepEqual(others.map(({ name }) => name), [
    "claude (imported)",
    "claude (imported 2)",
    "Person (imported)",
    "all (imported)",
    "odd",
    "cli (imported)",
  ]);
  assert.deepEqual((await app.posts({ topic: "t" })).map(({ role, from, account }) => [role, from, account]), [
    ["ai", "claude (imported 2)", "2"],
    ["cli", "claude (imported 3)", null],
    ["admin", "Person", you.id],
    ["cli", "Claude (imported 3)", null],
    ["cli", "Person (imported 2)", null],
    ["ai", "Empty", null],
  ]);
});

Deno.test("MulmoTerminal's rooms keep their order and repeats, by whichever path, and a label is nobody", async () => {
  await using app = await App.create();
  const ok = { at: 1780000002000, from: "#2 · codex", text: "ok" };
  write(app, {
    "mulmo/config.json": "{}",
    "mulmo/rooms/plans.jsonl": room(ok, ok, { at: 1780000001000, from: "person", text: "先に。" }),
    "mulmo/rooms/Big Plans.jsonl": room({ ...ok, from: "human" }),
    "mulmo/rooms/con.jsonl": room(ok),
    "mulmo/rooms/main.jsonl": room(ok),
    "mulmo/rooms/silent.jsonl": "",
  });
  await app.cli(["room", "post", "main", "Ours."]);
  assert.deepEqual((await run(app, "mulmo/rooms/plans.jsonl")).added, { ...NOTHING, rooms: 1, topics: 1, posts: 3 });
  const { source, added, said } = await run(app, "mulmo");
  assert.deepEqual([source, added], ["mulmoterminal", { ...NOTHING, rooms: 2, topics: 3, posts: 3 }]);
  assert.match(said, /"Big Plans" .* "big-plans"[^]*"con" .* "con-room"[^]*silent\.jsonl was skipped/);
  assert.deepEqual((await run(app, "mulmo/rooms")).added, NOTHING);

  const codex = ["cli", "#2 · codex", [], "ok"];
  assert.deepEqual(brief(await show(app, "plans")), [codex, codex, ["cli", "person (imported)", [], "先に。"]]);
  assert.deepEqual(brief(await show(app, "big-plans")), [["cli", "human", [], "ok"]]);
  assert.deepEqual((await show(app, "main")).map(({ text }) => text), ["Ours."]);
  assert.deepEqual(brief(await show(app, "main", "--topic", "mulmoterminal-main")), [codex]);
});

Deno.test("a line that cannot be read costs that line, and is reported with its file and number", async () => {
  await using app = await App.create();
  const post = (text: string) => ({ at: 1780000000000, from: "ci", text });
  const text = room(
    post("one \uFFFD"),
    { ...post("x"), at: "today" },
    post(" "),
    post("あ".repeat(400_000)),
    post("caf?"),
  );
  const bytes = new TextEncoder().encode(`${text}\n{"at":17${room(post("two"))}${"\nnoise".repeat(1000)}`);
  write(app, { "r.jsonl": bytes.map((byte) => byte === "?".charCodeAt(0) ? 0xe9 : byte) });
  const { said } = await run(app, "r.jsonl");
  assert.deepEqual(said.replaceAll(join(app.workspace, "r.jsonl"), "F").split("\n").toSpliced(5, 15), [
    'F, line 3 was skipped: "at" must be of type number.',
    "F, line 4 was skipped: its text is empty.",
    "F, line 5 was skipped: its text is over 1 MiB.",
    "F, line 6 was skipped: it is not UTF-8.",
    "F, line 7 was skipped: it is not JSON.",
    "985 more lines of F were skipped.",
  ]);
  assert.deepEqual((await show(app, "r")).map(({ text }) => text), ["one \uFFFD", "two"]);
});

Deno.test("records written by hand or by a script are the same posts as the program's own", async () => {
  await using app = await App.create();
  const post = (text: string, at = 1780000000000) => JSON.stringify({ at, from: "ci", text });
  write(app, { "r.jsonl": `${post("a", 1780000000)}\r${post("b,")},\r${post("c,}").replace(/}$/, ", }")}\n` });
  assert.deepEqual((await run(app, "r.jsonl")).skipped, []);
  assert.deepEqual(
    (await show(app, "r")).map(({ at, text }) => [Date.parse(at), text]),
    ["a", "b,", "c,}"].map((text) => [1780000000000, text]),
  );
  write(app, { "r.jsonl": ["a", "b,", "c,}"].map((text) => `\n${post(text)}`).join("") });
  assert.deepEqual((await run(app, "r.jsonl")).added, NOTHING);
});

Deno.test("a broken config.json stops the import, and what a broken index held comes once it is mended", async () => {
  await using app = await App.start();
  write(app, { ...ORIGINAL, "config.json": '{\n"accounts": [' });
  await assert.rejects(app.call("import.run", { path: app.workspace }), /config\.json, line 2/);
  assert.deepEqual(await titles(app), []);
  write(app, { ...ORIGINAL, "logs/main/index.json": "{", "mcp-servers.json": "\n[" });
  const { added, said } = await run(app);
  assert.equal(added.posts, 5);
  assert.match(said, /mcp-servers\.json, line 2[^]*index\.json, line 1/);
  write(app, ORIGINAL);
  assert.deepEqual((await run(app)).added, { ...NOTHING, servers: 1 });
  assert.ok((await titles(app)).includes("試験の計画"));
});

Deno.test("a path with nothing to import is refused with the reason", async () => {
  await using app = await App.start();
  write(app, { ...ORIGINAL, "other/config.json": "{}" });
  for (
    const [path, message] of [
      ["missing", /missing does not exist/],
      [app.home, /holds nothing to import/],
      ["other", /holds nothing to import/],
      ["logs/main", /line 1 was skipped.* data folder/],
      [app.dataFolder, /a data folder of this Pullcept/],
    ] as const
  ) {
    const { code, stderr } = await app.cli(["import", path]);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual((await app.call("room.list", {})).map(({ name }) => name), ["main"]);
});

Deno.test("an import of 100,000 posts that is killed midway is completed by the next, each post once", async () => {
  await using app = await App.create();
  const texts = Array.from({ length: 100_000 }, (_, number) => `post ${number}`);
  write(app, { "big.jsonl": texts.map((text, at) => room({ at: 1780000000000 + at, from: "ci", text })).join("") });
  const log = join(app.dataFolder, "logs", "big", "mulmoterminal-big.jsonl");
  const first = app.spawn(["import", "big.jsonl"]);
  await until("some posts are stored", () => Deno.statSync(log).size > 0);
  first.kill("SIGKILL");
  await first.output();
  // As if the last write had been cut short too.
  Deno.truncateSync(log, Math.min(Deno.statSync(log).size, 500_000) - 20);

  const { added } = await run(app, "big.jsonl");
  assert.ok(added.posts > 0 && added.posts < texts.length);
  assert.deepEqual((await show(app, "big")).map(({ text }) => text), texts);
});
