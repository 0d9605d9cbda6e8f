import { equal } from "node:assert/strict";
import { join } from "node:path";
import { publishedAddress } from "../../backend/store/data_lock.ts";
import { newId } from "../../core/id.ts";
import { connect } from "../../core/protocol/client.ts";
import { App } from "../support/app.ts";
import { writeTopic } from "../support/big_folder.ts";
import { counted, medianTime, ms, percentile, type Row, timeEach } from "./figures.ts";

const TEXT = "build failed: 3 type errors in src/api, see the log for the details";
const perSecond = (count: number, [time]: number[]) => `${counted(count / time * 1000)} a second`;

async function bareDeno(app: App): Promise<string> {
  Deno.writeTextFileSync(join(app.root, "empty.js"), "");
  const bare = new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-config", join(app.root, "empty.js")],
    env: app.env,
  });
  return `bare Deno: ${await medianTime(20, () => bare.output())}`;
}

async function* throughput(posts: number, text = TEXT): AsyncIterable<Row> {
  await using app = await App.start();
  app.client.close();
  const clients = await Promise.all(Array.from({ length: 16 }, () => connect(publishedAddress(app.dataFolder))));
  const ours = await timeEach(
    1,
    () =>
      Promise.all(
        clients.map(({ call }) => timeEach(posts / 16, () => call("post.send", { id: newId(), room: "main", text }))),
      ),
  );
  equal((await clients[0].call("room.open", { room: "main" })).topics[0].posts, posts);

  using file = await Deno.open(join(app.root, "raw.log"), { append: true, create: true });
  const line = new TextEncoder().encode(`${text}${TEXT.repeat(2)}\n`);
  const raw = await timeEach(1, () =>
    timeEach(posts / 16, () => {
      for (let client = 0; client < 16; client++) file.writeSync(line);
      return file.syncData();
    }));
  yield {
    work: `${counted(posts)} posts of ${counted(text.length)} characters from 16 clients, synced`,
    measured: perSecond(posts, ours),
    baseline: `raw appends, 16 to a sync: ${perSecond(posts, raw)}`,
    target: "12,000 a second",
  };
}

async function* commands(): AsyncIterable<Row> {
  await using app = await App.create();
  const post = (room: string, stdin?: string) => async () =>
    equal((await app.cli(["room", "post", room, stdin ? "-" : TEXT], { stdin })).code, 0);
  const cases = [{ work: "`pullcept room post` as a process", post: post("main") }];
  for (const scale of [1, 10]) {
    const [room, topics, bytes] = [`room-${scale}`, 100 * scale, 100_000 * scale];
    for (let topic = 1; topic <= topics; topic++) writeTopic(app.dataFolder, room, 1000, topic);
    cases.push(
      { work: `the same, into a room of ${counted(topics)} topics of 1,000 posts`, post: post(room) },
      { work: `the same, of ${counted(bytes)} bytes`, post: post(`long-${scale}`, "x\n".repeat(bytes / 2)) },
    );
  }
  const alone = [];
  for (const { post } of cases) alone.push(await medianTime(20, post));
  await app.serve();
  const baseline = await bareDeno(app);
  for (const [index, { work, post }] of cases.entries()) {
    const measured = `${await medianTime(30, post)}; with no backend running, ${alone[index]}`;
    yield { work, measured, baseline, target: index === 0 ? "70 ms" : undefined };
  }
}

async function* lastPosts(posts: number): AsyncIterable<Row> {
  await using app = await App.create();
  const topics = Array.from(
    { length: 5 },
    (_, index) => ({ room: `r${index}`, topic: writeTopic(app.dataFolder, `r${index}`, posts) }),
  );
  const small = { room: "small", topic: writeTopic(app.dataFolder, "small", 100) };
  const openEach = async () => {
    await app.serve();
    await timeEach(20, () => app.call("post.page", { ...small, limit: 50 }));
    const times = await timeEach(topics.length, async (index) => {
      equal((await app.call("post.page", { ...topics[index], limit: 50 })).posts.at(-1).seq, posts);
    });
    await app.stop();
    return ms(percentile(times, 0.5));
  };
  const unindexed = await openEach();
  yield {
    work: `the last 50 of ${counted(posts)} posts, of a topic that the backend has not opened`,
    measured: `${await openEach()}; once, where its index has been lost, ${unindexed}`,
    target: "3 ms",
  };
}

async function* start(rooms: number, posts: number): AsyncIterable<Row> {
  await using app = await App.create();
  for (let room = 0; room < rooms; room++) writeTopic(app.dataFolder, `room-${room}`, posts / rooms, room + 1);
  const times = [];
  for (let round = 0; round < 11; round++) {
    const began = performance.now();
    const backend = app.spawn(["serve"]);
    await backend.stdout.getReader().read();
    times.push(performance.now() - began);
    backend.kill();
    await backend.status;
  }
  await app.serve();
  yield {
    work: `backend start, with ${counted(rooms)} rooms and ${counted(posts)} posts`,
    measured: `${ms(percentile(times, 0.5))}; \`room list\` then takes ${await medianTime(
      5,
      () => app.cli(["room", "list"]),
    )}`,
    baseline: await bareDeno(app),
    target: "200 ms",
  };
}

export async function* measure(): AsyncIterable<Row> {
  yield* commands();
  yield* throughput(32_000, TEXT.repeat(30));
  for (const scale of [1, 10]) {
    yield* throughput(32_000 * scale);
    yield* lastPosts(100_000 * scale);
    yield* start(1000 * scale, 1_000_000 * scale);
  }
}
