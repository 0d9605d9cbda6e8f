import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { join } from "node:path";
import { v7 } from "uuid";
import { App } from "../support/app.ts";
import { writeTopic } from "../support/big_folder.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";

/** Runs a command with a mount of its own over the data folder. */
const mounting = (mount: string) => ["unshare", "-rm", "sh", "-c", `${mount} && exec "$@"`, "sh"];

Deno.test("on a full disk a post is refused whole with the cause, and goes once there is room again", async () => {
  await using app = await App.create();
  await app.serve({ wrapper: mounting('mount -t tmpfs -o size=2m none "$PULLCEPT_HOME"') });
  const agent = await ScriptedAgent.seat(app, "a");
  await app.post("before");
  await agent.turn(1);
  const filler = `/proc/${app.backend.pid}/root${app.dataFolder}/filler`;
  await rejects(Deno.writeFile(filler, new Uint8Array(4_000_000)), /No space/);

  await rejects(app.post("x".repeat(100_000)), /\.jsonl: No space left on device/);
  await rejects(app.call("account.add", { name: "b", command: "b", args: [] }), /accounts\.json.*no space left/i);
  await Deno.remove(filler);
  await app.post("after");
  match(await agent.turn(2), /after/);
  deepEqual((await app.posts()).map(({ seq, text }) => [seq, text]), [[1, "before"], [2, "after"]]);
  equal((await app.call("topic.get", { room: "main", topic: app.topic })).damage, null);
  deepEqual((await app.call("account.list", {})).map(({ name }) => name), ["Person", "a"]);
});

Deno.test("a read-only data folder gives an error that names it", async () => {
  await using app = await App.create();
  await app.cli(["room", "post", "main", "kept"]);
  const wrapper = mounting('mount --bind -o ro "$PULLCEPT_HOME" "$PULLCEPT_HOME"');
  for (const args of [["room", "post", "main", "refused"], ["serve"]]) {
    const { code, stderr } = await app.cli(args, { wrapper });
    ok(code === 1 && stderr.includes(app.dataFolder) && /Read-only/.test(stderr), stderr);
  }
  equal((await app.cli(["room", "show", "main", "--json"])).json.length, 1);
});

Deno.test("a damaged index is made again, and a damaged database is set aside", async () => {
  await using app = await App.create();
  const topic = writeTopic(app.dataFolder, "main", 1000);
  const show = () => app.cli(["room", "show", "main", "--json"]);
  const { json: posts } = await show();
  const database = join(app.dataFolder, "settings.db");
  for (const from of [0, 4096]) {
    const damaged = Deno.readFileSync(database).fill(0xab, from);
    Deno.writeFileSync(database, damaged);
    Deno.truncateSync(join(app.dataFolder, "index", "main", `${topic}.json`), 50);
    const { json, stderr } = await show();
    deepEqual(json, posts);
    deepEqual(Deno.readFileSync(/is damaged\. It is kept as (.*), and/.exec(stderr)[1]), damaged);
  }
});

Deno.test("after the clock has stepped back, posts keep their order and are still stored once", async () => {
  await using app = await App.create();
  const [first] = (await app.cli(["room", "post", "main", "--json", "from the future"])).json;
  const file = join(app.dataFolder, "logs", "main", `${first.topic}.jsonl`);
  const later = Date.now() + 3_600_000;
  const id = v7({ msecs: later });
  Deno.writeTextFileSync(
    file,
    Deno.readTextFileSync(file).replace(first.at, new Date(later).toISOString()).replace(first.id, id),
  );
  await app.serve();
  const second = await app.post("from now", { topic: first.topic });
  await app.stop("SIGKILL");
  await app.serve();
  for (const again of [id, second.id]) {
    await app.call("post.send", { id: again, room: "main", topic: first.topic, text: "again" });
  }
  deepEqual((await app.posts(first)).map(({ text }) => text), ["from the future", "from now"]);
});

Deno.test("after the clock has stepped back, the topic that was last posted in is still the latest", async () => {
  await using app = await App.create();
  const [first] = (await app.cli(["room", "post", "main", "--json", "from the future"])).json;
  const file = join(app.dataFolder, "logs", "main", `${first.topic}.jsonl`);
  const later = new Date(Date.now() + 3_600_000).toISOString();
  Deno.writeTextFileSync(file, Deno.readTextFileSync(file).replace(first.at, later));
  await app.serve();
  await app.call("room.open", { room: "main" });
  await app.post("in a new topic");
  await app.stop();
  await app.cli(["room", "post", "main", "after it"]);
  const { json } = await app.cli(["room", "show", "main", "--json"]);
  deepEqual(json.map(({ text }) => text), ["in a new topic", "after it"]);
});
