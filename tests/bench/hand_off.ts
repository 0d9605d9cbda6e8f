import { ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import { bareRelay } from "./bare_relay.ts";
import { ms, percentile, type Row, spread, timeEach } from "./figures.ts";

const WARM_UP = 20;
const ROUNDS = 300;

const idle = (app: App) =>
  until("all are idle", async () => (await app.call("seat.list", {})).every(({ hold }) => hold === null));

/** From the moment an agent calls say_to_room until Enter has arrived at the last of the others. */
async function handOff(receivers: number, { signals = true, floods = 0, words = 20 } = {}) {
  await using app = await App.start();
  await app.call("settings.set", { turnBudget: 1_000_000, postsPerMinute: 1_000_000 });
  const sender = await ScriptedAgent.seat(app, "sender");
  const others = [];
  let arrival;
  // A turn stays open until all have begun theirs, so that no receiver's next steps are timed with the hand-off.
  const onTurn = async (_, agent) => {
    if (others.every(({ turns }) => turns.length === others[0].turns.length)) arrival.resolve();
    await arrival.promise;
    // Without a state signal, only a post and the prompt's return end a turn at once.
    if (!signals) await agent.say("noted", { to: ["Person"] });
  };
  for (let index = 0; index < receivers; index++) {
    others.push(await ScriptedAgent.seat(app, `r${index}`, { signals, onTurn }));
  }
  for (let index = 0; index < floods; index++) {
    const program =
      "const b = new TextEncoder().encode('a line of output that goes on\\n'.repeat(2000)); for (;;) Deno.stdout.writeSync(b)";
    await app.call("account.add", {
      name: `flood${index}`,
      command: Deno.execPath(),
      args: ["eval", program],
      cwd: app.workspace,
    });
    await app.call("seat.start", { account: `flood${index}`, room: "elsewhere" });
  }
  const ready = () =>
    until(
      "all are idle",
      async () =>
        (await app.call("seat.list", {})).every(({ hold, name }) => hold === null || name.startsWith("flood")),
    );

  const samples = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    await ready();
    arrival = Promise.withResolvers();
    const [answer] = await Promise.all([
      sender.say(`post ${round}: ${"word ".repeat(words)}`, { to: ["all"] }),
      arrival.promise,
    ]);
    ok(answer === "Posted.", answer);
    samples.push(Math.max(...others.map(({ turnTimes }) => turnTimes[round])) - sender.commandTime);
  }
  const baseline = await bareRelay(app.workspace, receivers, WARM_UP + ROUNDS);
  return {
    measured: spread(samples.slice(WARM_UP)),
    baseline: `bare PTY, socket and fdatasync: ${spread(baseline.slice(WARM_UP))}`,
  };
}

async function table(signals: boolean): Promise<Row> {
  await using app = await App.start();
  for (const name of ["a", "b"]) {
    await ScriptedAgent.seat(app, name, {
      signals,
      onTurn: (_, agent) => agent.say("my view"),
    });
  }
  const request = { room: "", seats: ["a", "b"], question: "Which format?", turns: 6 };
  const viaSocket = [];
  const viaCommand = [];
  for (let round = 0; round < 10; round++) {
    await idle(app);
    viaSocket.push(
      ...await timeEach(1, async () => {
        const { room, id: topic } = await app.call("table.start", request);
        ok((await app.call("table.wait", { room, topic })).conclusion);
      }),
    );
    await idle(app);
    viaCommand.push(
      ...await timeEach(
        1,
        async () => ok((await app.cli(["table", "", "--seat", "a", "--seat", "b", "Which?"])).code === 0),
      ),
    );
  }
  return {
    work: `a six-turn table of instant agents${signals ? "" : " that send no state"}, with its conclusion`,
    measured: `median ${ms(percentile(viaSocket, 0.5))}; as \`pullcept table\`, ${ms(percentile(viaCommand, 0.5))}`,
    baseline: `seven bare hand-offs: ${ms(7 * percentile(await bareRelay(app.workspace, 1, 100), 0.5))}`,
    target: "300 ms",
  };
}

export async function* measure(): AsyncIterable<Row> {
  yield { work: "hand-off to one seat, synced to disk", ...await handOff(1), target: "median 10 ms" };
  yield {
    work: "the same, to an agent that sends no state",
    ...await handOff(1, { signals: false }),
    target: "median 10 ms",
  };
  yield { work: "hand-off to 8 seats", ...await handOff(8), target: "median 5 ms, p99 20 ms" };
  yield { work: "the same with a post of 2,000 characters", ...await handOff(8, { words: 400 }) };
  yield { work: "a short post while another terminal floods", ...await handOff(8, { floods: 1 }), target: "p99 50 ms" };
  yield { work: "the same while ten terminals flood", ...await handOff(8, { floods: 10 }) };
  yield { work: "hand-off to 63 seats, the most that fit beside the sender", ...await handOff(63) };
  yield await table(true);
  yield await table(false);
}
