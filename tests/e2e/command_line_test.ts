import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { App } from "../support/app.ts";
import { postsIn, ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";

const texts = ({ json }) => json.map(({ text }) => text);
const logOf = (app, { room, topic }) => join(app.dataFolder, "logs", room, `${topic}.jsonl`);

Deno.test("rooms are posted to, shown, listed, exported and deleted with no backend running", async () => {
  await using app = await App.create();
  const first = await app.cli(["room", "post", "standup", "--from", "ci", "--", "use", "--force", "carefully"]);
  deepEqual([first.code, first.stdout, first.stderr], [0, "", 'Created the room "standup".\n']);
  await app.cli(["room", "post", "standup", "-"], { stdin: "\ufeff日本語 <b>\n`<i>`\n" });

  const shown = await app.cli(["room", "show", "standup", "--json"]);
  deepEqual(shown.json.map(({ seq, from, role, to, text }) => [seq, from, role, to, text]), [
    [1, "ci", "cli", [], "use --force carefully"],
    [2, "cli", "cli", [], "日本語 <b>\n`<i>`\n"],
  ]);
  deepEqual((await app.cli(["room", "show", "standup", "--last", "1", "--json"])).json, shown.json.slice(1));
  deepEqual((await app.cli(["room", "list", "--json"])).json.map(({ name }) => name), ["main", "standup"]);
  deepEqual(texts(await app.cli(["room", "export", "standup", "--format", "jsonl"])), texts(shown));
  match(
    (await app.cli(["room", "export", "standup"])).stdout,
    /^# standup\n\n## use --force.*> 日本語 &lt;b>\n> `<i>`\n/s,
  );

  equal((await app.cli(["room", "delete", "standup"])).code, 2);
  equal((await app.cli(["room", "delete", "standup", "--yes"])).code, 0);
  match((await app.cli(["room", "show", "standup"])).stderr, /no room "standup"/);
  await app.serve();
  await app.call("trash.restore", (await app.call("trash.list", {}))[0]);
  deepEqual((await app.cli(["room", "show", "standup", "--json"])).json, shown.json);
});

Deno.test("bad input gets a message and a non-zero exit, and stores nothing", async () => {
  await using app = await App.start();
  for (
    const [args, code, message, stdin] of [
      [["room", "post", "Data Model", "x"], 1, /not a room name.*"data-model"/],
      [["room", "post", "con", "x"], 1, /Windows cannot use/],
      [["room", "post", "new", " "], 1, /post is empty/],
      [["room", "post", "new", "-"], 1, /post is empty/, ""],
      [["room", "post", "new", "-"], 1, /at most 1 MiB/, new Uint8Array(1024 * 1024 + 1).fill(120)],
      [["room", "post", "new", "-"], 1, /at most 1 MiB/, new Uint8Array(64 * 1024 * 1024).fill(120)],
      [["room", "post", "new", "--port", String(app.address.port + 1), "x"], 1, /No Pullcept backend .* on port/],
      [["room", "post", "new", "--to", "nobody", "x"], 1, /no account named "nobody"/],
      [["room", "post", "main", "--topic", "missing", "x"], 1, /no topic missing/],
      [["room", "post", "new"], 2, /TEXT is missing/],
      [["room", "post", "new", "--force", "x"], 2, /--force/],
      [["room", "show", "main", "--last", "many"], 2, /whole number/],
      [["account", "add", "a", "--cwd", "missing", "--", "claude"], 1, /missing is not a folder/],
      [["seat", "start", "Person"], 1, /nothing to start/],
      [["serve"], 1, /already runs/],
      [["frobnicate"], 2, /not a command/],
    ]
  ) {
    const result = await app.cli(args, { stdin });
    deepEqual([result.code, result.stdout], [code, ""], args.join(" "));
    match(result.stderr, message);
  }
  ok(!existsSync(join(app.dataFolder, "logs")));
  equal(
    (await app.cli(["room", "post", "main", "--port", String(app.address.port), "-"], {
      stdin: "x".repeat(1024 * 1024),
    })).code,
    0,
  );
});

Deno.test("a test log with colour codes is stored whole, and shown and delivered without them", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.seat(app, "a");
  const log = "\x1b[31mFAIL\x1b[0m one test\r\n".repeat(900);
  const [post] =
    (await app.cli(["room", "post", "main", "--from", "ci", "--to", "a", "--json", "-"], { stdin: log })).json;
  equal(post.text, log);
  equal(postsIn(await agent.turn(1))[0].text, `${"> FAIL one test\n".repeat(900)}>`);
  const { stdout } = await app.cli(["room", "show", "main"]);
  equal(stdout.match(/FAIL one test/g).length, 900);
  doesNotMatch(stdout, /\x1b|\[31m/);
});

Deno.test("many commands at once all succeed with no backend, each stored once", async () => {
  await using app = await App.create();
  const sent = Array.from({ length: 16 }, (_, index) => `post ${index}`);
  const results = await Promise.all(sent.map((text) => app.cli(["room", "post", "busy", text])));
  deepEqual(results.filter(({ code }) => code !== 0), []);
  const shown = await app.cli(["room", "show", "busy", "--json"]);
  deepEqual(texts(shown).sort(), sent.sort());
  deepEqual(shown.json.map(({ seq }) => seq), sent.map((_, index) => index + 1));
});

Deno.test("--follow prints each post once, while backends come and go", async () => {
  await using app = await App.create();
  await app.cli(["room", "post", "main", "before"]);
  const follower = app.resources.use(app.spawn(["room", "show", "main", "--follow", "--json"]));
  let output = "";
  follower.stdout.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({ write: (text) => void (output += text) }),
  );
  const seen = (text) => until(`"${text}" is printed`, () => output.includes(text));
  await seen("before");
  await app.cli(["room", "post", "main", "alone"]);
  await seen("alone");
  await app.serve();
  await app.post("in a new topic");
  await seen("in a new topic");
  await app.stop("SIGKILL");
  await app.cli(["room", "post", "main", "afterwards"]);
  await seen("afterwards");
  deepEqual(output.trim().split("\n").map((line) => JSON.parse(line).text), [
    "before",
    "alone",
    "in a new topic",
    "afterwards",
  ]);
});

