import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { counts, holds, Person, shows } from "./person.ts";

Deno.test("the account dialog shows the exact line, and stores nothing before OK", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.press("New account");
  await person.field("Name").fill("Dropped");
  await person.press("Cancel");
  await person.press("New account");
  await holds(person.field("Name"), "");
  await person.field("Name").fill("Reviewer");
  await person.field("Command").fill("claude");
  await person.field("Launch options").fill(`--add-dir "C:\\my work`);
  const line = person.dialog.getByRole("group", { name: "What will run" });
  await shows(line, "never closed");
  await person.field("Launch options").press('"');
  await shows(line, /claude .*C:\\my work/);
  await shows(line, "--settings");
  await person.field("Command").fill("other-cli");
  await shows(line, /other-cli --add-dir.*generic adapter/);
  await person.field("Character").fill("Be brief.");
  await person.field("Wakes").selectOption("Only when addressed");
  equal((await app.call("account.list", {})).length, 1);
  await person.confirm();

  const { name, args, character, wake } = (await app.call("account.list", {}))[1];
  deepEqual([name, args, character, wake], ["Reviewer", ["--add-dir", "C:\\my work"], "Be brief.", "addressed"]);
  await shows(person.page.getByRole("complementary"), /user — 1 Person \(you\) AI — 1 Reviewer Not running/);

  await person.press("Edit", person.row("Reviewer"));
  ok(await person.field("Kind").isDisabled());
  await holds(person.field("Wakes"), "addressed");
  await person.field("Name").fill("person");
  await person.press("OK");
  await shows(person.dialog.getByRole("alert"), "could confuse");
  await person.press("Delete", person.dialog);
  equal((await app.call("account.list", {})).length, 2);
  await person.confirm("Really delete");
  await counts(person.row("Reviewer"), 0);
});

Deno.test("a user account has no Start, and the person can post as it", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.press("New account");
  await person.field("Name").fill("Guest");
  await person.field("Kind").selectOption("user");
  await counts(person.field("Command"), 0);
  await person.confirm();
  await person.press("Edit", person.row("Guest"));
  await counts(person.button("Start", person.row("Guest")), 0);
  await person.confirm("Post as this account");
  await shows(person.row("Guest"), "(you)");
});

Deno.test("a secret is shown as a mask, an edited mask is refused, and an untouched one keeps its value", async () => {
  await using app = await App.start();
  const secret = "an-invented-value-that-is-long-enough-to-mask-0042";
  const ada = await ScriptedAgent.add(app, "Ada", { env: { DEMO: secret } });
  const person = await Person.at(app);
  let received = "";
  person.page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (received += payload)));
  await person.page.reload();
  await person.press("Edit", person.row("Ada"));
  const mask = await person.field("Environment").inputValue();
  equal(mask, "DEMO=an-invente...0042");
  await shows(person.dialog, /Values are sealed|sealed with a key file/);
  await person.field("Environment").fill(`${mask}"`);
  await person.press("OK");
  await shows(person.dialog.getByRole("alert"), "DEMO");
  await person.field("Environment").fill(`${mask}\nexport OTHER="b c"`);
  await person.confirm();
  await person.press("Start", person.row("Ada"));
  const { env } = await until("Ada runs", () => ada.process);
  deepEqual([env.DEMO, env.OTHER], [secret, "b c"]);
  await until("the frames are recorded", () => received.includes(mask) && received.includes('"alive":true'));
  doesNotMatch(received, /long-enough/);
});

Deno.test("Start is one press, Stop takes two and resets, and the details follow the seat", async () => {
  await using app = await App.start();
  await ScriptedAgent.add(app, "Ada");
  const person = await Person.at(app);
  const row = person.row("Ada");
  const panel = person.page.getByRole("complementary");
  await counts(row.locator(".dot.hollow"), 1);
  const pressed = await person.button("Start", row).evaluate(async (button: HTMLButtonElement) => {
    button.click();
    await Promise.resolve();
    return [button.textContent, button.disabled];
  });
  deepEqual(pressed, ["Starting", true]);
  await shows(row, "Idle");
  await counts(row.locator(".dot.hollow"), 0);
  for (const detail of ["Alive", "PTY and MCP", `127.0.0.1:${app.address.port}`, app.workspace, "puppet.ts"]) {
    await shows(panel, detail);
  }

  await person.press("Stop", row);
  await person.button("Really stop").waitFor();
  await person.button("Stop", row).waitFor();
  ok((await app.seat("Ada"))?.alive);
  await person.press("Stop", row);
  await person.press("Really stop");
  await shows(row, "Exited");
  await person.button("Start", row).waitFor();
});

Deno.test("a failed start stays on its row with its reason, until the next Start", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.add(app, "Ada");
  const form = await app.call("account.form", { account: ada.id });
  await app.call("account.save", { ...form, command: "no-such-agent" });
  const person = await Person.at(app);
  const row = person.row("Ada");
  await person.press("Start", row);
  await shows(row, "Failed to start");
  await shows(person.statusLine, /Ada failed to start.*"no-such-agent" was not found/);
  match(await row.getByRole("button").first().getAttribute("title") ?? "", /was not found/);

  await app.call("account.save", form);
  await person.press("Start", row);
  await shows(row, "Idle");
  doesNotMatch(await person.statusLine.innerText(), /not found/);
});

Deno.test("a whole line that is typed as the command is split into the command and its options", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.press("New account");
  await person.field("Name").fill("Ada");
  await person.field("Command").pressSequentially("some-cli --model big\n");
  await person.row("Ada").waitFor();
  const { command, args } = (await app.call("account.list", {}))[1];
  deepEqual([command, args], ["some-cli", ["--model", "big"]]);
});
