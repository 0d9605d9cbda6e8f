import { equal, ok } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../bench/figures.ts";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { processesOf, usageOf } from "../support/processes.ts";
import { size } from "./size.ts";

Deno.test("over a long run of 8 seats that start, talk and stop, memory, descriptors, threads and processes stay flat", async () => {
  await using app = await App.start();
  const [starts, minutes] = [size(24, 1000), size(0, 30)];
  const agents = [];
  for (let index = 0; index < 8; index++) {
    agents.push(await ScriptedAgent.seat(app, `a${index}`, { onTurn: (_, agent) => agent.say("ok") }));
  }
  const began = performance.now();
  const samples = [];
  for (let start = 0; start < starts; start++) {
    const agent = agents[start % agents.length];
    await app.call("seat.stop", { account: agent.id, room: "main" });
    await agent.start();
    const turns = agents.map(({ turns }) => turns.length);
    await app.post(`round ${start}`);
    await Promise.all(agents.map((agent, index) => agent.turn(turns[index] + 1)));
    await until("all are idle", async () => (await app.call("seat.list", {})).every(({ hold }) => hold === null));
    await sleep(Math.max(0, began + (start + 1) / starts * minutes * 60_000 - performance.now()));
    app.events.length = 0;
    samples.push({ ...usageOf(app.backend.pid), processes: processesOf(app.dataFolder).length });
  }

  // A collection or a sync may be under way at any one moment. Memory swings with the collections, so its median counts.
  const third = Math.floor(samples.length / 3);
  const [first, before, after] = [0, 1, 2].map((part) => {
    const ofPart = samples.slice(part * third, (part + 1) * third);
    const at = (share, key) => percentile(ofPart.map((each) => each[key]), share);
    const [descriptors, threads, processes] = ["descriptors", "threads", "processes"].map((key) => at(0, key));
    return { megabytes: Math.round(at(0.5, "megabytes")), descriptors, threads, processes };
  });
  console.table([first, before, after]);
  equal(after.processes, before.processes);
  ok(after.descriptors <= before.descriptors && after.threads <= before.threads + 2);
  // The quick run is over before the heap has reached its working size.
  ok(after.megabytes <= before.megabytes + size(15, 4));
});
