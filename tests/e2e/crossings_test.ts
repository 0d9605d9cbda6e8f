// What happens where two things cross: a pause and a table, a move and a post, a delete and its writers.
import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { newId } from "../../core/id.ts";
import { upload } from "../../core/protocol/upload.ts";
import { App } from "../support/app.ts";
import { postsIn, ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";

const voter = { onTurn: (_, agent) => agent.say("yes", { done: true }) };

/** An agent that stays in its first turn until `finish` is called. */
async function busy(app) {
  const turn = Promise.withResolvers<void>();
  const agent = await ScriptedAgent.seat(app, "a", { onTurn: () => turn.promise });
  await app.post("begin");
  await agent.turn(1);
  return { agent, finish: turn.resolve };
}

Deno.test("an interrupt for a post that is then withdrawn does not let a later post wake a paused room", async () => {
  await using app = await App.start();
  const { agent, finish } = await busy(app);
  const { room, topic, seq } = await app.post("urgent");
  await app.call("delivery.send", { room, topic, seq, account: agent.id, how: "interrupt" });
  await app.call("delivery.withdraw", { room, topic, seq, account: agent.id });
  await app.call("room.pause", { room });
  finish();
  await until("a is idle", async () => (await app.seat("a")).hold === null);
  const { json: [post] } = await app.cli(["room", "post", room, "--to", "a", "--json", "later"]);
  deepEqual(post.deliveries.map(({ state }) => state), ["waiting"]);
});

Deno.test("a post to a seat that is about to move goes where it is going", async () => {
  await using app = await App.start();
  const { agent, finish } = await busy(app);
  const { id: topic } = await app.call("topic.new", { room: "main" });
  await app.call("seat.bring", { account: agent.id, room: "main", topic });
  const { json: [post] } = await app.cli(["room", "post", "main", "--to", "a", "--json", "catch"]);
  equal(post.topic, topic);
  finish();
  deepEqual(postsIn(await agent.turn(2)).map(({ text }) => text), ["> catch"]);
});

Deno.test("a table from the command line waits in a room that the person has paused, and says so", async () => {
  await using app = await App.start();
  const agents = [await ScriptedAgent.seat(app, "a", voter), await ScriptedAgent.seat(app, "b", voter)];
  await app.call("room.pause", { room: "main" });
  const done = app.cli(["table", "main", "--seat", "a", "--seat", "b", "Ship?"]);
  await until("the question is posted", async () => (await app.posts()).length > 0);
  const { table, turns } = await app.call("topic.get", { room: "main", topic: app.topic });
  deepEqual([table.status, turns, agents.flatMap(({ turns }) => turns)], ["paused", {}, []]);
  await app.call("room.continue", { room: "main" });
  const { code, stderr } = await done;
  equal(code, 0);
  match(stderr, /is paused/);
});

Deno.test("a seat cannot be brought away from its table, and can be once the table is over", async () => {
  await using app = await App.start();
  await ScriptedAgent.seat(app, "a", { onTurn: () => new Promise(() => {}) });
  const b = await ScriptedAgent.seat(app, "b");
  await app.call("table.start", { room: "main", seats: ["a", "b"], question: "Ship?" });
  const { id: topic } = await app.call("topic.new", { room: "main" });
  const bring = () => app.call("seat.bring", { account: b.id, room: "main", topic });
  await rejects(bring(), /"b" is sitting at a table/);
  await app.call("table.stop", { room: "main", topic: app.topic });
  await bring();
  equal((await app.seat("b")).topic, topic);
});

Deno.test("a seat that has yet to come back from a table in another room can be brought to a topic of its own room", async () => {
  await using app = await App.start();
  const turn = Promise.withResolvers<void>();
  const a = await ScriptedAgent.seat(app, "a", { onTurn: () => turn.promise });
  await ScriptedAgent.seat(app, "b");
  const { id } = await app.call("table.start", { room: "away", seats: ["a", "b"], question: "Ship?" });
  await a.turn(1);
  await app.call("table.stop", { room: "away", topic: id });
  const { id: topic } = await app.call("topic.new", { room: "main" });
  await app.call("seat.bring", { account: a.id, room: "main", topic });
  turn.resolve();
  await until("a is there", async () => (await app.seat("a")).topic === topic);
});

Deno.test("a room that is deleted under writers is not announced again, and of two deletes one is refused", async () => {
  await using app = await App.start();
  await app.call("room.create", { room: "r" });
  const { topic } = await app.post("first", { room: "r" });
  const deletes = Promise.allSettled([1, 2].map(() => app.call("room.delete", { room: "r" })));
  const acknowledged = ["first"];
  await Promise.allSettled(Array.from({ length: 8 }, async () => {
    for (;;) acknowledged.push((await app.post(newId(), { room: "r", topic })).text);
  }));
  deepEqual((await deletes).map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
  await app.post("a later post");
  const since = app.events.slice(app.events.findIndex(({ type }) => type === "room-deleted") + 1);
  deepEqual(since.filter(({ room }) => room === "r"), []);
  const trash = await app.call("trash.list", {});
  equal(trash.length, 1);
  await app.call("trash.restore", trash[0]);
  deepEqual((await app.posts({ room: "r", topic })).map(({ text }) => text).sort(), acknowledged.sort());
});

Deno.test("a post that is sent again is stored once, though another topic has become the latest", async () => {
  await using app = await App.start();
  const send = { id: newId(), room: "main", text: "once" };
  const first = await app.call("post.send", send);
  await app.post("newer", { topic: (await app.call("topic.new", { room: "main" })).id });
  deepEqual(await app.call("post.send", send), first);
});

Deno.test("a post whose list of attachments is longer than an answer is read in parts", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.seat(app, "a");
  const attachments = await Promise.all(
    Array.from({ length: 100 }, (_, index) => upload(app.call, `${"x".repeat(50)}-${index}.txt`, new Blob(["x"]))),
  );
  await app.call("post.send", { id: newId(), room: "main", topic: app.topic, text: "", to: ["Person"], attachments });
  let [read, before] = ["", undefined];
  do {
    const answer = await agent.tool("read_room_history", { before });
    ok(answer.length <= 20_000);
    read += answer;
    before = /goes on; call read_room_history with before: "(.+?)"/.exec(answer)?.[1];
  } while (before);
  match(read, /-0\.txt.*-99\.txt/s);
});

Deno.test("a post that waits for an account is withdrawn when that account is deleted", async () => {
  await using app = await App.start();
  const { id: account } = await ScriptedAgent.add(app, "gone");
  const { room, topic, seq } = await app.post("@gone for later");
  await app.call("account.remove", { account });
  deepEqual((await app.posts())[0].deliveries, [{ account, state: "withdrawn" }]);
  await rejects(app.call("delivery.send", { room, topic, seq, account, how: "again" }), /no account/i);
});
