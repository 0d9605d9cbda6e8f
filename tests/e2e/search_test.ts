import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { addressOf, SEAT_VARIABLE } from "../../core/protocol/address.ts";
import { connect } from "../../core/protocol/client.ts";
import { App } from "../support/app.ts";
import { postsIn, ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";

const indexOf = (app: App) => join(app.dataFolder, "index", "search.db");

async function excerpts(app: App, words: string, filters = {}) {
  return (await app.call("search.find", { words, ...filters })).hits.map(({ excerpt }) => excerpt);
}

/** Writes a log as another backend would have, a post a minute. */
function writeLog(app: App, room: string, texts: string[]) {
  const lines = texts.map((text, index) => {
    const at = new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString();
    const post = { id: `p${index}`, seq: index + 1, at, role: "cli", from: "ci", to: [], text, wakes: [] };
    return `${JSON.stringify({ v: 1, type: "post", ...post })}\n`;
  });
  Deno.mkdirSync(join(app.dataFolder, "logs", room), { recursive: true });
  Deno.writeTextFileSync(join(app.dataFolder, "logs", room, "t.jsonl"), lines.join(""));
}

/** About 20 MB, which is several batches. */
const MANY = Array.from({ length: 20_000 }, (_, n) => `${n % 100 ? "hay" : "needle"} ${n} ${"padding ".repeat(110)}`);

Deno.test("会議, 件 and db each find 今日の会議はdbの件, as soon as it is acknowledged", async () => {
  await using app = await App.start();
  await app.post("first");
  ok(!existsSync(indexOf(app)), "nothing is indexed before a search");
  deepEqual(await excerpts(app, "会議"), []);
  const { id, room, topic, seq, at, role, from, account, text } = await app.post("今日の会議はdbの件");
  for (const [words, range] of [["会議", [3, 5]], ["件", [9, 10]], ["db", [6, 8]]] as const) {
    const hit = { id, room, topic, seq, at, role, from, account, title: "first", excerpt: text, ranges: [range] };
    deepEqual(await app.call("search.find", { words }), { hits: [hit], next: null, building: null });
  }
  for (let count = 0; count < 30; count++) {
    await app.post(`n${count}!`);
    deepEqual(await excerpts(app, `n${count}!`), [`n${count}!`]);
  }
  const page = await app.call("search.find", { words: "!", limit: 29 });
  deepEqual(await excerpts(app, "!", { before: page.next }), ["n0!"]);
  await rejects(excerpts(app, "!", { before: "x" }), /not a place/);
  await rejects(excerpts(app, "x".repeat(1001)), /at most 1000/);
});

Deno.test("search follows imports, titles, the trash and the loss of its index", async () => {
  await using app = await App.start();
  const { topic } = await app.post("plum one");
  await app.cli(["room", "post", "side", "plum two"]);
  deepEqual(await excerpts(app, "plum"), ["plum two", "plum one"]);

  const path = join(app.workspace, "old.jsonl");
  Deno.writeTextFileSync(path, JSON.stringify({ at: 1.7e12, from: "x", text: "plum zero" }));
  await app.call("import.run", { path });
  deepEqual(await excerpts(app, "plum"), ["plum two", "plum one", "plum zero"]);
  await app.call("topic.rename", { room: "main", topic, title: "Fruit" });
  equal((await app.call("search.find", { words: "plum", speaker: "person" })).hits[0]?.title, "Fruit");

  const items = [
    await app.call("room.delete", { room: "side" }),
    await app.call("topic.delete", { room: "main", topic }),
  ];
  deepEqual(await excerpts(app, "plum"), ["plum zero"]);
  for (const { id } of items) await app.call("trash.restore", { id });
  deepEqual(await excerpts(app, "plum"), ["plum two", "plum one", "plum zero"]);

  await app.stop();
  Deno.removeSync(indexOf(app));
  await app.serve();
  equal((await excerpts(app, "plum")).length, 3);
  ok(app.events.some((event) => event.type === "search-progress" && event.done === event.total));
});

Deno.test("a build runs in the background, finds new posts meanwhile, and outlives a kill", async () => {
  await using app = await App.start();
  writeLog(app, "big", MANY);
  const progress = () => app.events.filter((event) => event.type === "search-progress");
  app.call("search.find", { words: "needle" }).catch(() => {});
  await until("a part is built", () => progress().some(({ done }) => done > 0));
  await app.stop("SIGKILL");

  await app.serve();
  await app.call("search.find", { words: "" });
  await app.post("fresh");
  deepEqual(await excerpts(app, "fresh"), ["fresh"]);
  await until("the index is complete", async () => !(await app.call("search.find", { words: "" })).building);
  const { hits } = await app.call("search.find", { words: "needle", limit: 1000 });
  deepEqual(hits.map(({ seq }) => seq), Array.from({ length: 200 }, (_, index) => 19_901 - index * 100));
});

Deno.test("with no backend, searches that build the index and posts all succeed at once", async () => {
  await using app = await App.create();
  writeLog(app, "big", MANY);
  const search = () => app.cli(["search", "needle", "--limit", "500", "--json"]);
  const [post, ...searches] = await Promise.all([
    app.cli(["room", "post", "main", "hi"]),
    search(),
    search(),
    search(),
  ]);
  equal(post.code, 0);
  deepEqual(searches.map(({ code, json }) => [code, json.length]), [[0, 200], [0, 200], [0, 200]]);
});

Deno.test("the command filters by room, speaker and local date, and refuses what it cannot read", async () => {
  await using app = await App.create({ TZ: "UTC" });
  writeLog(app, "old", Array.from({ length: 2000 }, (_, minute) => `C++ at ${minute}`));
  await app.cli(["room", "post", "main", "--from", "Bot", "--", "use --force for \x1b[1mc\x1b[0m++"]);
  const seqs = async (...args: string[]) =>
    (await app.cli(["search", "c++", "--json", ...args])).json.map((h) => h.seq);
  deepEqual(await seqs("--from", "ｂｏｔ"), [1]);
  deepEqual(await seqs("--since", "2026/1/1 23:58", "--until", "2026-01-01"), [1440, 1439]);
  equal((await seqs("--room", "old", "--limit", "5000")).length, 2000);
  match(
    (await app.cli(["search", "--", "--force"])).stdout,
    /^\S+ \S+ Bot \(cli\) in main: .*\n {2}use --force for c\+\+\n$/,
  );
  equal((await seqs()).length, 100);
  match((await app.cli(["search", "c++"])).stderr, /Older posts were found too/);
  for (
    const [args, code, message] of [
      [["absent"], 0, /No post was found/],
      [[" "], 2, /WORDS is missing/],
      [["x", "--since", "01/02/2026"], 2, /--since takes a date/],
      [["x", "--until", "2026-02-30"], 2, /--until takes a date/],
      [["x", "--room", "nowhere"], 1, /nowhere/],
    ] as const
  ) {
    const result = await app.cli(["search", ...args]);
    deepEqual([result.code, result.stdout], [code, ""]);
    match(result.stderr, message);
  }
});

Deno.test("a seat searches every topic of its own room, and no other room", async () => {
  await using app = await App.start();
  const other = await app.call("topic.new", { room: "main" });
  const long = `kiwi ${"long ".repeat(6000)}end`;
  await app.post("kiwi old", { topic: other.id });
  const { at } = await app.post(long, { topic: other.id });
  // Only their times order the posts of different topics.
  await until("the clock has moved", () => Date.now() > Date.parse(at));
  await app.post("kiwi here");
  await app.cli(["room", "post", "secret", "kiwi secret"]);
  const agent = await ScriptedAgent.seat(app, "a");

  const pages: string[] = [];
  let before: string | undefined;
  while (pages.length === 0 || before) {
    pages.push(await agent.tool("read_room_history", { query: "KIWI", before }));
    before = /before: "?([^".]+)/.exec(pages.at(-1) ?? "")?.[1];
  }
  const [here, head, tail, old, ...rest] = pages.flatMap(postsIn).map(({ text }) => text);
  deepEqual([here, `${head} ${tail}`.replace(/\s/g, ""), old, rest], [
    "kiwi here",
    long.replace(/\s/g, ""),
    "kiwi old",
    [],
  ]);
  match(pages[1] ?? "", /^\(Pullcept: in another topic, "kiwi old"/);

  const address = addressOf(agent.process?.env[SEAT_VARIABLE] ?? "");
  ok(address);
  const seat = await connect(address);
  deepEqual((await seat.call("search.find", { words: "kiwi" })).hits.map(({ room }) => room), ["main", "main", "main"]);
  await rejects(seat.call("search.find", { words: "kiwi", room: "secret" }), /main/);
});
