// What an agent waits for: the room's two tools, through the real MCP server, and its seat's start.
import { equal, match } from "node:assert/strict";
import { newId } from "../../core/id.ts";
import { App } from "../support/app.ts";
import { writeTopic } from "../support/big_folder.ts";
import { postsIn, ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { counted, medianTime, ms, type Row, timeEach } from "./figures.ts";

async function* tools(posts: number, bytes: number): AsyncIterable<Row> {
  await using app = await App.create();
  const topic = writeTopic(app.dataFolder, "main", posts);
  await app.cli(["search", "failed"]);
  await app.serve();
  const agent = await ScriptedAgent.add(app, "a");
  await agent.start({ room: "main", topic });
  const bare = async (input: object) =>
    `the same call to a tool that the server lacks: ${await medianTime(100, () => agent.tool("none", input))}`;
  const read = (input: object) =>
    medianTime(100, async () => equal(postsIn(await agent.tool("read_room_history", input)).length, 20));
  yield {
    work: `\`read_room_history\` among ${counted(posts)} posts`,
    measured: `the last page, ${await read({})}; one in the middle, ${await read({ before: posts / 2 })}; ` +
      `with a query, ${await read({ query: "failed 結論" })}`,
    baseline: await bare({}),
  };
  const say = (content: string) => medianTime(100, async () => equal(await agent.say(content), "Posted."));
  const content = "a line of a long answer.\n".repeat(bytes / 25);
  yield {
    work: "`say_to_room` there, synced",
    measured: `a line, ${await say("Done.")}; 2,000 bytes, ${await say(content.slice(0, 2000))}; ` +
      `${counted(bytes)} bytes, ${await say(content)}`,
    baseline: await bare({ content }),
  };
}

/** From `seat.start` until the agent has been given every post that waited for it. */
async function* backlog(posts: number): AsyncIterable<Row> {
  await using app = await App.start();
  const agent = await ScriptedAgent.add(app, "a");
  const [idle] = await timeEach(1, () => agent.start());
  await app.call("seat.stop", { account: "a", room: "main" });
  const send = (text) => app.call("post.send", { id: newId(), room: "main", topic: app.topic, to: ["a"], text });
  for (let sent = 0; sent < posts; sent += 100) {
    await Promise.all(Array.from({ length: 100 }, (_, index) => send(`post ${sent + index}`)));
  }
  await send("the last");
  const [time] = await timeEach(1, async () => {
    await agent.start();
    await until("all have arrived", () => agent.turns.at(-1)?.trimEnd().endsWith("the last"), 120_000);
  });
  match(agent.turns[0], /post 0\n/);
  yield {
    work: `a seat starts and is given ${counted(posts)} waiting posts`,
    measured: `${ms(time)}, in ${agent.turns.length} turns`,
    baseline: `its start with none: ${ms(idle)}`,
  };
}

export async function* measure(): AsyncIterable<Row> {
  for (const scale of [1, 10]) {
    yield* tools(100_000 * scale, 100_000 * scale);
    yield* backlog(5000 * scale);
  }
}
