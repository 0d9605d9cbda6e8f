import { deepEqual, equal, match, ok } from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ProviderKind } from "../../core/protocol/assistant.ts";
import { heldText, MockProvider, openProject, Talk } from "../e2e/mock_provider.ts";
import { commit, writeFiles } from "../e2e/workspace_project.ts";
import { App } from "../support/app.ts";
import { until } from "../support/until.ts";
import { atAssistant } from "./at_assistant.ts";
import { boxOf, counts, holds, Person, shows } from "./person.ts";
import { Workbench } from "./workbench.ts";

const ignore = Deno.build.os === "windows";
const run = (command: string): [string, object] => ["run_command", { command }];

Deno.test("someone with only a key adds a provider, is greeted, and sees the answer as it comes", async () => {
  await using app = await App.start();
  await openProject(app);
  const mock = new MockProvider(app, "qwen");
  const { person, panel, log, prompt, ask } = await atAssistant(app);
  await person.press("Add a provider", panel);
  await person.field("API key").and(person.page.locator(":focus")).waitFor();
  await person.field("Provider").selectOption("qwen");
  await person.field("Region").selectOption({ label: "Mainland China" });
  await holds(person.field("Address"), "https://dashscope.aliyuncs.com/compatible-mode/v1");
  await person.field("Address").fill(mock.address);
  await person.field("API key").fill(mock.key);
  await person.confirm();
  await shows(panel, `Folder ${app.workspace} Branch None Changed None Ports None`);
  await prompt.fill("Hello <b>there</b>");
  await person.confirmConversion(prompt);
  await prompt.fill("Hello <b>there</b>");
  await prompt.press("Enter");
  await person.press("mock-small", person.dialog);
  await person.confirm("Use");
  equal(mock.requests.length, 0);

  const slow = heldText("First **half**", " and ![the](http://127.0.0.1:1/x.png) rest.");
  mock.will(slow, heldText("Never ends"));
  await prompt.press("Enter");
  await shows(log, "Hello <b>there</b> First half");
  await person.page.reload();
  await shows(log, "First half");
  slow.release();
  await shows(panel, /First half and .* rest\..*Tokens: 120 in, 30 out/);
  deepEqual([mock.requests[0].model, await log.locator("img").count()], ["mock-small", 0]);

  await ask("More");
  await shows(log, "Never ends");
  await person.press("Stop the assistant");
  await shows(log, "Never ends Stopped. Continue");

  await person.press("New conversation");
  await shows(panel, "Ask about this project");
  await person.press("Conversations");
  await panel.getByRole("searchbox").fill("never");
  await person.press("Rename", panel);
  await person.field("Title").fill("Renamed");
  await person.confirm();
  await panel.getByRole("button", { name: /^Renamed/ }).click();
  await shows(log, "Never ends");
});

Deno.test("each provider's stream, and each of its failures, gives a clear message and loses nothing", async (test) => {
  await using app = await App.start();
  await openProject(app, { "a.txt": "alpha", "日本.txt": "beta" });
  const mocks = [];
  for (const kind of ProviderKind.options) mocks.push(await MockProvider.add(app, kind));
  const { person, panel, log, ask, choose } = await atAssistant(app);
  const goOn = () => person.press("Continue", panel);

  for (const mock of mocks) {
    await test.step(mock.kind, async () => {
      const { kind, address } = mock;
      await person.press("New conversation");
      await choose(mock.choice);
      mock.will({
        reasoning: "Two files.",
        calls: [["read_file", { path: "a.txt" }], ["read_file", { path: "日本.txt" }], ["read_file", '{"path": "a.t']],
      }, { text: ["Read ", "both."] });
      await ask("Read them");
      await shows(
        log,
        /Reasoning read_file a.txt read_file 日本.txt read_file The arguments are not valid.* Read both\.$/,
      );
      deepEqual(mock.results.slice(0, 2), ["alpha", "beta"]);
      match(mock.results[2], /not a JSON object/);

      const setKey = (key: string) =>
        app.call("assistant.provider.save", { fresh: false, name: kind, kind, address, key });
      await setKey("sk-wrong-key");
      await ask("With a wrong key");
      await shows(log, `${kind} refused the API key (Incorrect API key provided: \${API_KEY`);
      await setKey(mock.key);
      mock.will({ status: 429, headers: { "retry-after": "1" } }, { text: ["After the wait."] });
      await goOn();
      await shows(log, /Trying again in 1 s\. After the wait\.$/);
      ok(mock.times.at(-1) - mock.times.at(-2) >= 990);
      ok(JSON.stringify(mock.requests.at(-1)).includes("With a wrong key"));

      const breaking = heldText("Second part");
      mock.will({ text: ["First part"], calls: [run("echo > m")], cut: "ends" }, { ...breaking, cut: "breaks" });
      mock.will({ text: ["Last part"] });
      await ask("Cut short ".repeat(2000));
      await shows(log, `First part The answer from ${kind} broke off`);
      await goOn();
      await shows(log, "Second part");
      breaking.release();
      await shows(log, `Second part The answer from ${kind} broke off`);
      await goOn();
      await shows(log, /Last part$/);
      match(JSON.stringify(mock.requests.at(-1)), /First part.*Second part/);

      mock.maxLength = 15_000;
      mock.will({ text: ["It fits now."] });
      await ask("Overflow");
      await shows(panel, /Read them.*too long for this model.*It fits now\. \d+ earlier messages are left out/);
      await ask("Too long by itself ".repeat(1000));
      await shows(log, "Even the last message alone is too long");
    });
  }
  deepEqual(await app.call("assistant.record", { project: app.workspace, last: 1 }), []);
});