Deno.test("a post goes to its addressee's topic, and says so where the addressee is not seated", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.seat(app, "a");
  const absent = await ScriptedAgent.add(app, "b");
  const { id: topic } = await app.call("topic.new", { room: "main" });
  await app.post("elsewhere", { topic });
  equal((await app.cli(["room", "post", "main", "--json", "latest"])).json[0].topic, topic);
  equal((await app.cli(["room", "post", "main", "--to", "A", "--json", "for a"])).json[0].topic, app.topic);
  match(await agent.turn(1), /for a/);
  match((await app.cli(["room", "post", "main", "--to", "b", "for b"])).stderr, /"b" is not seated/);
  equal((await app.cli(["seat", "start", "b"])).code, 0);
  match(await absent.turn(1), /for b/);
  match((await app.cli(["seat", "start", "b"])).stderr, /already has a seat/);
  match((await app.cli(["seat", "screen", "b"])).stdout, /for b/);
  match((await app.cli(["account", "remove", "b"])).stderr, /Stop it first/);
  equal((await app.cli(["seat", "stop", "b"])).code, 0);
  equal((await app.cli(["account", "remove", "b"])).code, 0);
});

Deno.test("a log that ends in half a record loses only the fragment, and that is reported", async () => {
  await using app = await App.create();
  const [post] = (await app.cli(["room", "post", "main", "--json", "whole"])).json;
  Deno.writeTextFileSync(logOf(app, post), '{"v":1,"type":"post","id":"x","se', { append: true });
  await app.cli(["room", "post", "main", "next"]);
  const shown = await app.cli(["room", "show", "main", "--json"]);
  deepEqual(texts(shown), ["whole", "next"]);
  match(shown.stderr, /\.jsonl, line 2: the line is torn/);
});

Deno.test("a room with a log from a newer version is refused, and nothing is changed", async () => {
  await using app = await App.create();
  const [post] = (await app.cli(["room", "post", "main", "--json", "old"])).json;
  const newer = Deno.readTextFileSync(logOf(app, post)).replace('"v":1', '"v":2');
  Deno.writeTextFileSync(logOf(app, post), newer);
  for (const args of [["post", "main", "x"], ["show", "main"], ["export", "main"]]) {
    const { code, stderr } = await app.cli(["room", ...args]);
    ok(code === 1 && /newer Pullcept/.test(stderr), stderr);
  }
  equal(Deno.readTextFileSync(logOf(app, post)), newer);
});

Deno.test("doctor passes a whole round trip, and names the link that is broken", async () => {
  await using app = await App.create();
  const healthy = await app.cli(["doctor", "--json"]);
  deepEqual([healthy.code, healthy.json.at(-1).link], [0, "answer"], healthy.stdout);
  await app.cli(["account", "add", "a", "--", "no-such-agent"]);
  const { code, stdout, stderr } = await app.cli(["doctor"]);
  equal(code, 1);
  match(stdout, /BROKEN +account a: The command "no-such-agent" was not found/);
  match(stderr, /Broken: account a\./);
});

Deno.test("text and options are taken as people type and pipe them", async () => {
  await using app = await App.create();
  const post = (args, stdin?) => app.cli(["room", "--json", "post", "r", ...args], { stdin });
  deepEqual(texts(await post(["- one\n- two"])), ["- one\n- two"]);
  deepEqual(texts(await post(["-"], Buffer.from("\ufeff日本語 é\r\n", "utf16le"))), ["日本語 é\r\n"]);
  match((await post(["-"], Buffer.from("café", "latin1"))).stderr, /not UTF-8/);
  match((await post(["failed:", "-"], "the log")).stderr, /Standard input was not read/);
  const { json: [account] } = await app.cli(["account", "add", "a", "--json", "--", "bin/agent"]);
  equal(account.command, join(app.workspace, "bin", "agent"));
});

Deno.test("a slip in a command gets its own cause, and only that command's usage", async () => {
  await using app = await App.create();
  const typo = await app.cli(["room", "post", "main", "--form", "ci", "x"]);
  equal(typo.code, 2);
  match(typo.stderr, /"--form" is not an option/);
  deepEqual(typo.stderr.match(/pullcept room \w+/g), ["pullcept room post"]);
  match((await app.cli(["room", "post", "main", "--attach", "."])).stderr, /is a folder\. Attach a file/);
});

Deno.test("the list of seats keeps its columns beside wide names, and says why nothing happens", async () => {
  await using app = await App.start();
  for (const name of ["abcdef", "山田"]) await ScriptedAgent.seat(app, name);
  await app.cli(["seat", "stop", "abcdef"]);
  await app.cli(["room", "pause", "main"]);
  equal(
    (await app.cli(["seat", "list"])).stdout,
    "abcdef  main  exited  it was stopped\n山田    main  idle    its room is paused\n",
  );
});
