import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { App } from "../support/app.ts";
import { until } from "../support/until.ts";
import { type Cli, clis, writeFiles } from "./clis.ts";
import { RealAgent } from "./real_agent.ts";

for (const cli of Object.values(clis)) {
  Deno.test(`${cli.name}: a session is resumed after a restart, and begun anew once its files are gone`, async () => {
    await using app = await App.start();
    const { topic } = app;
    const agent = await RealAgent.add(app, cli, { character: "You are a HERON." });
    async function restart(meanwhile: () => unknown) {
      await app.stop();
      await meanwhile();
      await app.serve();
    }
    agent.usually = () => agent.say("FIRST-ANSWER");
    await agent.start();
    assert.match((await agent.exchange("FIRST-QUESTION")).body, /You are a HERON\./);
    await agent.until("the session is recorded", async () => {
      const log = await Deno.readTextFile(join(app.dataFolder, "logs", "main", `${topic}.jsonl`));
      return log.includes('"type":"session"');
    });

    await restart(() => agent.usually = () => agent.say("Another answer."));
    await agent.edit({ character: "You are an OTTER." });
    await agent.start(topic);
    const resumed = await agent.exchange("Second question.", topic);
    assert.match(resumed.body, /FIRST-QUESTION.*FIRST-ANSWER/s);
    assert.match(resumed.body, /You are an OTTER\./);
    assert.ok(resumed.tools.includes(cli.sayTool));
    await agent.is({ session: "resumed" });

    // On Windows a CLI that is being ended still holds its files for a moment.
    const removed = () => Deno.remove(join(app.home, cli.sessionsFolder), { recursive: true }).then(() => true);
    await restart(() => until("the session's files can be removed", removed));
    const waiting = await app.post("Third question.", { topic, to: [cli.name] });
    await agent.start(topic);
    const anew = await agent.receives(waiting);
    assert.doesNotMatch(anew.body, /FIRST-QUESTION/);
    assert.match(anew.body, /You are an OTTER\./);
    await agent.is({ session: "lost", alive: true, hold: null });
  });
}

/** Settings of the user's own that ours could hide. Each puts a word into the request, and a hook runs `hook.cjs`. */
function ownSettings(cli: Cli): { args: string[]; files: Record<string, string> } {
  const hooks = (event: string) => ({ [event]: [{ hooks: [{ type: "command", command: "node hook.cjs" }] }] });
  if (cli === clis.claude) {
    const args = ["--settings", "own.json", "--append-system-prompt", "OWN-PROMPT"];
    return { args, files: { "own.json": JSON.stringify({ hooks: hooks("Stop") }) } };
  }
  if (cli === clis.codex) {
    const notify = JSON.stringify(["node", "hook.cjs"]);
    const args = ["--strict-config", "-c", "developer_instructions=OWN-PROMPT", "-c", `notify=${notify}`];
    return { args, files: {} };
  }
  const settings = JSON.stringify({ context: { fileName: "OWN.md" }, hooks: hooks("AfterAgent") }, null, "\t");
  return { args: [], files: { ".gemini/settings.json": `// Mine.\n${settings}\n`, "OWN.md": "OWN-PROMPT" } };
}

for (const cli of Object.values(clis)) {
  Deno.test(`${cli.name}: the user's own settings apply beside ours, and are left as they were`, async () => {
    await using app = await App.start();
    const hookRan = join(app.root, "hook-ran");
    const { args, files } = ownSettings(cli);
    writeFiles(app.workspace, { ...files, "hook.cjs": `require("fs").writeFileSync(${JSON.stringify(hookRan)}, "");` });
    const agent = await RealAgent.add(app, cli, { args, character: "You are a HERON." });
    const { line } = await agent.start();
    const { body } = await agent.exchange("Hello.");
    assert.match(body, /OWN-PROMPT/);
    assert.match(body, /You are a HERON\./);
    await agent.until("the user's own hook has run", () => existsSync(hookRan));
    assert.ok(!line.includes(`${app.address.port}.`), "no credential is on the command line");

    await app.call("seat.stop", { account: cli.name, room: "main" });
    for (const [name, text] of Object.entries(files)) {
      assert.equal(Deno.readTextFileSync(join(app.workspace, name)), text);
    }
    // Codex keeps notes of its own there, such as which tips it has shown.
    const inHome = Deno.readTextFileSync(join(app.home, cli.settingsFile)).replace(/\n\[tui[.\]].*(\n.+)*\n/g, "");
    assert.equal(inHome, agent.homeFiles[cli.settingsFile]);
    assert.ok(!existsSync(join(app.workspace, ".mcp.json")));
    assert.deepEqual([...Deno.readDirSync(join(app.dataFolder, "launches"))], []);
  });
}

Deno.test("Codex: a character does not hide the project's instructions", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, { ".codex/config.toml": 'developer_instructions = "OF-THE-PROJECT"\n' });
  const agent = await RealAgent.add(app, clis.codex, { character: "You are a HERON." });
  await agent.start();
  assert.match((await agent.exchange("Hello.")).body, /OF-THE-PROJECT.*You are a HERON\./s);
});

Deno.test("Gemini: it is not started where the workspace's settings are the user's own", async () => {
  await using app = await App.start();
  const moved = { cwd: app.workspace, env: { GEMINI_CLI_HOME: app.workspace } };
  for (const [name, where] of Object.entries({ home: { cwd: "", env: {} }, moved })) {
    await app.call("account.add", { name, command: clis.gemini.command, args: [], ...where });
    await assert.rejects(
      app.call("seat.start", { account: name, room: "main", topic: app.topic }),
      /your own \.gemini\/settings\.json\. Give the account a working directory/,
    );
  }
  assert.ok([app.home, app.workspace].every((folder) => !existsSync(join(folder, ".gemini"))));
});
