import { equal, match, ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { counts, holds, Person, shows } from "./person.ts";

const agreeing = { onTurn: (_: string, agent: ScriptedAgent) => agent.say(`${agent.name} says tabs`, { done: true }) };
const progressOf = (person: Person) => person.page.getByRole("region", { name: "Round table" });

Deno.test("Discuss this shows the cost, holds a table in a new room and pins its conclusion", async () => {
  await using app = await App.start();
  await app.post("Tabs or spaces?");
  await app.call("delivery.withdraw", {
    room: "main",
    topic: app.topic,
    seq: (await app.posts())[0].seq,
    account: null,
  });
  await ScriptedAgent.seat(app, "Ada", agreeing);
  await ScriptedAgent.add(app, "Bob", agreeing);
  const person = await Person.at(app);
  await person.posts.hover();
  await person.press("Discuss this");
  await holds(person.field("Question"), "Tabs or spaces?");
  ok(await person.button("Start", person.dialog).isDisabled());
  await person.field("Bob").check();
  await shows(person.dialog, "Costs at most 16 turns");
  await person.field("Turns in all").fill("4");
  await shows(person.dialog, "Costs at most 12 turns");
  await person.field("Room").fill("Not Valid");
  await person.press("Start", person.dialog);
  await shows(person.dialog.getByRole("alert"), '"not-valid"');
  await person.field("Room").fill("");
  await person.confirm("Start");

  await shows(person.title, /#table-\d{4}-\d\d-\d\d/);
  await shows(person.post("Conclusion").locator(".conclusion"), /Agreed.*says tabs/);
  await shows(person.post("Ada says tabs").first(), "votes to finish");
  await counts(progressOf(person), 0);
  await person.newTopic();
  await person.page.getByTitle("Decisions of this room").click();
  await shows(person.dialog, "says tabs");
  await person.confirm("Show in its topic");
  await person.posts.locator(".conclusion").waitFor();
});

Deno.test("a table shows its progress, and can be paused, resumed and stopped", async () => {
  await using app = await App.start();
  const adaMaySpeak = Promise.withResolvers<void>();
  await ScriptedAgent.seat(app, "Ada", { onTurn: (_, agent) => adaMaySpeak.promise.then(() => agent.say("spaces")) });
  const bob = await ScriptedAgent.seat(app, "Bob", { onTurn: () => new Promise(() => {}) });
  const person = await Person.at(app);
  await person.press("Round table");
  await person.field("Question").fill("Which?");
  await person.field("Room").fill("main");
  await person.confirm("Start");
  const progress = progressOf(person);
  await shows(progress, /Turn 1 of 6.*Ada speaking Bob/);

  await person.press("Pause", progress);
  await shows(progress, "Paused");
  adaMaySpeak.resolve();
  await shows(progress, "Paused · Turn 2 of 6");
  equal(bob.turns.length, 0);
  await person.press("Resume");
  match(await bob.turn(1), /spaces/);
  await shows(progress, "Bob speaking");
  await person.press("Stop", progress);
  await person.press("Really stop");
  await counts(progress, 0);
  equal((await app.call("topic.get", { room: "main", topic: app.topic })).table?.status, "stopped");
});

Deno.test("after a crash a table is shown as interrupted, and Resume takes it to its conclusion", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada", { onTurn: () => new Promise(() => {}) });
  await ScriptedAgent.seat(app, "Bob", agreeing);
  await app.call("table.start", { room: "main", topic: app.topic, seats: ["Ada", "Bob"], question: "Which?" });
  await until("Ada has the question", () => ada.turns.length === 1);
  await app.stop("SIGKILL");
  ada.script = agreeing;
  await app.serve();
  const person = await Person.at(app);
  await person.press("Which?");
  await shows(progressOf(person), "Interrupted");
  await person.press("Resume");
  await shows(person.posts.locator(".conclusion"), "Agreed");
});
