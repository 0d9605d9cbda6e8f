import { deepEqual, equal, ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { boxOf, counts, holds, Person, shows } from "./person.ts";

const texts = async (app: App) => (await app.posts()).map((post) => post.text);

/** Pastes or drops a file that holds `text` so many times. */
function hand(person: Person, how: "paste" | "drop", name: string, text: string, times = 1) {
  return person.composer.evaluate((field, { how, name, text, times }) => {
    const data = new DataTransfer();
    data.items.add(new File([text.repeat(times)], name));
    const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    field.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
  }, { how, name, text, times });
}

Deno.test("Enter sends, Shift+Enter breaks the line, and posts typed quickly keep their order", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  const { keyboard } = person.page;
  await keyboard.type("  \n");
  await person.composer.fill("one");
  await keyboard.press("Shift+Enter");
  await keyboard.type("two\na\nb\n");
  await counts(person.posts, 3);
  deepEqual(await texts(app), ["one\ntwo", "a", "b"]);
  await holds(person.composer, "");
});

Deno.test("the Enter that confirms an IME conversion does nothing else, in any text field", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.confirmConversion(person.composer);
  await person.page.keyboard.type("!\n");
  await counts(person.posts, 1);
  deepEqual(await texts(app), ["日本!"]);

  await person.topics.first().getByRole("button").first().dblclick();
  await person.confirmConversion(person.page.getByLabel("Topic title"));
  await person.page.keyboard.type("?\n");
  await shows(person.title, "日本?");

  await person.press("Edit", person.row("Person"));
  await person.field("Name").fill("");
  await person.confirmConversion(person.field("Name"));
  await person.page.keyboard.type("!\n");
  await person.row("日本!").waitFor();
});

Deno.test("each topic keeps its draft, also across a reload", async () => {
  await using app = await App.start();
  await app.post("first topic");
  const person = await Person.at(app);
  await person.composer.fill("half a thought");
  await person.newTopic();
  await holds(person.composer, "");
  await person.composer.fill("another");
  await person.page.reload();
  await holds(person.composer, "another");
  await person.press("first topic");
  await holds(person.composer, "half a thought");
  await person.press("New topic");
  await holds(person.composer, "another");
});

Deno.test("a post whose answer was lost stays in the composer, and sending it again does not double it", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      send.call(this, data);
      if (!String(data).includes("post.send")) return;
      WebSocket.prototype.send = send;
      this.close();
    };
  });
  await person.say("only once");
  await person.page.getByText("Not sent.").waitFor();
  await holds(person.composer, "only once");
  await counts(person.posts, 1);
  await person.composer.press("Enter");
  await holds(person.composer, "");
  await person.say("next");
  await person.post("next").waitFor();
  deepEqual(await texts(app), ["only once", "next"]);
});

Deno.test("@ offers those who are present, and the chosen name becomes the addressee", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada Lay");
  const bob = await ScriptedAgent.seat(app, "Bob");
  await ScriptedAgent.add(app, "Absent");
  const person = await Person.at(app);
  const options = person.page.getByRole("option");
  await person.page.keyboard.type("@");
  await counts(options, 3);
  deepEqual((await options.allInnerTexts()).map((text) => text.split("\n")[0]), ["Ada Lay", "Bob", "all"]);
  await person.page.keyboard.press("Escape");
  await counts(options, 0);
  await person.page.keyboard.type("a");
  await person.page.keyboard.press("ArrowDown");
  await person.page.keyboard.press("ArrowUp");
  await person.page.keyboard.press("Enter");
  await holds(person.composer, "@Ada Lay ");
  await person.page.keyboard.type("see @types/node\n");

  await shows(person.posts.first(), /to Ada Lay .*see @types\/node/);
  await until("Ada has it", () => ada.turns.length === 1);
  deepEqual((await app.posts())[0].to, ["Ada Lay"]);
  deepEqual(bob.turns, []);
});

