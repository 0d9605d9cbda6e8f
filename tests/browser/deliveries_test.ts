import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { counts, Person, shows } from "./person.ts";

Deno.test("a post for an absent account waits, and Start delivers it", async () => {
  await using app = await App.start();
  await ScriptedAgent.add(app, "Ada", { onTurn: (_, agent) => agent.say("here I am") });
  const person = await Person.at(app);
  await person.say("@Ada are you there");
  const post = person.post("are you there");
  await shows(post, "Ada · Waiting: it is not running");
  await person.press("Start", post);
  await shows(person.post("here I am"), "Ada");
  await shows(post, "Ada · Delivered");
  await shows(person.page.getByRole("list", { name: "Turns in this topic" }), "Ada 1 turn");
});

Deno.test("a post in a topic with no seat waits for any, unless it is withdrawn", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.add(app, "Ada");
  const person = await Person.at(app);
  await person.say("never mind");
  await person.say("anyone");
  await person.press("Withdraw", person.post("never mind"));
  await shows(person.post("never mind"), "Withdrawn");
  await shows(person.post("anyone"), "Waiting: no agent sits in this topic");
  await person.press("Start Ada", person.post("anyone"));
  match(await ada.turn(1), /anyone/);
  equal(ada.input.includes("never mind"), false);
});

Deno.test("a post waits behind a draft, can be withdrawn and sent again, and is sent now only with the terminal in view", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app);
  await person.openTerminal("Ada");
  await person.page.keyboard.type("do not ");
  await until("the draft has arrived", () => ada.input === "do not ");
  await person.press("Hide terminal");
  await person.say("ship it");
  const post = person.post("ship it");
  await shows(post, "Waiting: there is a draft in its terminal");
  await counts(person.button("Send now"), 0);

  await person.press("Withdraw", post);
  await shows(post, "Ada · Withdrawn");
  await person.press("Send again", post);
  await person.press("Open terminal", post);
  await shows(person.terminal("Ada"), "do not");
  deepEqual(ada.turns, []);
  await person.press("Send now", post);
  await person.press("Type it and press Enter on this screen", post);
  match(await ada.turn(1), /ship it/);
});

Deno.test("a post waits for a running turn, which the person can interrupt", async () => {
  await using app = await App.start();
  const interrupted = Promise.withResolvers<void>();
  const ada = await ScriptedAgent.seat(app, "Ada", { onTurn: () => interrupted.promise });
  const person = await Person.at(app);
  await person.say("a long job");
  await shows(person.row("Ada"), "Working");
  await person.say("stop that");
  await shows(person.post("stop that"), "Waiting: it is in the middle of a turn");
  const typed = ada.input.length;
  await person.press("Interrupt and send");
  await until("the interrupting key arrives", () => ada.input.length > typed);
  interrupted.resolve();
  match(await ada.turn(2), /stop that/);
  await shows(person.post("stop that"), "Ada · Read it and said nothing");
});

Deno.test("a seat that asks something shows that it needs the person, one click from its terminal", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app);
  await ada.write("\r\nDelete everything? (y/n) \x1b]7501;state=blocked\x1b\\");
  await shows(person.row("Ada"), "Needs you");
  await person.say("yes");
  await shows(person.post("yes"), "Waiting: its terminal is asking you something");
  await person.press("Open terminal", person.page.getByRole("status").filter({ hasText: "Ada needs you" }));
  await person.page.locator(".xterm.focus").waitFor();
  await person.page.keyboard.type("n");
  await until("the key arrives, and nothing else", () => ada.input === "n");
});

Deno.test("a paused room holds wakes and says so, and Continue grants turns", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app);
  await person.press("Pause");
  const notice = person.page.getByRole("status").filter({ hasText: "Posts are stored" });
  await shows(notice, "This room is paused");
  await app.cli(["room", "post", "main", "--from", "ci", "--to", "Ada", "build one"]);
  await shows(person.post("build one"), "Waiting: the room is paused");
  await notice.getByLabel("Turns").fill("1");
  await person.press("Continue", notice);
  await ada.turn(1);

  await app.cli(["room", "post", "main", "--from", "ci", "--to", "Ada", "build two"]);
  await shows(notice, "The agents have used the turns");
  await person.press("Continue", person.post("build two"));
  match(await ada.turn(2), /build two/);
  await shows(person.statusLine, "19 turns left");
});