Deno.test(
  "the dialog opens with the panel out of view, shows all of a command, and Enter denies",
  { ignore },
  async () => {
    await using app = await App.start();
    await openProject(app);
    const mock = await MockProvider.add(app);
    const person = await Person.at(app);
    const loaded = await person.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    deepEqual(loaded.filter((name) => /assistant|approval/.test(name)), []);
    const talk = new Talk(app, mock.choice);
    const [spaced, turned] = [`echo a${" ".repeat(2000)}; touch m`, "echo a\u202e; touch m"];
    mock.will({
      calls: [run(spaced), run(turned), run("cat ~/x"), run(spaced), run(`${"echo a\n".repeat(99)}touch n`)],
    });
    await talk.send("Go");
    const asked = person.dialog.getByRole("group", { name: "What is asked for" });
    const focused = () => person.page.evaluate(() => document.activeElement?.textContent);

    await shows(asked, "echo a⟨2000 spaces⟩; touch m");
    await shows(person.dialog, new RegExp(`Risk HIGH .*Directory ${app.workspace}`));
    await until("Deny has the focus", async () => await focused() === "Deny");
    await person.page.keyboard.press("Enter");
    await shows(asked, "echo a⟨U+202E⟩; touch m");
    await until("Deny has the focus again", async () => await focused() === "Deny");
    await person.page.keyboard.press("Escape");
    await shows(person.dialog, `Outside the scope: ${join(app.home, "x")}`);
    await person.page.reload();
    await person.press("Deny", person.dialog);
    await shows(asked, "⟨2000 spaces⟩");
    deepEqual(readdirSync(app.workspace), []);
    await person.press("Run once");
    await shows(person.dialog, /The command has 100 lines.*Scroll to the end/);
    ok(await person.button("Run once").isDisabled());
    await person.dialog.getByText("Time limit").scrollIntoViewIfNeeded();
    await person.confirm("Run once");
    await talk.ended();
    deepEqual([readdirSync(app.workspace).sort(), mock.results[3]], [["m", "n"], "a\n[exit code 0]"]);
  },
);

Deno.test(
  "the person types in a command's terminal, approves a diff, and finds both on record",
  { ignore },
  async () => {
    await using app = await App.start();
    await openProject(app, { "a.txt": "one\n" });
    const mock = await MockProvider.add(app);
    const { person, log, ask, choose } = await atAssistant(app);
    await choose(mock.choice);
    mock.will({
      calls: [run('read -p "Name? " name; echo "Hi $name"'), ["edit_file", {
        path: "a.txt",
        old_text: "one",
        new_text: "two",
      }]],
    });
    await ask("Go");
    await shows(person.dialog, "Run this command?");
    await person.confirm("Run once");
    await person.press("Watch in its terminal");
    const terminal = person.page.locator(".xterm").filter({ hasText: "Name?" });
    await terminal.click();
    await person.page.keyboard.type("Ada\n");
    await shows(person.dialog, "a.txt @@ -1,1 +1,1 @@ -one +two");
    await person.confirm("Save");
    await shows(log, /Done\.$/);
    deepEqual(mock.results, ["Name? Ada\nHi Ada\n[exit code 0]", "Saved a.txt."]);
    await person.press("Requests and decisions");
    await shows(person.dialog, /Approved edit_file a.txt .* Approved read -p/);
  },
);

Deno.test("an invited assistant is a participant that answers posts and can be stopped", async () => {
  await using app = await App.start();
  const mock = await MockProvider.add(app);
  const { person, choose } = await atAssistant(app);
  await choose(mock.choice);
  await person.press("Invite to this topic");
  await shows(person.page.getByRole("contentinfo"), "Write @Assistant to ask it");
  mock.will({ calls: [["say_to_room", { content: "Here I am" }]] });
  await person.say("Anyone?");
  await counts(person.post("Here I am"), 1);
  await person.page.getByRole("tab", { name: "Participants" }).click();
  await person.press("Stop", person.row("Assistant"));
  await person.row("Assistant").locator(".danger").click();
  await person.button("Start", person.row("Assistant")).waitFor();
});

Deno.test("the dialog of an edit leaves the Changes pane looking as it did", async () => {
  await using app = await App.start();
  commit(app.workspace, { "a.txt": "one\n" });
  writeFiles(app.workspace, { "a.txt": "two\n" });
  const mock = await MockProvider.add(app);
  const { person, changes } = await Workbench.at(app);
  const before = await boxOf(changes.getByText("two"));
  mock.will({ calls: [["edit_file", { path: "a.txt", old_text: "two", new_text: "three" }]] });
  await new Talk(app, mock.choice).send("Go");
  await shows(person.dialog, "-two +three");
  deepEqual(await boxOf(changes.getByText("two")), before);
});
