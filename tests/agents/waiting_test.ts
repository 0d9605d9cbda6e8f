import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Seat } from "../../core/protocol/seat.ts";
import { App } from "../support/app.ts";
import { clis, writeFiles } from "./clis.ts";
import { RealAgent } from "./real_agent.ts";

const DIALOG = { hold: "dialog", state: "needs-you" } as const;
const ESC = "\x1b";

/** Makes two posts while `shows` is on the screen, and checks that they wait for the person and then come in order. */
async function postsWait(agent: RealAgent, shows: string, why: Partial<Seat>, clear: () => Promise<void>) {
  await agent.shows(shows);
  await agent.is(why);
  const posts = [await agent.app.post("touch m"), await agent.app.post("1")];
  // Nothing can be waited for to show that nothing happens. This is longer than the person's keys hold the gate.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  for (const post of posts) assert.equal((await agent.delivery(post))?.state, "waiting");
  const screen = await agent.screen();
  assert.ok(screen.includes(shows), screen);
  assert.ok(posts.every(({ id }) => !screen.includes(id) && !agent.arrivals.has(id)), screen);

  await clear();
  for (const post of posts) await agent.receives(post);
  assert.deepEqual([...agent.arrivals.keys()].slice(-2), posts.map(({ id }) => id));
  await agent.reaches(posts[1], "delivered");
  await agent.is({ hold: null });
  assert.ok(!existsSync(join(agent.app.workspace, "m")));
}

for (const cli of Object.values(clis)) {
  Deno.test(`${cli.name}: posts wait for whatever the person has to deal with`, async (test) => {
    await using app = await App.start();
    const agent = await RealAgent.add(app, cli, { trusted: false });
    await agent.start();
    /** A later step could only time out once one has failed. */
    const step = async (name: string, run: () => Promise<void>) => assert.ok(await test.step(name, run));

    await step("the trust dialog", () =>
      postsWait(agent, cli.trust.shows, DIALOG, async () => {
        for (const keys of cli.trust.keys) await agent.press(keys);
      }));

    await step("a permission prompt", async () => {
      agent.planned.push(cli.runCommand("touch m"));
      await app.post("Run it.");
      await postsWait(agent, cli.permission, DIALOG, () => agent.press(ESC));
    });

    await step("a menu", async () => {
      await agent.press("/model");
      await agent.shows("/model");
      await agent.is({ hold: "draft" });
      // Gemini takes an Enter soon after other keys for a new line, and a busy one may do so with a late one too.
      await agent.until("the menu is open", async () => {
        await new Promise((resolve) => setTimeout(resolve, 1000));
        const [screen, { hold }] = [await agent.screen(), await app.seat(cli.name)];
        if (screen.includes(cli.menu)) return true;
        if (hold === "draft" || hold === "unrecognised") await agent.press("\r");
        await new Promise((resolve) => setTimeout(resolve, 1000));
      });
      await postsWait(agent, cli.menu, { hold: "menu" }, () => agent.press(ESC));
    });

    await step("shell mode", async () => {
      await agent.press("!");
      await postsWait(agent, "hell mode", { hold: "shell-mode" }, () => agent.press(cli.leaveShellMode));
    });

    await step("a draft", async () => {
      await agent.press("do not");
      await postsWait(agent, "do not", { hold: "draft" }, () => agent.press("\x15"));
      assert.ok(agent.model.requests.every(({ body }) => !/do not\W*\[pullcept/.test(body)));
    });

    await step("a question", async () => {
      agent.planned.push(cli.askPerson("Which way now?"));
      await app.post("Ask me.");
      await postsWait(agent, "Which way now?", DIALOG, () => agent.press(ESC));
    });
  });
}

Deno.test("Codex: nothing is typed into its update menu", async () => {
  await using app = await App.start();
  const agent = await RealAgent.add(app, clis.codex);
  const version = { latest_version: "99.0.0", last_checked_at: new Date().toISOString() };
  writeFiles(app.home, { ".codex/version.json": JSON.stringify(version) });
  await agent.start();
  await postsWait(agent, "Update now", DIALOG, () => agent.press("2"));
});

Deno.test("Claude: the box that starts a background session is not taken for its own", async () => {
  await using app = await App.start();
  const agent = await RealAgent.add(app, clis.claude);
  await agent.start();
  await agent.is({ hold: null });
  await agent.press("\x1b[D");
  await postsWait(agent, "describe a task for a new session", { hold: "menu" }, () => agent.press(ESC));
});