Deno.test("drafts and their files outlive the launch, also that of a topic that is still empty", async () => {
  await using app = await App.start();
  await app.post("first topic");
  const before = await Person.at(app);
  await before.composer.fill("for the first");
  await before.newTopic();
  await holds(before.composer, "");
  await before.composer.fill("for the empty one");
  await hand(before, "paste", "notes.txt", "kept");
  await before.button("Remove notes.txt").waitFor();
  await until("it is stored", async () => {
    const topic = await app.call("draft.get", { key: "empty:main" });
    return (await app.call("draft.get", { key: `topic:${topic}` })).includes("notes.txt");
  });
  await app.stop();
  await app.serve();

  const person = await Person.at(app);
  await holds(person.composer, "for the empty one");
  await person.composer.press("Enter");
  await shows(person.posts, "notes.txt");
  await person.press("first topic");
  await holds(person.composer, "for the first");
  await person.newTopic();
  await holds(person.composer, "");
});

Deno.test("a dropped file reaches an agent as a path and can be saved, and one too large is refused", async () => {
  await using app = await App.start();
  const ada = await ScriptedAgent.seat(app, "Ada");
  const person = await Person.at(app);
  await hand(person, "drop", "huge.bin", "x", 51 * 2 ** 20);
  await shows(person.page.getByRole("alert"), /huge.bin was not attached.*50 MiB/);
  await hand(person, "drop", "ログ.txt", "日本語", 400_000);
  await person.composer.press("Enter");
  const [, path] = /attached to the post above: (.*)\)/.exec(await ada.turn(1)) ?? [];
  const content = "日本語".repeat(400_000);
  equal(Deno.readTextFileSync(path), content);
  const [download] = await Promise.all([
    person.page.waitForEvent("download"),
    person.page.getByTitle("Save ログ.txt").click(),
  ]);
  equal(Deno.readTextFileSync(await download.path()), content);
});

Deno.test("the composer grows with its text and with a narrower window, and the latest post stays in view", async () => {
  await using app = await App.start();
  for (let at = 1; at <= 40; at++) await app.post(`post ${at}.`);
  const person = await Person.at(app);
  await person.inView("post 40.");
  const hidden = () => person.composer.evaluate((field) => field.scrollHeight - field.clientHeight);
  await person.composer.fill(`one\ntwo\nthree\n${"word ".repeat(30)}`);
  await person.page.keyboard.type("and more");
  ok((await boxOf(person.composer)).height > 100);
  await app.post("meanwhile");
  await person.inView("meanwhile");
  await person.page.setViewportSize({ width: 600, height: 800 });
  await until("all of the text is in view", async () => await hidden() === 0);
});

Deno.test("posts that fail together come back in their order, and one that was stored is not doubled", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      if (!String(data).includes("post.send")) return send.call(this, data);
      this.onmessage = null;
      if (!String(data).includes("second")) return send.call(this, data);
      WebSocket.prototype.send = send;
      this.close();
    };
  });
  await person.page.keyboard.type("first\nsecond\n");
  await holds(person.composer, "first\nsecond");
  await counts(person.posts, 1);
  await person.composer.press("Enter");
  await person.post("second").waitFor();
  deepEqual(await texts(app), ["first", "second"]);
});

Deno.test("a file on its way to one topic is not shown in another, and holds up no post there", async () => {
  await using app = await App.start();
  await app.post("first topic");
  const person = await Person.at(app);
  await person.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      if (!String(data).includes("attachment.write")) send.call(this, data);
    };
  });
  await hand(person, "drop", "slow.txt", "never arrives");
  const files = person.page.getByRole("list", { name: "Attachments" });
  await shows(files, "slow.txt");
  await person.newTopic();
  await counts(files, 0);
  await person.say("not held up");
  await person.post("not held up").waitFor();
});

Deno.test("a draft that begins with a mistyped name says that it goes to everyone", async () => {
  await using app = await App.start();
  await ScriptedAgent.add(app, "Ada");
  const person = await Person.at(app);
  const warning = person.page.getByText("Nobody is named");
  await person.composer.fill("@Aad hello");
  await shows(warning, "Aad");
  await person.composer.fill("@Ada hello");
  await counts(warning, 0);
});
