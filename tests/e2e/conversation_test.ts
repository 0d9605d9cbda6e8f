import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { newId } from "../../core/id.ts";
import { App } from "../support/app.ts";
import { postsIn, ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";

const seatAll = (app, names, script) => Promise.all(names.map((name) => ScriptedAgent.seat(app, name, script)));
const deliveryOf = async (app, seq) => (await app.posts())[seq - 1].deliveries[0];
const reaches = (app, seq, state) =>
  until(`post ${seq} is ${state}`, async () => (await deliveryOf(app, seq)).state === state);

/** Says something, again after each refusal, and returns all that it was shown on the way. */
async function insist(agent, content, more) {
  const shown = [];
  for (let answer; (answer = await agent.say(content, more)).startsWith("Not posted");) shown.push(postsIn(answer));
  return shown;
}

/** Waits until every seat is idle and no post is on its way, and returns the turns that each has been woken for. */
async function turnsWhenQuiet(app, agents, posts) {
  await until("the room is quiet", async () => {
    const all = await app.posts();
    const open = all.some(({ deliveries }) =>
      deliveries.some(({ state }) => state === "waiting" || state === "sending")
    );
    return all.length === posts && !open && (await app.call("seat.list", {})).every(({ hold }) => hold === null);
  });
  const { turns } = await app.call("topic.get", { room: "main", topic: app.topic });
  deepEqual(agents.map(({ id }) => turns[id] ?? 0), agents.map(({ turns }) => turns.length));
  return agents.map(({ turns }) => turns.length);
}

Deno.test("a post addressed to one seat costs one turn, and one question to two seats costs two", async () => {
  await using app = await App.start();
  const agents = await seatAll(app, ["a", "b", "c"], { onTurn: (_, agent) => insist(agent, "an answer") });
  await app.post("@a one question");
  deepEqual(await turnsWhenQuiet(app, agents, 2), [1, 0, 0]);
  await app.post("@b @c another");
  deepEqual(await turnsWhenQuiet(app, agents, 5), [1, 1, 1]);
  deepEqual(postsIn(agents[1].turns[0]).map(({ text }) => text), ["one question", "> an answer", "another"]);
});

Deno.test("of four agents that answer at once, each has seen the answers before its own, up to the cap", async () => {
  await using app = await App.start();
  const allWoken = Promise.withResolvers();
  const shown = new Map();
  const agents = await seatAll(app, ["a", "b", "c", "d"], {
    onTurn: async (_, agent) => {
      if (agents.every(({ turns }) => turns.length > 0)) allWoken.resolve();
      await allWoken.promise;
      shown.set(agent.name, await insist(agent, `from ${agent.name}`));
    },
  });
  await app.post("what do you think?");
  deepEqual(await turnsWhenQuiet(app, agents, 5), [1, 1, 1, 1]);
  const answers = (await app.posts()).slice(1);
  for (const [index, { from }] of answers.entries()) {
    const refusals = shown.get(from);
    const [seen, before] = [
      refusals.flat().map(({ message_id }) => message_id),
      answers.slice(0, index).map(({ id }) => id),
    ];
    ok(refusals.length <= 2);
    deepEqual(seen, refusals.length < 2 ? before : before.slice(0, seen.length));
  }
});

Deno.test("three agents that thank each other in a ring pause the room at its budget, until the person goes on", async () => {
  await using app = await App.start();
  const next = { a: "b", b: "c", c: "a" };
  const agents = await seatAll(app, ["a", "b", "c"], {
    onTurn: (_, agent) => insist(agent, `@${next[agent.name]} thanks`),
  });
  const pausedAfter = async (turns) => {
    await until(
      `${turns} turns have been answered`,
      async () => (await app.posts()).filter(({ role }) => role === "ai").length >= turns,
    );
    await until("all are idle", async () => (await app.call("seat.list", {})).every(({ hold }) => hold === null));
    equal((await app.posts()).at(-1).deliveries[0].state, "waiting");
    equal(agents.reduce((sum, agent) => sum + agent.turns.length, 0), turns);
    equal((await app.call("room.list", {}))[0].paused, "budget");
  };
  await app.post("@a begin");
  await pausedAfter(21);
  match((await app.cli(["room", "post", "main", "a note"])).stderr, /is paused/);
  await app.cli(["room", "continue", "main", "--turns", "3"]);
  await pausedAfter(24);
  await app.stop("SIGKILL");
  await app.serve();
  equal((await app.call("room.list", {}))[0].paused, "budget");
  await app.post("go on");
  const [{ paused, turnsLeft }] = await app.call("room.list", {});
  deepEqual([paused, turnsLeft], [null, 20]);
});

Deno.test("the person can pause a room, and a slow seat delays no other", async () => {
  await using app = await App.start();
  const slow = await ScriptedAgent.seat(app, "slow", { onTurn: () => new Promise(() => {}) });
  const quick = await ScriptedAgent.seat(app, "quick");
  await app.cli(["room", "pause", "main"]);
  await app.cli(["room", "post", "main", "--to", "all", "held"]);
  deepEqual((await app.posts())[0].deliveries.map(({ state }) => state), ["waiting", "waiting"]);
  await app.cli(["room", "continue", "main"]);
  await Promise.all([slow.turn(1), quick.turn(1)]);
  await app.post("second");
  match(await quick.turn(2), /second/);
  equal(slow.turns.length, 1);
});

Deno.test("a seat that ends its turn without posting is shown to have said nothing", async () => {
  await using app = await App.start();
  await ScriptedAgent.seat(app, "a");
  await app.post("anything?");
  await reaches(app, 1, "silent");
});

Deno.test("a wake brings a window of the quiet posts, and a new session only the number of earlier ones", async () => {
  await using app = await App.start();
  const absent = await ScriptedAgent.add(app, "absent");
  const quiet = (text) => app.post(text, { to: [absent.id] });
  for (const text of ["old 1", "old 2"]) await quiet(text);
  const agent = await ScriptedAgent.seat(app, "a");
  for (let number = 1; number <= 15; number++) await quiet(`quiet ${number}`);
  await app.post("@a now you");
  const prompt = await agent.turn(1);
  match(prompt, /2 posts from before you came.*\n.*3 posts left out here; read_room_history/);
  deepEqual(postsIn(prompt).map(({ text }) => text), [
    ...Array.from({ length: 12 }, (_, index) => `quiet ${index + 4}`),
    "now you",
  ]);
});

Deno.test("the person's post in a topic with no seat waits for the first, across a crash, unless it is withdrawn", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.add(app, "a");
  const { topic } = await app.post("take this back");
  await app.post("is anyone there?");
  await app.call("delivery.withdraw", { room: "main", topic, seq: 1, account: null });
  await app.stop("SIGKILL");
  await app.serve();
  app.topic = topic;
  deepEqual(await deliveryOf(app, 2), { account: null, state: "waiting" });
  await agent.start();
  deepEqual(postsIn(await agent.turn(1)).map(({ text }) => text), ["is anyone there?"]);
});

