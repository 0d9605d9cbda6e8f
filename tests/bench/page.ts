import { chromium, type Page } from "playwright-core";
import { App } from "../support/app.ts";
import { writeTopic } from "../support/big_folder.ts";
import { findChromium, missingChromium, openPage } from "../support/browser.ts";
import { ms, percentile, type Row, spread } from "./figures.ts";

const RUNS = 7;
const BURST = 3000;

/** Runs in the page. Resolves with the page's clock once a frame has been drawn with an element that matches. */
async function drawn({ selector, text = "" }: { selector: string; text?: string }) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  do await frame(); while (![...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text)));
  return performance.now();
}

/** Runs in the page. The time between frames, with `step` pixels scrolled in each. */
async function frameTimes({ step, frames }: { step: number; frames: number }) {
  const scroller = document.querySelector(".log-scroller");
  const times = [];
  while (times.length <= frames) {
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
    scroller.scrollTop += step;
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

async function launch(rooms: number): Promise<Row> {
  await using app = await App.start();
  for (let room = 1; room < rooms; room++) writeTopic(app.dataFolder, `room-${room}`, 10, room);
  await app.post("hello");
  await using browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  await using empty = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response("<p>hello", { headers: { "content-type": "text/html" } }),
  );
  async function load(link: string, selector: string) {
    await using page = await browser.newPage();
    await page.goto(link, { waitUntil: "commit" });
    return await page.evaluate(drawn, { selector });
  }
  const [ours, bare] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await load(await app.call("app.link", {}), ".room-pane:has(textarea:focus) article"));
    bare.push(await load(`http://127.0.0.1:${empty.addr.port}`, "p"));
  }
  return {
    work: `From the page's first request to a room with its posts and the caret, with nothing cached; rooms: ${rooms}`,
    measured: spread(ours),
    baseline: `an empty page: ${spread(bare)}`,
    target: "700 ms",
  };
}

/** From a click on a topic until its last post is drawn. */
async function open(page: Page, title: string) {
  const arrival = page.evaluate(drawn, { selector: "article", text: `end of ${title}` });
  const start = await page.getByTitle(title, { exact: true }).evaluate((button) => {
    const now = performance.now();
    button.click();
    return now;
  });
  return await arrival - start;
}

/** The time that each key takes, through the page's own handlers and a layout, but not the wait for a frame. */
async function keyTimes(page: Page, draft: string) {
  await page.locator("textarea").fill(draft);
  const times = await page.evaluateHandle(() => {
    const times = [];
    let pressed = 0;
    addEventListener("keydown", () => (pressed = performance.now()), { capture: true });
    addEventListener("input", () => {
      document.body.getBoundingClientRect();
      times.push(performance.now() - pressed);
    });
    return times;
  });
  await page.keyboard.type("is one table enough, or do we need one for each type? ".repeat(3), { delay: 10 });
  return await times.jsonValue();
}

async function heapMegabytes(page: Page) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("HeapProfiler.collectGarbage");
  return ((await tools.send("Runtime.getHeapUsage")).usedSize / 2 ** 20).toFixed(1);
}

async function* longTopics(): AsyncGenerator<Row> {
  await using app = await App.create();
  const sizes = [100, 100_000, 1_000_000];
  const topics = sizes.map((size, index) => writeTopic(app.dataFolder, "main", size, index + 1));
  await app.serve();
  for (const [index, topic] of topics.entries()) {
    await app.call("topic.rename", { room: "main", topic, title: `${sizes[index]} posts` });
    await app.post(`end of ${sizes[index]} posts`, { topic });
  }
  await app.stop();
  await app.serve();
  const firsts = [];
  for (let run = 0; run < RUNS; run++) {
    const fresh = await openPage(app);
    firsts.push(await open(fresh, "100 posts"));
    await fresh.context().browser().close();
  }
  yield {
    work: "A new browser's first click on a topic, until it is drawn",
    measured: spread(firsts),
    target: "100 ms",
  };

  const page = await openPage(app);
  const samples = sizes.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [index, size] of sizes.entries()) samples[index].push(await open(page, `${size} posts`));
  }
  const figures = samples.map((times) => `first ${ms(times[0])}, median ${ms(percentile(times, 0.5))}`);
  for (const index of [1, 2]) {
    yield {
      work: `From a click until a topic of ${sizes[index].toLocaleString("en")} posts is drawn`,
      measured: figures[index],
      baseline: `100 posts: ${figures[0]}`,
      target: "100 ms",
    };
  }

  await open(page, "100000 posts");
  const still = await page.evaluate(frameTimes, { step: 0, frames: 120 });
  const times = await page.evaluate(frameTimes, { step: -100, frames: 600 });
  yield {
    work: "Time between frames while 100,000 posts scroll up by 100 pixels a frame",
    measured: spread(times),
    baseline: `standing still: ${spread(still)}`,
  };
  const before = await heapMegabytes(page);
  await page.evaluate(frameTimes, { step: -600, frames: 600 });
  yield {
    work: "The page's heap after up to 360,000 pixels more",
    measured: `${await heapMegabytes(page)} MiB`,
    baseline: `before: ${before} MiB`,
  };

  await open(page, "100 posts");
  for (const draft of ["", "a line of a pasted log\n".repeat(1000)]) {
    const bare = await page.context().newPage();
    await bare.setContent("<textarea></textarea>");
    const plain = await keyTimes(bare, draft);
    await bare.close();
    yield {
      work: `From a key in the composer until it is laid out, after ${draft.length.toLocaleString("en")} characters`,
      measured: spread(await keyTimes(page, draft)),
      baseline: `a text area on an empty page: ${spread(plain)}`,
    };
  }
  await page.locator("textarea").fill("");

  const burst = async () => {
    const start = performance.now();
    await Promise.all(Array.from({ length: BURST }, (_, at) => app.post(`burst ${at}.`, { topic: topics[0] })));
    return start;
  };
  const frames = page.evaluate(frameTimes, { step: 0, frames: 180 });
  const start = await burst();
  await page.evaluate(drawn, { selector: "article", text: `burst ${BURST - 1}.` });
  const measured = `${ms(performance.now() - start)}, longest frame ${ms(Math.max(...await frames))}`;
  await page.close();
  const alone = await burst();
  yield {
    work: `A burst of ${BURST} posts, until the last is drawn`,
    measured,
    baseline: `until they are stored, with no page: ${ms(performance.now() - alone)}`,
  };
}

export async function* measure(): AsyncGenerator<Row> {
  const missing = missingChromium();
  if (missing) return yield { work: "The page", measured: `not run. ${missing}` };
  for (const rooms of [1, 1000]) yield await launch(rooms);
  yield* longTopics();
}
