import { deepEqual, equal, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { boxOf, counts, Person, shows } from "./person.ts";

Deno.test("a post is Markdown, in which HTML stays text and nothing is loaded", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  const own = new URL(person.page.url()).origin;
  await app.post(`**bold** \x1b[31mred\x1b[0m <img src="${own}/a"> ![b](${own}/b) [c](javascript:alert(1))`);
  await shows(person.posts.locator("strong"), "bold");
  await shows(person.posts, `bold red <img src="${own}/a">`);
  await counts(person.posts.locator("img, a[href^=javascript]"), 0);
  await shows(person.topics, "<img");

  const here = person.page.url();
  const [tab] = await Promise.all([
    person.page.context().waitForEvent("page"),
    person.posts.getByRole("link", { name: "b", exact: true }).click(),
  ]);
  await until("the link opens in another tab", () => tab.url() === `${own}/b`);
  equal(person.page.url(), here);
});

Deno.test("a rename and a new colour reach old posts at once, while the account is seated", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada", { onTurn: (_, agent) => agent.say("an answer") });
  const person = await Person.at(app);
  await person.say("@Ada a question");
  const name = person.post("an answer").locator(".name");
  const colour = () => name.evaluate((element) => getComputedStyle(element).color);
  const before = await colour();

  await person.press("Edit", person.row("Ada"));
  await person.field("Name").fill("Ada");
  await person.field("Hue 340").check();
  await person.confirm();
  await until("the colour has changed", async () => await colour() !== before);
  await person.press("Edit", person.row("Ada"));
  await person.field("Name").fill("Grace");
  await person.confirm();
  await shows(name, "Grace");
  await shows(person.post("a question"), /to Grace .*Grace · Delivered/);
  await shows(person.row("Grace"), "Idle");
  equal(ada.turns.length, 1);
});

Deno.test("a damaged log is reported, and its other posts are shown", async () => {
  await using app = await App.start();
  await app.post("kept");
  const log = join(app.dataFolder, "logs", "main", `${app.topic}.jsonl`);
  await app.stop();
  Deno.writeTextFileSync(log, "not a record\n", { append: true });
  await app.serve();
  const person = await Person.at(app);
  await person.press("kept");
  await person.post("kept").waitFor();
  await person.page.getByText(/Unreadable lines in .*: 1, the first at line \d/).waitFor();
});

Deno.test("a topic that a newer build wrote is listed, and says why it cannot be opened", async () => {
  await using app = await App.start();
  await app.post("from the future");
  const log = join(app.dataFolder, "logs", "main", `${app.topic}.jsonl`);
  await app.stop();
  Deno.writeTextFileSync(log, Deno.readTextFileSync(log).replaceAll('"v":1', '"v":999'));
  await app.serve();
  const person = await Person.at(app);
  await person.topics.getByRole("button").first().click();
  await shows(person.page.getByRole("alert"), "written by a newer Pullcept");
});

Deno.test("a very long post is shown as it was written, and whole on request", async () => {
  await using app = await App.start();
  await app.post(`**first**\n${"[a]( ".repeat(20).concat("\n").repeat(9000)}the last line`);
  const person = await Person.at(app);
  await shows(person.posts, "**first**");
  await counts(person.post("the last line"), 0);
  await person.page.getByRole("button", { name: /^Show all [\d,]+ characters$/ }).click();
  await counts(person.post("the last line"), 1);
});

Deno.test("code is highlighted and copied whole, and a post is copied as it was written", async () => {
  await using app = await App.start();
  const code = 'const a = "<b>";\n\nrun(a);';
  const text = `**look**\n\`\`\`ts\n${code}\n\`\`\`\n| a | b |\n| - | - |\n| 1 | 2 |`;
  await app.post(text);
  const person = await Person.at(app, { permissions: ["clipboard-read", "clipboard-write"] });
  const copied = (expected: string) =>
    until(
      "it is on the clipboard",
      async () => await person.page.evaluate(() => navigator.clipboard.readText()) === expected,
    );
  await shows(person.posts.locator(".syntax-keyword"), "const");
  equal(await person.posts.locator("pre").textContent(), code);
  await counts(person.posts.getByRole("cell"), 2);
  await person.press("Copy code");
  await copied(code);
  await person.press("Copy");
  await copied(text);
});

Deno.test("a speaker's posts are grouped, and a long one unfolds without moving its start", async () => {
  await using app = await App.start();
  for (const [from, text] of [["ci", "one"], ["ci", "two"], ["cron", "a line\n".repeat(80)]]) {
    await app.cli(["room", "post", "main", "--from", from, text]);
  }
  const person = await Person.at(app);
  await counts(person.posts, 3);
  deepEqual(await person.posts.locator(".name").allInnerTexts(), ["ci", "cron"]);
  await counts(person.page.locator(".log-day"), 1);
  await app.post("pushes them up\n".repeat(6));
  await person.inView("pushes them up");
  await person.button("Show more").hover();
  const folded = await boxOf(person.post("a line"));
  await person.press("Show more");
  await person.button("Jump to latest").waitFor();
  const whole = await boxOf(person.post("a line"));
  ok(whole.height > 3 * folded.height);
  ok(Math.abs(whole.y - folded.y) <= 1);
});

Deno.test("a quotation answers its speaker, and wakes nobody whom it mentions", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  await ScriptedAgent.seat(app, "Bob");
  await ada.say("ask @Bob about @types/node");
  const person = await Person.at(app);
  await person.posts.hover();
  await person.press("Quote in a reply");
  await person.page.keyboard.type("why?\n");
  await shows(person.post("why?").locator("blockquote"), "ask Bob about @types/node");
  deepEqual((await app.posts()).at(-1)?.to, ["Ada"]);
});

Deno.test("markup in a name, a title and a file name stays text wherever it is shown", async () => {
  await using app = await App.start();
  const markup = "<img src=x onerror=a()>";
  const ada = await ScriptedAgent.seat(app, markup);
  await ada.say(`<script>a()</script> ${markup} needle`);
  await app.call("post.pin", { room: "main", topic: app.topic, seq: 1, pinned: true });
  const person = await Person.at(app);
  const isText = async (where) => {
    await shows(where, markup);
    await counts(person.page.locator('img[src="x"], body script'), 0);
  };
  await isText(person.title);
  await isText(person.posts.locator(".name"));
  await person.page.locator("input[type=file]").setInputFiles({
    name: markup,
    mimeType: "text/html",
    buffer: Buffer.from(markup),
  });
  await isText(person.page.getByRole("list", { name: "Attachments" }));
  await person.composer.press("Enter");
  await shows(person.posts.last(), "img src=x onerror=a()");
  await person.press("Decisions");
  await isText(person.dialog);
  await person.page.keyboard.press("Escape");
  await person.press("Commands");
  await isText(person.dialog);
  await person.page.keyboard.type("needle\n");
  await isText(person.dialog.getByRole("option").filter({ hasText: "#main /" }));
});
