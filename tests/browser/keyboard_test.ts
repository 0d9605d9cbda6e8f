import { equal, match } from "node:assert/strict";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { counts, holds, Person, shows } from "./person.ts";

const focus = (person: Person) => person.page.locator(":focus");

async function command(person: Person, words: string) {
  await person.page.keyboard.press("Control+K");
  await person.page.keyboard.type(`${words}\n`);
}

Deno.test("the main job can be done with the keyboard alone", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.add(app, "Ada", { onTurn: (_, agent) => agent.say("use a queue") });
  const person = await Person.at(app);
  const { keyboard } = person.page;
  await command(person, "start ada");
  await shows(person.row("Ada"), "Idle");
  await keyboard.type("what do we use?\n");
  await person.post("use a queue").waitFor();

  await keyboard.press("ArrowUp");
  await shows(focus(person), "use a queue");
  await keyboard.press("ArrowUp");
  await shows(focus(person), "what do we use?");
  await keyboard.press("ArrowDown");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await shows(person.post("use a queue"), "Pinned");

  await ada.write("\r\nAllow? \x1b]7501;state=blocked\x1b\\");
  await shows(person.row("Ada"), "Needs you");
  await keyboard.press("Control+J");
  await person.page.locator(".xterm.focus").waitFor();
  await keyboard.type("y");
  await until("the answer arrives", () => ada.input.endsWith("y"));
  await keyboard.press("Control+Shift+O");
  await shows(person.title, "New topic");
  await keyboard.type("a second topic\n");
  await shows(person.title, "a second topic");
  await keyboard.press("Alt+ArrowDown");
  await shows(person.title, "what do we use?");
  await keyboard.press("Alt+ArrowUp");

  await keyboard.press("Control+Shift+D");
  await person.button("Show in its topic").waitFor();
  for (const key of ["Tab", "Tab", "Enter"]) await keyboard.press(key);
  await shows(person.page.locator(".visited"), "use a queue");
  await command(person, "stop ada");
  await shows(person.row("Ada"), "Exited");
});

Deno.test("a terminal keeps its own keys, and an IME conversion runs no command", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app);
  const { keyboard } = person.page;
  await person.openTerminal("Ada");
  for (const key of ["Control+k", "Control+j", "Alt+ArrowUp", "Control+Shift+L"]) await keyboard.press(key);
  await keyboard.type("back");
  await holds(person.composer, "back");
  await until("the keys arrive", () => ada.input.includes("\x1b"));
  match(ada.input, /^\v\n\x1b\[1;[35]A$/);
  await counts(person.page.getByRole("dialog"), 0);

  await keyboard.press("Control+K");
  const field = person.dialog.getByRole("combobox");
  await person.confirmConversion(field);
  await holds(field, "日本");
  equal(await person.page.getByRole("dialog", { name: "Commands" }).count(), 1);
});

Deno.test("Escape closes the settings from a tab, and a click beside the palette closes it", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.press("Settings");
  await person.page.getByRole("tab", { name: "General" }).press("ArrowDown");
  await person.field("Density").waitFor();
  await person.page.keyboard.press("Escape");
  await counts(person.page.getByRole("dialog"), 0);

  await person.press("Commands");
  await person.dialog.getByRole("combobox").click();
  await person.page.mouse.click(5, 5);
  await counts(person.page.getByRole("dialog"), 0);
});

Deno.test("the composer gets the keyboard when a terminal is hidden, and what is typed over the posts", async () => {
  await using app = await App.start();
  await ScriptedAgent.seat(app, "Ada");
  await app.post("a post");
  const person = await Person.at(app);
  await person.openTerminal("Ada");
  await person.press("Hide terminal");
  await person.page.keyboard.type("one");
  await person.post("a post").click();
  await person.page.keyboard.type("two");
  await holds(person.composer, "onetwo");
});

Deno.test("Ctrl+Enter submits a dialog from a field of several lines", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.press("New account");
  await person.field("Name").fill("Ada");
  await person.field("Command").fill("ada");
  await person.field("Character").press("Control+Enter");
  await person.row("Ada").waitFor();
});
