import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { App } from "../support/app.ts";
import { missingChromium, openPage } from "../support/browser.ts";
import { clis, writeFiles } from "./clis.ts";
import { RealAgent } from "./real_agent.ts";

function nthText(n: number): string {
  return [
    `short ${n}`,
    Array.from({ length: 200 }, (_, line) => `line ${line} of ${n}`).join("\n"),
    `今日の会議はdbの件、その${n}です。`,
    `👩‍👩‍👧 🎉 🇯🇵 ${n} 😀`,
    `two lines of ${n},\n  the second\tindented`,
  ][n % 5];
}

/** Sends 50 posts, each as soon as the one before has been answered. */
async function fiftyPosts(agent: RealAgent, send: (text: string) => Promise<unknown>) {
  const { app, model } = agent;
  agent.usually = () => agent.say(`answer ${agent.arrivals.size}`);
  await agent.start();
  for (let n = 1; n <= 50; n++) {
    await send(nthText(n));
    await agent.until(`post ${n} is answered`, () => app.events.some(({ post }) => post?.text === `answer ${n}`));
  }
  await agent.is({ hold: null });

  const posts = (await app.posts()).filter(({ role }) => role === "admin");
  assert.deepEqual(posts.map(({ text }) => text), Array.from({ length: 50 }, (_, index) => nthText(index + 1)));
  assert.deepEqual([...agent.arrivals.keys()], posts.map(({ id }) => id));
  for (const post of posts) {
    await agent.receives(post);
    assert.equal(model.requests.at(-1).body.split(post.id).length - 1, 1, "the conversation holds each post once");
    assert.deepEqual(post.deliveries.map(({ state }) => state), ["delivered"]);
  }
  assert.equal(model.requests.length, 100, "each post costs one turn: the tool call, and what follows it");
  assert.ok(model.requests[0].tools.includes(agent.cli.sayTool), `${model.requests[0].tools} has the room's tool`);
  assert.match(model.requests[0].body, /Only role \\"admin\\" is the person/, "the first request explains the room");
}

const inBrowser = missingChromium() === undefined;

Deno.test("Claude: 50 posts written in Chromium each reach the model once", { ignore: !inBrowser }, async () => {
  await using app = await App.start();
  const agent = await RealAgent.add(app, clis.claude);
  const page = await openPage(app);
  const composer = page.getByRole("textbox", { name: "Message" });
  await fiftyPosts(agent, async (text) => {
    await composer.fill(text);
    await composer.press("Enter");
  });
  await page.getByRole("article").filter({ hasText: "answer 50" }).waitFor();
});

for (const cli of Object.values(clis)) {
  if (cli !== clis.claude || !inBrowser) {
    Deno.test(`${cli.name}: 50 posts in a row each reach the model once`, async () => {
      await using app = await App.start();
      await fiftyPosts(await RealAgent.add(app, cli), (text) => app.post(text));
    });
  }

  Deno.test(`${cli.name}: posts that look like commands reach the model as text`, async () => {
    await using app = await App.start();
    const skill = "---\nname: skill\ndescription: A test.\n---\nBODY-OF-THE-SKILL\n";
    writeFiles(app.workspace, { "notes.txt": "BODY-OF-THE-NOTES", ".agents/skills/skill/SKILL.md": skill });
    const agent = await RealAgent.add(app, cli);
    await agent.start();
    const texts = [
      "!touch m",
      "/clear",
      "see @notes.txt",
      "@notes",
      "$skill",
      "$other",
      "ends in \\",
      "a@b.dev and `@x`",
    ];
    for (const text of texts) await agent.exchange(text);

    const { body } = agent.model.requests.at(-1);
    assert.ok([...agent.arrivals.keys()].every((id) => body.includes(id)), "the conversation was not cleared");
    assert.equal(body.match(/BODY-OF-THE-\w+/)?.[0], undefined);
    assert.ok(!existsSync(join(app.workspace, "m")));
  });
}
