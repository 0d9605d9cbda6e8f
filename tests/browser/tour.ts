import type { Settings } from "../../core/protocol/settings.ts";
import { MockProvider, openProject } from "../e2e/mock_provider.ts";
import type { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { Person, shows } from "./person.ts";

const SOURCE = `import { open } from "./store.ts";

// One row for each event.
export async function record(kind: string, payload: Payload): Promise<number> {
  const store = await open({ retries: 3, name: "events" });
  return store.insert({ kind, payload, version: 2 });
}
`;

const ANSWER = `One table with a \`type\` column, as in [the notes](https://example.com):

\`\`\`ts
${SOURCE.split("\n").slice(2).join("\n")}\`\`\`

| plan | migrations |
| --- | --- |
| one table | 1 |`;

/** A word in each of the 16 colours. */
const COLOURS = [30, 90].map((first) => [0, 1, 2, 3, 4, 5, 6, 7].map((n) => `\x1b[${first + n}m${first + n} `).join(""))
  .join("\r\n") + "\x1b[0m\r\n";

type Visit = (screen: string, person: Person) => Promise<void>;

/** Changes settings, and waits for the page to have taken its theme and language. */
export async function restyle(app: App, { page }: Person, changes: Partial<Settings>): Promise<void> {
  await app.call("settings.set", changes);
  if (changes.theme) await page.locator(`html[data-theme=${changes.theme}]`).waitFor();
  if (changes.language) await page.locator(`html[lang=${changes.language}]`).waitFor();
  // A terminal takes its new palette at once, but mends the contrast of its rows only when it next draws them.
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

/** Goes through every screen of an app that has not been welcomed. `visit` must leave the page in English. */
export async function tour(app: App, visit: Visit): Promise<void> {
  const person = await Person.at(app, { reducedMotion: "reduce" });
  const { page } = person;
  const tab = (name: string) => page.getByRole("tab", { name, exact: true }).first().click();
  async function stop(screen: string) {
    await page.locator(".pending:visible", { hasNotText: "Working" }).first().waitFor({ state: "detached" });
    await visit(screen, person);
  }
  async function dialog(screen: string, fill?: () => Promise<unknown>) {
    await person.dialog.waitFor();
    await fill?.();
    await stop(screen);
    await page.getByRole("dialog").last().dispatchEvent("close");
  }
  async function command(label: string) {
    await page.keyboard.press("ControlOrMeta+Shift+P");
    await person.dialog.getByRole("combobox").fill(label);
    await person.dialog.getByRole("option", { name: label }).first().click();
  }

  await page.getByRole("button", { name: /^Start/ }).first().waitFor();
  await stop("first run");

  await openProject(app, { "src/events.ts": SOURCE, "README.md": `# Events\n\n${ANSWER}\n` });
  for (const args of ["init -b main", "add .", "-c user.name=A -c user.email=a@example.com commit -m start"]) {
    await new Deno.Command("git", { args: args.split(" "), cwd: app.workspace, clearEnv: true, env: app.env }).output();
  }
  await openProject(app, { "src/events.ts": SOURCE.replace("3", "5"), "src/store.ts": "export {};\n" });
  await app.call("settings.set", { welcomed: true });
  const ada = await ScriptedAgent.seat(app, "Ada", { onTurn: (_, agent) => agent.say(ANSWER) });
  await stop("empty topic");
  const bob = await ScriptedAgent.add(app, "Bob", { onTurn: () => new Promise(() => {}) });
  await person.say("@Ada @Bob One events table, or one for each type?");
  await person.post("one table").last().locator(".syntax-keyword").first().waitFor();
  await stop("room");

  await person.openTerminal("Ada");
  await ada.write(COLOURS);
  await person.press("Pause");
  await person.composer.fill("@");
  await stop("terminal");
  await person.composer.fill("");
  await person.press("Hide terminal");
  await person.press("Continue", page.getByRole("main").getByRole("status"));

  const here = { room: "main", topic: app.topic };
  const table = { ...here, seats: [ada.id, bob.id], question: "Which index?" };
  ada.script.onTurn = (_, agent) => agent.say("A partial one for each hot type.", { done: true });
  bob.script.onTurn = ada.script.onTurn;
  await app.call("table.start", table);
  await app.call("table.wait", here);
  bob.script.onTurn = () => new Promise(() => {});
  await app.call("table.start", { ...table, question: "And the payload?" });
  await shows(page.getByRole("region", { name: "Round table" }), "Bob speaking");
  await stop("table");
  await app.call("table.stop", here);
  await person.post("The table was stopped.").waitFor();

  for (const opener of ["New account", "New room", "Round table", "Trash"]) {
    await person.press(opener);
    await dialog(opener.toLowerCase());
  }
  await page.keyboard.press("ControlOrMeta+K");
  await dialog("palette");
  await command("Search");
  await dialog("search", async () => {
    await page.keyboard.type("table");
    await person.dialog.locator("mark").first().waitFor();
  });
  await command("Decisions");
  await dialog("decisions", () => shows(person.dialog, "A partial one"));
  await command("Export");
  await dialog("export");

  await person.press("Settings");
  for (const name of ["General", "Appearance", "Import", "MCP servers"]) {
    await tab(name);
    await stop(`settings ${name.toLowerCase()}`);
  }
  await person.press("Add a server");
  await dialog("new server");
  await person.press("Close");

  await tab("Assistant");
  await person.press("Add a provider");
  await dialog("new provider");
  const mock = await MockProvider.add(app);
  await person.press("New conversation");
  await page.locator(".assistant-choice").click();
  await dialog("model", () => person.button("mock-small").waitFor());
  await stop("assistant greeting");
  await page.locator(".assistant-choice").click();
  await person.press("mock-small");
  await person.confirm("Use");
  mock.will({
    text: ["I will read it, then clean up."],
    calls: [["read_file", { path: "src/events.ts" }], ["run_command", { command: "rm -r build ../cache" }]],
  });
  await page.getByRole("textbox", { name: "Ask the assistant" }).fill("Tidy the project");
  await person.press("Ask");
  await person.button("Deny").waitFor();
  await stop("approval");
  await person.press("Deny");
  await shows(page.getByRole("region", { name: "Assistant", exact: true }), "Done.");
  await stop("assistant");
  await person.press("Assistant settings");
  await dialog("assistant settings");

  await tab("Workbench");
  await person.press("Go to file");
  await dialog("go to file", () => person.dialog.getByRole("option").first().waitFor());
  await page.getByRole("treeitem", { name: /^src/ }).click();
  await page.getByRole("treeitem", { name: /^events\.ts/ }).click();
  await page.locator(".cm-scroller").click();
  await page.keyboard.press("ControlOrMeta+F");
  await stop("editor");
  await command("Changes");
  await page.getByText("export {};").waitFor();
  await stop("changes");
  await command("New browser");
  await page.getByRole("textbox", { name: "Address" }).waitFor();
  await stop("browser");
}
