import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { MAX_TERMINALS } from "../../core/limits.ts";
import { connect } from "../../core/protocol/client.ts";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { usageOf } from "../support/processes.ts";
import { size } from "./size.ts";

/** Less than is posted even at the quick size, with room for what the collector has not yet freed. */
const CAP_MEGABYTES = 450;
const MEGABYTE = `${"x".repeat(99)}\n`.repeat(10_000);
const stateOf = async (app, { seq }) =>
  (await app.call("post.page", { room: "main", topic: app.topic, after: seq - 1, limit: 1 })).posts[0].deliveries[0]
    .state;

Deno.test("a client that stops reading is dropped, and the rest carries on in bounded memory", async () => {
  await using app = await App.start();
  await app.post("first");
  const follower = app.spawn(["room", "show", "main", "--follow", "--json"]);
  app.resources.defer(() => (follower.kill("SIGKILL"), follower.status));
  await follower.stdout.getReader().read();
  follower.kill("SIGSTOP");
  for (let post = 0; post < size(600, 3000); post++) {
    await app.post(MEGABYTE);
    app.events.length = 0;
  }
  const { peakMegabytes } = usageOf(app.backend.pid);
  ok(peakMegabytes < CAP_MEGABYTES, `${peakMegabytes} MB`);
});

Deno.test("an agent that never reads its input delays no other, and its posts are not shown as delivered", async () => {
  await using app = await App.start();
  const [hung, other] = [await ScriptedAgent.seat(app, "hung"), await ScriptedAgent.seat(app, "other")];
  await app.post("@other first");
  await other.turn(1);
  Deno.kill(hung.process.pid, "SIGSTOP");
  const first = await app.post(`@hung ${MEGABYTE}`);
  let last;
  for (let post = 0; post < size(600, 3000); post++) {
    last = await app.post(`@hung ${MEGABYTE}`);
    app.events.length = 0;
  }
  await app.post("@other second");
  match(await other.turn(2), /second/);
  await until("the first is unconfirmed", async () => await stateOf(app, first) === "unconfirmed");
  equal(await stateOf(app, last), "waiting");
  const { peakMegabytes } = usageOf(app.backend.pid);
  ok(peakMegabytes < CAP_MEGABYTES, `${peakMegabytes} MB`);
  await app.call("seat.stop", { account: "hung", room: "main" });
});

Deno.test("an MCP server that hangs in a turn delays no other seat, and its answer is stored once when it goes on", async () => {
  await using app = await App.start();
  const answer = { onTurn: (_, agent) => agent.say(`from ${agent.name}`, { to: ["Person"] }) };
  const [hung, other] = [await ScriptedAgent.seat(app, "hung", answer), await ScriptedAgent.seat(app, "other", answer)];
  const texts = async () => (await app.posts()).map(({ text }) => text);
  Deno.kill(hung.process.serverPid, "SIGSTOP");
  await app.post("@hung first");
  await hung.turn(1);
  await app.post("@other second");
  await until("the other has answered", async () => (await texts()).includes("from other"));
  Deno.kill(hung.process.serverPid, "SIGCONT");
  await until("its turn has ended", async () => (await app.seat("hung")).hold === null);
  deepEqual(await texts(), ["first", "second", "from other", "from hung"]);
  deepEqual([hung.turns.length, other.turns.length], [1, 1]);
});

Deno.test("when the page's socket, the MCP server or the CLI dies in a delivery, nothing is lost or typed twice", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.seat(app, "a");
  const sender = app.client;
  app.client = await connect(app.address);
  await sender.call("post.send", { id: "one", room: "main", topic: app.topic, text: "one" });
  sender.close();
  await agent.turn(1);

  agent.script.onTurn = () => agent.deafen();
  await app.post("two");
  await until("no agent listens", async () => (await app.seat("a")).hold === "not-listening");
  const third = await app.post("three");
  equal(await stateOf(app, third), "waiting");
  agent.script.onTurn = () => (Deno.kill(agent.process.pid, "SIGKILL"), new Promise(() => {}));
  await agent.listen();
  await until("the CLI is gone", async () => !(await app.seat("a")).alive);
  ok(["errored", "unconfirmed"].includes(await stateOf(app, third)));

  agent.script.onTurn = undefined;
  await agent.start();
  await app.post("four");
  await agent.turn(4);
  equal(agent.turns.map((prompt) => prompt.trim().split("\n").at(-1)).join(), "one,two,three,four");
});

Deno.test("64 terminals run, and one more is refused", async () => {
  await using app = await App.start();
  await app.call("account.add", { name: "cat", command: "cat", args: [], cwd: app.workspace });
  const start = (room) => app.call("seat.start", { account: "cat", room: `room-${room}` });
  for (let room = 0; room < MAX_TERMINALS; room++) await start(room);
  await rejects(start(MAX_TERMINALS), /64 terminals are running/);
  await app.post("the room still works");
  await app.call("seat.stop", { account: "cat", room: "room-0" });
  await start(MAX_TERMINALS);
});