Deno.test("what a silent seat said in its terminal can be read, and posted in one click", async () => {
  await using app = await App.start();
  const fields = { event: "event", session: "session", prompt: "prompt", answer: "answer" };
  const adapter = {
    v: 1,
    id: "puppet",
    name: "Puppet",
    commands: ["deno"],
    hooks: { fields, events: { stop: "ended" } },
  };
  Deno.mkdirSync(join(app.dataFolder, "adapters"));
  Deno.writeTextFileSync(join(app.dataFolder, "adapters", "puppet.json"), JSON.stringify(adapter));
  await ScriptedAgent.seat(app, "Ada", {
    onTurn: (_, { process }) =>
      app.cli(["hook"], { env: process?.env, stdin: JSON.stringify({ event: "stop", answer: "all **fine**" }) }),
  });
  const person = await Person.at(app);
  await person.say("how is it");
  await person.press("Read its answer");
  await shows(person.posts, /Read it and said nothing.*all fine/);
  await person.press("Post its answer");
  await counts(person.posts, 2);
  await shows(person.posts.last(), /Ada .*all fine/);
});

Deno.test("a turn that ends in an error says so, on the post and on the row", async () => {
  await using app = await App.start();
  await ScriptedAgent.seat(app, "Ada", { onTurn: (_, agent) => agent.write("\x1b]7501;state=error\x1b\\") });
  const person = await Person.at(app);
  await person.say("first");
  await shows(person.post("first"), "its turn ended in an error");
  await shows(person.row("Ada"), "Failed");
});

Deno.test("a post that a CLI died on is shown as not delivered, and can be sent again", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada", { box: false, onInput: (_, agent) => agent.exit(1) });
  await ada.write("\x1b[?2004h> \x1b]7501;state=idle\x1b\\");
  const person = await Person.at(app);
  await person.say("fatal");
  await shows(person.posts, "Ada · Not delivered: its CLI has exited");
  await person.press("Send again");
  await shows(person.posts, "Ada · Waiting: its CLI has exited Open terminal Start");
});

Deno.test("a post that a CLI gives no sign of is shown as unconfirmed, until the person's Enter starts its turn", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada", { box: false });
  await ada.write("\x1b[?2004h> \x1b]7501;state=idle\x1b\\");
  const person = await Person.at(app);
  await person.say("into the void");
  await shows(person.posts, /Ada · Unconfirmed.* Open terminal Send again/);
  await person.press("Open terminal");
  await person.page.locator(".xterm.focus").waitFor();
  await person.page.keyboard.press("Enter");
  await until("the Enter arrives", () => ada.input.endsWith("\r"));
  await ada.write("\x1b]7501;state=working\x1b\\");
  await shows(person.posts, "Ada · Delivered");
  equal(ada.input.match(/into the void/g)?.length, 1);
});

Deno.test("a seat at its usage limit says so, and posts wait for it", async () => {
  await using app = await App.start();
  const limit = `\x1b]7501;state=error:msg=${btoa("usage limit reached")}\x1b\\`;
  const ada = await ScriptedAgent.seat(app, "Ada", { onTurn: (_, agent) => agent.write(limit) });
  const person = await Person.at(app);
  await person.say("some work");
  await shows(person.row("Ada"), "Limited");
  await person.say("more work");
  await shows(person.post("more work"), "Waiting: it has reached a usage limit");
  equal(ada.turns.length, 1);
});

Deno.test("a post for an account that has been deleted cannot be sent again", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.add(app, "Ada");
  const person = await Person.at(app);
  await person.say("@Ada are you there");
  await person.press("Withdraw");
  await person.button("Send again").waitFor();
  await app.call("account.remove", { account: ada.id });
  await counts(person.posts.locator(".deliveries").getByRole("button"), 0);
});
