import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { App } from "../support/app.ts";
import { clis } from "./clis.ts";
import { RealAgent } from "./real_agent.ts";

/** Posts a file from the command line, which wakes nobody, and returns where the room keeps it. */
async function attach(app: App, name: string, content: string | Uint8Array, room = "main"): Promise<string> {
  const file = join(app.root, name);
  await Deno.writeFile(file, new Blob([content]).stream());
  const { json: [post] } = await app.cli(["room", "post", room, "--json", "--attach", file, "A file."]);
  return post.attachments[0].path;
}

/** Has the model read a path in a turn that no dialog holds up, and returns the request that follows. */
async function read(agent: RealAgent, path: string) {
  agent.planned.push(agent.cli.readAttachment(path));
  await agent.exchange("Read it.");
  return agent.model.requests.at(-1);
}

for (const cli of Object.values(clis)) {
  Deno.test(`${cli.name}: an attachment is read with no dialog`, async () => {
    await using app = await App.start();
    const agent = await RealAgent.add(app, cli);
    await agent.start();
    const { tools, toolResult } = await read(agent, await attach(app, "notes.txt", "BODY-OF-THE-FILE"));
    assert.match(toolResult, /BODY-OF-THE-FILE/);
    assert.equal(tools.some((tool) => tool.endsWith("read_attachment")), cli === clis.gemini);
    if (cli !== clis.claude) return;

    agent.planned.push(cli.readAttachment(join(app.dataFolder, "accounts.json")));
    await app.post("Read something else of the app's.");
    await agent.is({ hold: "dialog" });
  });
}

Deno.test("Gemini: it sees the room's pictures and PDFs, and nothing else of the data folder", async () => {
  await using app = await App.start();
  const agent = await RealAgent.add(app, clis.gemini);
  await agent.start();
  const refusals = new Map([
    [join(app.dataFolder, "accounts.json"), /no attachment at this path/],
    [join(app.dataFolder, "logs", "main", `${app.topic}.jsonl`), /no attachment at this path/],
    [await attach(app, "notes.txt", "BODY-OF-THE-FILE", "other"), /only the room/],
  ]);
  for (const [path, reason] of refusals) assert.match((await read(agent, path)).toolResult, reason);

  const media = [["a.pdf", "application/pdf", 100], ["largest.png", "image/png", 7 * 1024 * 1024]] as const;
  for (const [name, mimeType, size] of media) {
    const bytes = randomBytes(size);
    const { body } = await read(agent, await attach(app, name, bytes));
    const { inlineData } = JSON.parse(body).contents.at(-1).parts.find((part) => part.inlineData);
    assert.ok(inlineData.mimeType === mimeType && inlineData.data === bytes.toString("base64"), `${name} came whole`);
  }

  await app.call("seat.stop", { account: agent.name, room: "main" });
  assert.deepEqual(readdirSync(app.workspace), [".git"]);
});
