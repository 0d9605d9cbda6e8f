import { equal, ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { writeTopic } from "../support/big_folder.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { boxOf, counts, Person, shows } from "./person.ts";

/** Scrolls in steps, and returns by how much a post ever moved more or less than a step, and the most that were drawn. */
function scroll(person: Person, step: number, steps: number) {
  return person.page.locator(".log-scroller").evaluate(async (scroller, { step, steps }) => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const { top, height } = scroller.getBoundingClientRect();
    let [jump, drawn, travelled] = [0, 0, 0];
    while (travelled < Math.abs(step) * steps) {
      const posts = [...scroller.querySelectorAll("article")];
      const post = posts.find((each) => each.getBoundingClientRect().bottom > top + (step < 0 ? 0 : height - 40));
      const [before, from] = [post.getBoundingClientRect().top, scroller.scrollTop];
      scroller.scrollTop += step;
      const moved = scroller.scrollTop - from;
      await frame();
      await frame();
      jump = Math.max(jump, Math.abs(post.getBoundingClientRect().top + moved - before));
      [drawn, travelled] = [Math.max(drawn, posts.length), travelled + Math.abs(moved)];
    }
    return { jump, drawn, height: scroller.scrollHeight };
  }, { step, steps });
}

Deno.test("a long topic scrolls both ways without a jump, and only a part of it is held", async () => {
  await using app = await App.create();
  const topic = writeTopic(app.dataFolder, "main", 20_000);
  await app.serve();
  await app.post("the very last", { topic });
  const person = await Person.at(app);
  await person.topics.getByRole("button").first().click();
  await person.inView("the very last");
  for (const [step, steps] of [[-500, 130], [500, 110]]) {
    const { jump, drawn, height } = await scroll(person, step, steps);
    ok(jump <= 1, `a post jumped by ${jump} pixels`);
    ok(drawn < 60 && height < 45_000, `${drawn} posts are drawn, and ${height} pixels held`);
  }
  await person.page.locator(".log-scroller").press("Home");
  await person.inView((await app.call("post.page", { room: "main", topic, after: 0, limit: 1 })).posts[0].text);
  await person.press("Jump to latest");
  await person.inView("the very last");
});

Deno.test("a burst of posts is followed at the end, and moves nothing while older ones are read", async () => {
  await using app = await App.start();
  await app.call("settings.set", { postsPerMinute: 100_000 });
  const ada = await ScriptedAgent.seat(app, "Ada");
  const burst = (name: string, count: number) =>
    Promise.all(Array.from({ length: count }, (_, at) => ada.say(`${name} ${at}.`)));
  const person = await Person.at(app);
  await burst("first", 1000);
  await ada.say("end of the first");
  await person.inView("end of the first");

  await scroll(person, -400, 3);
  const text = await person.posts.nth(12).locator(".prose").innerText();
  const { y } = await boxOf(person.post(text));
  await burst("second", 1000);
  await ada.say("end of the second");
  await person.topics.getByRole("img", { name: /^1,00\d unread/ }).waitFor();
  equal((await boxOf(person.post(text))).y, y);
  await person.press("Jump to latest");
  await person.inView("end of the second");
  await counts(person.page.getByRole("img", { name: /unread/ }), 0);
});

Deno.test("the end stays in view through bursts that each replace all that is held", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  for (const round of [1, 2, 3]) {
    await Promise.all(Array.from({ length: 3000 }, (_, at) => app.post(`burst ${round}: ${at}.`)));
    await person.inView(`burst ${round}: 2999.`);
  }
});

Deno.test("unread posts are counted on their room and topic, which opens at the first of them", async () => {
  await using app = await App.start();
  const { topic } = await app.post("seen", { room: "ops" });
  const ada = await ScriptedAgent.add(app, "Ada");
  await ada.start({ room: "ops", topic });
  await ada.turn(1);
  for (let at = 1; at <= 150; at++) await ada.say(`news ${at}.`);
  const person = await Person.at(app);
  await person.page.getByRole("list", { name: "Rooms" }).getByRole("img", { name: "150 unread" }).waitFor();
  await person.page.keyboard.press("Control+Shift+A");
  await person.inView("news 1.");
  await shows(person.page.locator(".log-row", { has: person.page.locator(".log-unread") }), /New .*news 1\./);
  await person.topics.getByRole("img", { name: /^1[0-4]\d unread/ }).waitFor();
  await person.say("caught up");
  await person.inView("caught up");
  await counts(person.page.getByRole("img", { name: /unread/ }), 0);
  await counts(person.page.locator(".log-unread"), 0);
});

