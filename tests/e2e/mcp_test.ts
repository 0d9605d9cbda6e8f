import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { App } from "../support/app.ts";
import { ScriptedAgent } from "../support/scripted_agent.ts";

/** The official client, on the server that a seat's .mcp.json names. */
async function connectAs(app, credential, versionNegotiation?) {
  const { command, args } = JSON.parse(Deno.readTextFileSync(`${app.workspace}/.mcp.json`)).mcpServers.pullcept;
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation });
  await client.connect(
    new StdioClientTransport({ command, args, env: { ...app.env, ...credential && { PULLCEPT_SEAT: credential } } }),
  );
  app.resources.defer(() => client.close());
  return client;
}

Deno.test("in a seat the server has two tools and instructions, and refuses bad input with the reason", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.seat(app, "a");
  const client = await connectAs(app, agent.process.env.PULLCEPT_SEAT);
  const { tools } = await client.listTools();
  deepEqual(tools.map(({ name }) => name), ["say_to_room", "read_room_history"]);
  ok(tools[0].description.includes(client.getInstructions()) && tools[0].description.length <= 1024);
  match(client.getInstructions(), /Only role "admin" is the person.*say_to_room.*Silence is a fine answer/s);
  for (
    const [input, reason] of [
      [{ content: " " }, /empty/],
      [{ content: "日".repeat(400_000) }, /at most 1 MiB/],
      [{ content: "x", to: ["nobody"] }, /no account named "nobody". The accounts are: Person, a/],
    ]
  ) {
    const { isError, content } = await client.callTool({ name: "say_to_room", arguments: input });
    ok(isError);
    match(content[0].text, reason);
  }
  equal((await app.posts()).length, 0);
});

Deno.test("started outside the app, the server offers no tools and causes no error", async () => {
  await using app = await App.start();
  await ScriptedAgent.seat(app, "a");
  for (const credential of [undefined, "${PULLCEPT_SEAT}", `${app.address.port}.void`]) {
    deepEqual((await (await connectAs(app, credential)).listTools()).tools, []);
  }
  equal((await app.cli(["mcp"])).code, 0);
});

Deno.test("a client of the revision without a handshake is listening once it has discovered the server", async () => {
  await using app = await App.start();
  const agent = await ScriptedAgent.seat(app, "a", { listens: false });
  const client = await connectAs(app, agent.process.env.PULLCEPT_SEAT, { mode: { pin: "2026-07-28" } });
  match(client.getInstructions(), /say_to_room/);
  await client.discover();
  await app.post("hello");
  await agent.turn(1);
  const { content } = await client.callTool({ name: "say_to_room", arguments: { content: "hi" } });
  equal(content[0].text, "Posted.");
});