Deno.test("history comes a page at a time, latest first, within 20 KB, and what it carried is not typed as well", async () => {
  await using app = await App.start();
  const turn = Promise.withResolvers();
  const agent = await ScriptedAgent.seat(app, "a", { onTurn: () => turn.promise });
  const long = Array.from({ length: 3000 }, (_, line) => `行 ${line} 😀`).join("\n");
  await app.post(long);
  await agent.turn(1);
  for (const text of ["two", "three", "four"]) await app.post(text);

  const history = (input) => agent.tool("read_room_history", input);
  const latest = await history({ limit: 2 });
  deepEqual(postsIn(latest).map(({ text }) => text), ["three", "four"]);
  match(latest, /before: 3/);
  deepEqual(postsIn(await history({ query: "ＴＷＯ" })).map(({ text }) => text), ["two"]);
  let read = "";
  for (let before = 2; before;) {
    const page = await history({ before });
    ok(new TextEncoder().encode(page).length <= 20_000);
    read += page.slice(page.indexOf("\n") + 1).replace(/\n\(Pullcept: .*$/, "");
    before = /before: "(.+)"/.exec(page)?.[1];
  }
  equal(read, long);

  turn.resolve();
  await app.post("five");
  deepEqual(postsIn(await agent.turn(2)).map(({ text }) => text), ["five"]);
});

Deno.test("a refusal carries what fits in an answer, and the rest is typed after the turn", async () => {
  await using app = await App.start();
  const turn = Promise.withResolvers();
  const agent = await ScriptedAgent.seat(app, "a", { onTurn: () => turn.promise });
  await app.post("first");
  await agent.turn(1);
  await app.post("small");
  await app.post(`large ${"x".repeat(30_000)}`);
  const refusal = await agent.say("answer");
  match(refusal, /^Not posted.*small.*1 post did not fit/s);
  match(await agent.say("answer"), /^Not posted/);
  match(await agent.say("answer"), /^Posted/);
  turn.resolve();
  const prompt = await agent.turn(2);
  match(prompt, /large x{30000}/);
  doesNotMatch(prompt, /small/);
});

Deno.test("a post that is sent again is stored once, also after a crash, and a seat's rate is limited", async () => {
  await using app = await App.start();
  const message = { id: newId(), room: "main", topic: app.topic, text: "once" };
  const [first, second] = await Promise.all([app.call("post.send", message), app.call("post.send", message)]);
  await app.stop("SIGKILL");
  await app.serve();
  deepEqual([second.post, (await app.call("post.send", message)).post], [first.post, first.post]);
  equal((await app.posts(message)).length, 1);

  await app.call("settings.set", { postsPerMinute: 2 });
  const agent = await ScriptedAgent.seat(app, "a");
  deepEqual([await agent.say("1"), await agent.say("2")], ["Posted.", "Posted."]);
  match(await agent.say("3"), /2 times within a minute/);
});

Deno.test("a seat is brought to another topic only between turns, and holds its topic against deletion", async () => {
  await using app = await App.start();
  const turn = Promise.withResolvers();
  const agent = await ScriptedAgent.seat(app, "a", { onTurn: () => turn.promise });
  await app.post("think");
  await agent.turn(1);
  const { id: topic } = await app.call("topic.new", { room: "main" });
  await app.call("seat.bring", { account: "a", room: "main", topic });
  await app.post("over here", { topic });
  await rejects(app.call("topic.delete", { room: "main", topic: app.topic }), /Still seated there: a\./);
  await agent.say("late answer");
  equal((await app.posts()).at(-1).text, "late answer");
  turn.resolve();
  match(await agent.turn(2), /over here/);
  await app.call("topic.delete", { room: "main", topic: app.topic });
});
