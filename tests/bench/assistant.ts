import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { atAssistant } from "../browser/at_assistant.ts";
import { MockProvider } from "../e2e/mock_provider.ts";
import { App } from "../support/app.ts";
import { usageOf } from "../support/processes.ts";
import { medianTime, type Row, spread } from "./figures.ts";

const TOKENS = 300;
/** Not a multiple of a frame, so that tokens come at every point of one. */
const GAP_MS = 23;
const SETTLE_MS = 12_000;

const now = () => performance.timeOrigin + performance.now();

/** For each token, the time from the provider sending it to the start of the frame that draws it. */
async function latencies(page: Page, mock: MockProvider, ask: () => Promise<unknown>): Promise<number[]> {
  const sent: number[] = [];
  async function* text() {
    for (let index = 0; index < TOKENS; index++) {
      await sleep(GAP_MS);
      sent.push(now());
      yield `${index % 40 === 0 ? "\n\n" : " "}w${index}.`;
    }
  }
  mock.will({ text: text() });
  const drawn = page.evaluate((count) =>
    new Promise<number[]>((resolve) => {
      const times: number[] = [];
      new MutationObserver(() =>
        requestAnimationFrame(() => {
          const at = performance.timeOrigin + performance.now();
          while (document.body.textContent.includes(`w${times.length}.`)) times.push(at);
          if (times.length === count) resolve(times);
        })
      ).observe(document.body, { subtree: true, childList: true, characterData: true });
    }), TOKENS);
  await ask();
  return (await drawn).map((at, index) => at - sent[index]);
}

async function risk(app: App): Promise<Row> {
  const time = (...args: string[]) => medianTime(7, () => app.cli(args));
  const times = [];
  for (const parts of [1, 500, 5000]) {
    times.push(await time("risk", "--shell", "posix", "--", Array(parts).fill("ls a").join(" && ")));
  }
  return {
    work: "`pullcept risk` as a process, for 1, 500 and 5,000 chained commands",
    measured: times.join("; "),
    baseline: `\`pullcept --version\` ${await time("--version")}`,
  };
}

export async function* measure(): AsyncIterable<Row> {
  await using app = await App.start();
  yield await risk(app);
  // As it starts on any later day, when Deno has its compiled code at hand.
  await app.stop();
  await app.serve();
  const memory = async () => {
    await sleep(SETTLE_MS);
    return `${Math.round(usageOf(app.backend.pid).megabytes)} MB`;
  };
  const unused = Deno.build.os === "linux" && await memory();
  const mock = await MockProvider.add(app);
  const { person: { page }, ask, choose } = await atAssistant(app);
  await choose(mock.choice);
  const measured = spread(await latencies(page, mock, () => ask("Count")));

  await page.goto(mock.address);
  const bare = await latencies(page, mock, () =>
    page.evaluate(async ({ address, key }) => {
      const request = { method: "POST", headers: { authorization: `Bearer ${key}` }, body: '{"messages":[]}' };
      const { body } = await fetch(`${address}/chat/completions`, request);
      for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
        document.body.append(chunk.match(/w\d+\./g)?.join(" ") ?? "");
      }
    }, { address: mock.address, key: mock.key }));
  yield {
    work: "a token from the provider to its frame in the assistant's panel",
    measured,
    baseline: `a bare page that reads the provider itself: ${spread(bare)}`,
    target: "30 ms",
  };
  if (unused) {
    yield {
      work: "idle backend memory once the assistant was used",
      measured: await memory(),
      baseline: `unused: ${unused}`,
    };
  }
}