Deno.test("a search finds short Japanese words, filters, and opens a hit in its place far back", async () => {
  await using app = await App.start();
  const { topic } = await app.post("今日の会議はdbの件", { room: "ops" });
  await Promise.all(Array.from({ length: 900 }, (_, at) => app.post(`later ${at}`, { room: "ops", topic })));
  await app.cli(["room", "post", "main", "--from", "ci", "the db is up"]);
  const person = await Person.at(app);
  await person.page.keyboard.press("Control+Shift+F");
  const words = person.dialog.getByRole("combobox", { name: "Search" });
  const hits = person.dialog.getByRole("listbox", { name: "Search" }).getByRole("option");
  for (const word of ["会議", "件"]) {
    await words.fill(word);
    await shows(hits.locator("mark"), word);
  }
  await words.fill("later");
  await counts(hits, 50);
  await hits.last().scrollIntoViewIfNeeded();
  await counts(hits, 100);
  await words.fill("db");
  await counts(hits, 2);
  await person.field("Speaker").fill("ci");
  await shows(hits, "the db is up");
  await person.field("To").fill("2020-01-01");
  await shows(person.dialog, "No post holds all of these words.");
  await person.field("To").fill("");
  await person.field("Speaker").fill("");
  await person.field("Room").selectOption("ops");
  await words.press("Enter");
  await person.inView("今日の会議");
  await shows(person.page.locator(".visited"), "今日の会議");
});

Deno.test("a pinned post is among the decisions of all rooms, one click from its place, which its topic then keeps", async () => {
  await using app = await App.start();
  await app.post("we use SQLite");
  const person = await Person.at(app);
  await person.posts.hover();
  await person.press("Pin");
  await shows(person.page.getByTitle("Decisions of this room"), "Pinned we use SQLite");
  await Promise.all(Array.from({ length: 700 }, (_, at) => app.post(`later ${at}`)));
  await app.post("elsewhere", { room: "ops" });
  await person.button("ops").waitFor();
  await person.page.keyboard.press("Alt+Shift+ArrowDown");
  await shows(person.title, "elsewhere");
  await person.press("Decisions");
  await person.press("Show in its topic");
  await person.inView("we use SQLite");
  await person.page.keyboard.press("Alt+Shift+ArrowDown");
  await shows(person.title, "elsewhere");
  await person.page.keyboard.press("Alt+Shift+ArrowUp");
  await person.inView("we use SQLite");
  await person.post("we use SQLite").hover();
  await person.press("Unpin");
  await counts(person.page.getByTitle("Decisions of this room"), 0);
});

Deno.test("an export from the page is that of the command line, and its JSON Lines import again", async () => {
  await using app = await App.start();
  await app.post("one <b>");
  await app.post("another topic", { topic: (await app.call("topic.new", { room: "main" })).id });
  const person = await Person.at(app);
  await shows(person.title, "one");
  async function exported(choice: string) {
    await person.press("Export");
    const [download] = await Promise.all([person.page.waitForEvent("download"), person.press(choice)]);
    await download.saveAs(`${app.workspace}/${download.suggestedFilename()}`);
    return Deno.readTextFileSync(await download.path());
  }
  equal(await exported("Export #main as Markdown"), (await app.cli(["room", "export", "main"])).stdout);
  equal((await exported("Export this topic as Markdown")).includes("another topic"), false);
  await exported("Export #main as JSON Lines");
  await using other = await App.create();
  await other.cli(["import", `${app.workspace}/main.jsonl`]);
  equal((await other.cli(["room", "export", "main"])).stdout, (await app.cli(["room", "export", "main"])).stdout);
});

Deno.test("a topic opens at its end without showing earlier posts first", async () => {
  await using app = await App.start();
  const { id: topic } = await app.call("topic.new", { room: "main" });
  for (let at = 1; at <= 55; at++) await app.post(`post ${at}.`, { topic });
  const person = await Person.at(app);
  const drawn = await person.page.evaluateHandle(() => {
    const texts: string[] = [];
    new MutationObserver(() => texts.push(document.querySelector("article")?.textContent ?? ""))
      .observe(document.body, { childList: true, subtree: true });
    return texts;
  });
  await person.topics.getByRole("button").first().click();
  await person.inView("post 55.");
  equal((await drawn.jsonValue()).find((text) => text.includes("post 1.")), undefined);
});

Deno.test("a topic whose unread posts all fit is at its end, in a pane that gets its size late or grows", async () => {
  await using app = await App.start();
  await app.post("seen");
  await app.cli(["room", "post", "main", "a line\n".repeat(10)]);
  await app.call("workbench.preset", { preset: "workbench" });
  const person = await Person.at(app);
  await person.inView("a line");
  await counts(person.button("Jump to latest"), 0);

  await person.page.setViewportSize({ width: 1280, height: 300 });
  await person.page.locator(".log-scroller").press("Home");
  await person.button("Jump to latest").waitFor();
  await person.page.setViewportSize({ width: 1280, height: 1000 });
  await counts(person.button("Jump to latest"), 0);
});
