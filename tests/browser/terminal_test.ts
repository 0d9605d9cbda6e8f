import { doesNotMatch, equal, ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { boxOf, Person, shows } from "./person.ts";

/** Waits until Ada's terminal and its view have the same, expected height. */
function fitted(app: App, person: Person, expected: (rows: number) => boolean) {
  return until("the terminal fits the pane", async () => {
    const seat = await app.seat("Ada");
    return seat && expected(seat.rows) && seat.rows === await person.terminal("Ada").locator("> div").count() && seat;
  });
}

Deno.test("terminals never mix, and keep their output after a switch, a reload and the CLI's exit", async () => {
  await using app = await App.start();
  const [ada, bob] = [await ScriptedAgent.seat(app, "Ada"), await ScriptedAgent.seat(app, "Bob")];
  const person = await Person.at(app);
  await person.openTerminal("Ada");
  await person.page.keyboard.type("for-ada");
  await bob.write("from-bob 日本語😀");
  await shows(person.terminal("Ada"), "for-ada");
  doesNotMatch(await person.terminal("Ada").innerText(), /from-bob/);

  await person.openTerminal("Bob");
  await shows(person.terminal("Bob"), "from-bob 日本語😀");
  await person.page.keyboard.type("!");
  await until("Bob has only his key", () => bob.input === "!");
  equal(ada.input, "for-ada");

  await bob.write("\r\nlast words");
  bob.exit(7);
  await shows(person.row("Bob"), /Exited|Failed/);
  await person.page.reload();
  await shows(person.terminal("Bob"), /from-bob.*last words/);
  await shows(person.page.getByRole("region", { name: "Terminal" }), "Exited with status 7");
  await person.openTerminal("Ada");
  await shows(person.terminal("Ada"), "for-ada");
});

Deno.test("each query gets one answer, with two pages open and after a reload", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada", { box: false });
  const queries = [
    "[6n",
    "[?6n",
    "[5n",
    "[c",
    "[>c",
    "[?2004$p",
    "[4$p",
    "P$qm\x1b\\",
    "]10;?\x07",
    "]11;?\x07",
    "]12;?\x07",
    "]4;1;?\x07",
  ];
  const answers = () => ada.input.match(/\x1b[[\]P]/g)?.length ?? 0;
  const people = [await Person.at(app), await Person.at(app)];
  for (const person of people) await person.openTerminal("Ada");
  await ada.write(`${queries.map((query) => `\x1b${query}`).join("")}asked`);
  await until("the backend has answered", () => answers() >= queries.length);
  for (const person of people) await shows(person.terminal("Ada"), "asked");
  await people[0].page.reload();
  for (const [index, person] of people.entries()) {
    await shows(person.terminal("Ada"), "asked");
    await person.openTerminal("Ada");
    await person.page.keyboard.type("~");
    await until("all that the page sent has arrived", () => ada.input.endsWith("~".repeat(index + 1)));
  }
  equal(answers(), queries.length);
});

Deno.test("dragging the divider resizes the terminal, and a hidden page resizes nothing", async () => {
  await using app = await App.start();
  await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app);
  await person.openTerminal("Ada");

  const before = await fitted(app, person, (rows) => rows < 24);
  const divider = await boxOf(person.page.getByRole("separator"));
  await person.page.mouse.move(divider.x + 50, divider.y);
  await person.page.mouse.down();
  await person.page.mouse.move(divider.x + 50, divider.y - 200);
  await person.page.mouse.up();
  const after = await fitted(app, person, (rows) => rows > before.rows + 8);
  await shows(person.page.getByRole("complementary"), `${after.cols} × ${after.rows}`);
  ok(await person.composer.isVisible());

  await person.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await person.page.setViewportSize({ width: 1100, height: 600 });
  await person.page.evaluate(() =>
    new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
  );
  await person.page.keyboard.type("after");
  await shows(person.terminal("Ada"), "after");
  equal((await app.seat("Ada"))?.rows, after.rows);
});

Deno.test("Ctrl+C copies a selection and otherwise reaches the program, and Ctrl+V pastes", {
  ignore: Deno.build.os === "darwin",
}, async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app, { permissions: ["clipboard-read", "clipboard-write"] });
  await ada.write("\r\ncopied-word\r\n");
  await person.openTerminal("Ada");
  await fitted(app, person, (rows) => rows < 24);
  const word = await boxOf(person.terminal("Ada").getByText("copied-word"));
  await person.page.mouse.dblclick(word.x + 10, word.y + 5);
  await person.page.keyboard.press("Control+c");
  await until(
    "it is copied",
    () => person.page.evaluate(async () => await navigator.clipboard.readText() === "copied-word"),
  );
  await person.page.keyboard.press("Control+v");
  await until("it is pasted", () => ada.input === "\x1b[200~copied-word\x1b[201~");
  await person.page.keyboard.press("Control+c");
  await until("the program has the key", () => ada.input.endsWith("\x03"));

  const keys = await person.page.context().newCDPSession(person.page);
  const cyrillic = { key: "м", code: "KeyV", windowsVirtualKeyCode: 86, modifiers: 2 };
  await keys.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...cyrillic });
  await until("it is pasted in a Cyrillic layout too", () => ada.input.endsWith("\x03\x1b[200~copied-word\x1b[201~"));
});

Deno.test("a flood of output is acknowledged and drawn to its end", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app);
  await person.openTerminal("Ada");
  await ada.write(`${`${"x".repeat(78)}\r\n`.repeat(30_000)}the end`);
  await shows(person.terminal("Ada"), "the end");
});
