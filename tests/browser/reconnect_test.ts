import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { counts, holds, Person, shows } from "./person.ts";

/** Starts a backend on the port of the one that has stopped, and returns its link. */
async function serveAgain(app: App) {
  const backend = app.backend = app.spawn(["serve", "--port", String(app.address.port)]);
  let printed = "";
  for (const stream of [backend.stdout, backend.stderr]) {
    stream.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: (text) => void (printed += text) }));
  }
  return (await until("serve prints its link", () => /http:\S+#\w+(?=\s)/.exec(printed)))[0];
}

/** Kills the backend, and after `meanwhile` hands the page a new one without a reload, as the window does. */
async function restart(app: App, { page, statusLine }: Person, meanwhile: () => Promise<unknown>) {
  await page.route("**/session", (route) => route.abort());
  await app.stop("SIGKILL");
  await shows(statusLine, "Disconnected");
  await meanwhile();
  const ticket = new URL(await serveAgain(app)).hash.slice(1);
  await page.evaluate((ticket) => sessionStorage.setItem("pullcept.ticket", ticket), ticket);
  await page.unroute("**/session");
  await shows(statusLine, "Connected");
}

Deno.test("an empty topic that ended with its backend gives way to a new one, which has its draft", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.composer.fill("begun");
  await until("it is stored", () => app.call("draft.get", { key: `topic:${app.topic}` }));
  await restart(app, person, async () => {
    await person.page.keyboard.type(" and finished");
    await person.press("Pause");
    await person.button("Dismiss").waitFor();
  });
  await counts(person.button("Dismiss"), 0);
  // The composer of the old topic holds the same text, so only the page's kept place tells them apart.
  await until(
    "the page has left the topic",
    () =>
      person.page.evaluate((topic) => sessionStorage.getItem(`place:${topic}`)?.includes(topic) === false, app.topic),
  );
  await holds(person.composer, "begun and finished");
  await person.composer.press("Enter");
  await shows(person.topics, "begun and finished");
  await person.newTopic();
  await counts(person.page.getByRole("alert"), 0);
});

Deno.test("the page shows what was posted while it was away, and leaves a room that was deleted", async () => {
  await using app = await App.start();
  await app.post("in main");
  await app.post("before", { room: "ops" });
  const person = await Person.at(app);
  await person.press("ops");
  await person.post("before").waitFor();
  await restart(app, person, () => app.cli(["room", "post", "ops", "meanwhile"]));
  await person.inView("meanwhile");
  await restart(app, person, () => app.cli(["room", "delete", "ops", "--yes"]));
  await person.post("in main").waitFor();
});

Deno.test("what is written while the backend is away outlives the page, when a new link is opened in its tab", async () => {
  await using app = await App.start();
  const person = await Person.at(app);
  await person.composer.fill("stored");
  await until("it is stored", () => app.call("draft.get", { key: `topic:${app.topic}` }));
  await app.stop("SIGKILL");
  await shows(person.statusLine, "Disconnected");
  await person.page.keyboard.type(" and not");
  await person.page.goto(await serveAgain(app));
  await shows(person.statusLine, "Connected");
  await holds(person.composer, "stored and not");
});

Deno.test("without a backend no seat is said to work, and a part that cannot be fetched costs only itself", async () => {
  await using app = await App.start();
  await ScriptedAgent.seat(app, "Ada", { onTurn: () => new Promise(() => {}) });
  const person = await Person.at(app);
  await person.say("a long job");
  await shows(person.row("Ada"), "Working");
  await person.composer.fill("half a thought");
  await app.stop("SIGKILL");
  await shows(person.statusLine, "Disconnected");
  await person.press("Settings");
  await shows(person.statusLine, "could not be loaded");
  await holds(person.composer, "half a thought");
  await counts(person.page.getByText("Working"), 0);
});

Deno.test("without a backend the page says so, stays readable and keeps what is written", async () => {
  await using app = await App.start();
  await app.post("before");
  const person = await Person.at(app);
  await person.post("before").waitFor();
  await app.stop("SIGKILL");
  await shows(person.statusLine, "Disconnected");
  await person.say("after");
  await person.page.getByText("Not sent.").waitFor();
  await holds(person.composer, "after");
  await counts(person.posts, 1);
});
