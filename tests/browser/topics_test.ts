import { deepEqual, equal, match, ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { writeTopic } from "../support/big_folder.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { boxOf, counts, holds, Person, shows } from "./person.ts";

Deno.test("a topic is listed from its first post, latest first, is renamed in place and comes back", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.say("the first");
  await counts(person.topics, 1);
  await person.newTopic();
  await counts(person.topics, 1);
  await person.say("the second");
  await counts(person.topics, 2);
  await shows(person.topics.first(), "the second");

  await person.button("the first").dblclick();
  await person.page.keyboard.type("dropped");
  await person.page.keyboard.press("Escape");
  await person.button("the first").dblclick();
  await person.page.keyboard.type("Renamed\n");
  await shows(person.title, "Renamed");
  await person.page.reload();
  await shows(person.posts, "the first");
  await until("the window has the topic's title", async () => (await person.page.title()).startsWith("Renamed"));
});

Deno.test("a seat stays with its topic, and is brought in one click", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  await app.post("old business");
  const person = await Person.at(app);
  await person.newTopic();
  await shows(person.row("Ada"), "In “old business”");
  await person.press("Bring Ada here");
  await person.say("new business");
  match(await ada.turn(2), /new business/);

  await person.press("old business");
  await person.say("@Ada back again");
  await shows(person.post("back again"), "Waiting: it sits in another topic");
  await person.press("Bring here", person.row("Ada"));
  match(await ada.turn(3), /back again/);
});

Deno.test("Continue where I left off brings back the topic and its seats, and spends no turn", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada", { onTurn: (_, agent) => agent.say("noted") });
  await app.post("yesterday");
  await until("Ada has answered", async () => (await app.posts()).length === 2);
  await app.stop();
  await app.serve();
  const person = await Person.at(app);
  await person.page.getByRole("button", { name: "Continue where I left off" }).click();
  await shows(person.title, "yesterday");
  await shows(person.row("Ada"), "Idle");
  await person.say("today");
  match(await ada.turn(2), /today/);
});

Deno.test("a deleted topic takes two presses, and can be undone, restored or erased", async () => {
  await using app = await App.start();
  await app.post("precious");
  const person = await Person.at(app);
  async function remove() {
    await person.topics.hover();
    await person.press("Delete", person.topics);
    await counts(person.topics, 1);
    await person.press("Really delete");
    await counts(person.topics, 0);
  }
  await remove();
  await counts(person.posts, 0);
  await person.press("Undo");
  await remove();
  await person.press("Trash");
  await person.press("Restore");
  await shows(person.dialog, "The trash is empty");
  await person.press("Close");
  await person.press("precious");
  await person.post("precious").waitFor();

  await remove();
  await person.press("Trash");
  await person.press("Erase");
  await person.press("Erase for good");
  await shows(person.dialog, "The trash is empty");
  deepEqual(await app.call("trash.list", {}), []);
});

Deno.test("a room is made, switched to and deleted, and an invalid name is refused with a suggestion", async () => {
  await using app = await App.start();
  await app.post("in main");
  const person = await Person.at(app);
  await person.press("New room");
  await person.field("Name").fill("Data Model");
  await person.press("Create");
  await shows(person.dialog.getByRole("alert"), '"data-model"');
  await holds(person.field("Name"), "Data Model");
  await person.field("Name").fill("data-model");
  await person.field("Project folder").fill(app.workspace);
  await person.confirm("Create");
  await shows(person.title, "#data-model");
  await person.say("in the new room");
  await shows(person.topics, "in the new room");
  equal((await app.call("room.open", { room: "data-model" })).room.project, app.workspace);

  await person.press("main");
  await shows(person.posts, "in main");
  await person.press("data-model");
  await shows(person.posts, "in the new room");
  await person.press("Settings of #data-model");
  await person.press("Delete", person.dialog);
  await person.confirm("Really delete");
  await shows(person.posts, "in main");
  await counts(person.button("data-model"), 0);
  await person.press("Undo");
  await person.button("data-model").waitFor();
});

Deno.test("at 800 pixels the topics are a drawer, and nothing is wider than the window", async () => {
  await using app = await App.start();
  await app.post(`${"long".repeat(200)}\n\`\`\`\n${"code ".repeat(100)}\n\`\`\``);
  const person = await Person.at(app, { viewport: { width: 800, height: 600 } });
  await person.posts.locator("pre").waitFor();
  for (const part of [person.posts, person.title, person.composer, person.row("Person")]) {
    const { x, width } = await boxOf(part);
    ok(x + width <= 800);
  }
  await counts(person.topics, 0);
  await person.press("Rooms and topics");
  await counts(person.topics, 1);
  await person.press("New topic");
  await counts(person.topics, 0);
  await counts(person.posts, 0);
});

Deno.test("a seat that cannot be resumed sits down as a new session and says so", async () => {
  await using app = await App.start();
  const resume = `"${Deno.execPath()}" eval "Deno.exit(1)" {session_id}`;
  const ada = await ScriptedAgent.seat(app, "Ada", {
    args: ["{session_id}"],
    resume,
    onTurn: (_, agent) => agent.say("noted"),
  });
  const person = await Person.at(app);
  await person.say("remember this");
  await person.post("noted").waitFor();
  await app.call("seat.stop", { account: ada.id, room: "main" });
  await person.press("Start", person.row("Ada"));
  await shows(person.row("Ada"), /Idle.*New session: the earlier one could not be resumed/);
});

Deno.test("of many rooms only the first are drawn, and the list scrolls to the others and to the one in view", async () => {
  await using app = await App.start();
  for (let room = 100; room < 300; room++) writeTopic(app.dataFolder, `room-${room}`, 1, room);
  const person = await Person.at(app);
  const list = person.page.getByRole("list", { name: "Rooms" });
  const rooms = list.getByRole("listitem");
  await counts(rooms, 50);
  await rooms.last().scrollIntoViewIfNeeded();
  await counts(rooms, 100);
  await person.page.keyboard.press("Alt+Shift+ArrowUp");
  await shows(person.title, "#room-299");
  await until("its row is in view", async () => {
    const [row, frame] = await Promise.all([rooms.filter({ hasText: "room-299" }), list].map(boxOf));
    return row.y + row.height <= frame.y + frame.height + 1;
  });
});

Deno.test("a topic of today has its time in the list, and from the next day on its date", async () => {
  await using app = await App.start();
  await app.post("one");
  const person = await Person.at(app);
  await person.page.clock.install();
  await person.page.reload();
  await shows(person.topics, /\d:\d\d/);
  await person.page.clock.fastForward(24 * 3_600_000);
  await shows(person.topics, /one [A-Z][a-z]{2} \d/);
});
