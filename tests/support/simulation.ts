// The real rooms, posting and tables, with simulated agents and a simulated disk. A seed decides the order of every
// sync, keystroke, answer, crash and restart.
import { deepEqual, equal, ok } from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { Posting } from "../../backend/room/posting.ts";
import { Rooms } from "../../backend/room/rooms.ts";
import { newAccount } from "../../backend/store/accounts.ts";
import { Tables } from "../../backend/table/tables.ts";
import { newId } from "../../core/id.ts";
import { DEFAULT_SETTINGS } from "../../core/protocol/settings.ts";
import { freshBudget } from "../../core/rules/budget.ts";
import { isInProgress } from "../../core/rules/table.ts";
import { MemoryLogs } from "./memory_logs.ts";
import { seeded } from "./random.ts";
import { postsIn } from "./scripted_agent.ts";

const MAX_STEPS = 20_000;
const BUDGET = 6;

/** Throws if a rule is broken in this run. Otherwise it says how much happened. */
async function simulate(seed: number) {
  const pick = seeded(seed);
  const chance = (percent: number) => pick(100) < percent;
  const you = newAccount({ name: "person", kind: "user" });
  const agents = Array.from({ length: 2 + pick(7) }, (_, index) => ({
    ...newAccount({
      name: `a${index}`,
      kind: "ai",
      wake: chance(80) ? "default" : chance(50) ? "always" : "addressed",
    }),
    seen: [],
    leftOut: 0,
    refusals: 0,
    /** Set once it has lost a paste or an answer that was on its way. */
    cut: false,
    stop: undefined,
  }));
  const all = [you, ...agents];
  const byId = (id) => all.find((account) => account.id === id);
  const byName = (name) => all.find((account) => account.name === name);
  const stored = { room: { project: "", budget: freshBudget(), unread: {} } };
  const tally = { posts: 0, turns: 0, refusals: 0, crashes: 0, tables: 0, pauses: 0 };
  const acknowledged = [];
  const faults = [];
  /** In a ring, every agent thanks the next one, always. */
  const ring = seed % 5 === 0;
  let talkative = true;
  let unasked = 0;
  let due = [];
  const later = (action) => due.push(action);
  const logs = new MemoryLogs(later);
  let world;

  function boot() {
    const rooms = new Rooms({
      logs,
      accounts: { all, you, byId, byName, find: (key) => byId(key) ?? byName(key) },
      preferences: {
        settings: { ...DEFAULT_SETTINGS, turnBudget: BUDGET },
        room: () => stored.room,
        setRoom: (_, room) => stored.room = room,
        setLastTopic() {},
      },
      emit() {},
      stored() {},
      report: (error) => faults.push(error),
    });
    const posting = new Posting(rooms);
    const seats = {
      start: ({ account }) => Promise.resolve(seat(byId(account))),
      stop: (id) => Promise.resolve(byId(id).stop?.()),
      forget() {},
    };
    const room = rooms.room("main");
    world = { rooms, posting, room, topic: room.latestTopic(), tables: new Tables(rooms, posting, seats) };
    for (const agent of agents) if (chance(85)) seat(agent);
  }

  function read(agent, text) {
    agent.leftOut += Number(/^\(Pullcept: (\d+) posts? left out/m.exec(text)?.[1] ?? 0);
    const posts = postsIn(text).flatMap(({ message_id }) => world.topic.log.postWithId(message_id) ?? []);
    agent.seen.push(...posts.map(({ seq }) => seq));
    return posts;
  }

  function seat(agent) {
    const place = world.rooms.admit({ room: "main", topic: world.topic.id, account: agent.id });
    const step = (action) => later(() => participant.hold !== "exited" && action());
    const become = (hold) => {
      [participant.hold, participant.state] = [hold, hold === "turn" ? "working" : "idle"];
      place.changed();
    };
    const end = () => {
      place.turnEnded({ certain: true });
      become(null);
    };
    const speak = async () => {
      const next = agents[(agents.indexOf(agent) + 1) % agents.length];
      const to = ring ? [next.name] : chance(30) ? [agents[pick(agents.length)].name] : undefined;
      const sent = await world.posting.say(place, { id: newId(), text: "thanks", to, done: chance(60) })
        .catch((error) => equal(error.problem?.code, "table-not-your-turn"));
      if (participant.hold === "exited") return;
      if (sent?.kind === "behind") {
        ok(++agent.refusals <= 2, "a seat was refused three times in a row");
        tally.refusals++;
        read(agent, sent.inbox);
        return step(ring || chance(80) ? speak : end);
      }
      if (sent) acknowledged.push(sent.post);
      step(end);
    };
    let parcel;
    const participant = {
      id: agent.id,
      account: agent.id,
      state: "starting",
      hold: "starting",
      interrupt() {},
      heard() {},
      deliver(given) {
        if (participant.hold !== null) return given.report({ kind: "held" });
        parcel = given;
        become("turn");
        step(() => {
          const posts = read(agent, given.text);
          const asked = given.text.includes('"role":"app"') || posts.some(({ role }) => role === "admin");
          if (!asked) ok(++unasked <= BUDGET + agents.length, "the room gave more turns than its budget");
          [parcel, agent.refusals] = [undefined, 0];
          tally.turns++;
          given.report({ kind: "confirmed" });
          step((talkative && ring) || chance(talkative ? 70 : 0) ? speak : end);
        });
      },
    };
    agent.draft = () => participant.hold === null && (become("draft"), step(() => become(null)));
    agent.stop = () => {
      agent.cut ||= participant.hold === "turn";
      [participant.hold, agent.stop] = ["exited", undefined];
      parcel?.report({ kind: "failed", reason: "exited" });
      place.leave();
    };
    place.sit(participant, { fresh: false });
    step(() => become(null));
    return participant;
  }

  const at = () => ({ room: "main", topic: world.topic.id });
  const expected = (error) => ok(/^table-/.test(error.problem?.code), error);
  function disturb() {
    const agent = agents[pick(agents.length)];
    const roll = pick(100);
    if (roll < 55) {
      const sender =
        [{ role: "admin" }, { role: "admin" }, { role: "cli", label: "ci" }, { role: "mcp", label: "hub" }][pick(4)];
      if (sender.role === "admin") unasked = 0;
      const message = { id: newId(), text: "x".repeat(chance(10) ? 5000 : 5), to: chance(40) ? [agent.name] : [] };
      return world.posting.send(sender, message, at()).then(({ post }) => acknowledged.push(post));
    }
    if (roll < 70) return agent.stop && agent.draft();
    if (roll < 85) return agent.stop ? agent.stop() : seat(agent);
    if (roll < 92) {
      const seats = agents.slice(0, 2 + pick(agents.length - 1)).map(({ name }) => name);
      return world.tables.start({ ...at(), seats, question: "why?" }, { role: "admin" })
        .then(() => (tally.tables++, unasked = 0), expected);
    }
    tally.crashes++;
    due = [];
    world.tables[Symbol.dispose]();
    for (const agent of agents) Object.assign(agent, { stop: undefined, cut: true });
    logs.crash(pick);
    boot();
  }

  let steps = 0;
  async function settle(disturbances: number) {
    while (due.length > 0 || disturbances > 0) {
      ok(++steps < MAX_STEPS, "the run does not end");
      const disturbs = disturbances > 0 && (due.length === 0 || chance(15));
      if (disturbs) disturbances--;
      Promise.try(disturbs ? disturb : due.splice(pick(due.length), 1)[0]).catch((error) => faults.push(error));
      await setImmediate();
      if (faults.length > 0) throw faults[0];
    }
  }

  try {
    boot();
    await settle(5 + pick(25));
    if (world.room.view.paused) tally.pauses++;

    // The person comes back, seats everyone, and lets the room run until nothing waits.
    talkative = false;
    for (const agent of agents) if (!agent.stop) seat(agent);
    if (world.topic.view.table?.status === "interrupted") {
      world.tables.resume(at()).catch((error) => faults.push(error));
    }
    do {
      unasked = 0;
      world.room.release();
      await setImmediate();
      await settle(0);
    } while (world.room.view.paused);

    const { log, view } = world.topic;
    ok(!view.table || !isInProgress(view.table), "a table has not ended");
    for (const { seq, id } of acknowledged) equal(log.post(seq)?.id, id, "an acknowledged post is lost");
    const posts = [...log.forward(0)];
    tally.posts = posts.length;
    for (const agent of agents) {
      deepEqual(agent.seen, [...new Set(agent.seen)].sort((a, b) => a - b), "a post was shown twice or out of order");
      for (const post of posts) {
        const { state } = world.topic.deliveries(post).find(({ account }) => account === agent.id) ?? {};
        const excused = agent.cut && ["unconfirmed", "failed", "errored"].includes(state);
        ok(!state || agent.seen.includes(post.seq) || excused, `post ${post.seq} is ${state}, and was never shown`);
      }
      const offered = posts.filter(({ seq, account }) => seq <= agent.seen.at(-1) && account !== agent.id);
      if (!agent.cut) equal(agent.seen.length + agent.leftOut, offered.length, "a post was left out in silence");
    }
    return tally;
  } catch (error) {
    throw new Error(`Seed ${seed}: ${error.message}`, { cause: error });
  } finally {
    world.tables[Symbol.dispose]();
  }
}

/** Runs that many seeds, and adds up what happened in them. */
export async function simulateMany(runs: number) {
  const total = {};
  for (let seed = 1; seed <= runs; seed++) {
    for (const [name, count] of Object.entries(await simulate(seed))) total[name] = (total[name] ?? 0) + count;
  }
  return total;
}
