import assert from "node:assert/strict";
import { converse } from "./connection.ts";
import type { ServerTool } from "./toolbox.ts";

const GREETING = {
  protocolVersion: "2025-06-18",
  capabilities: { tools: {} },
  serverInfo: { name: "s", version: "1" },
};
const TOOLS = { tools: [{ name: "t", inputSchema: { type: "object" } }] };

/** Connects to a server that has a result for these methods, and refuses the others. */
async function connected(results: Record<string, (params) => object>) {
  const exit = Promise.withResolvers<number>();
  const { writable: stdin, readable: stdout } = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, output) {
      const { id, method, params } = JSON.parse(new TextDecoder().decode(bytes));
      const answer = results[method] ? { result: results[method](params) } : { error: { code: -32601, message: "No" } };
      if (id !== undefined) {
        output.enqueue(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id, ...answer })}\n`));
      }
    },
    flush: () => exit.resolve(0),
  });
  const stop = new AbortController();
  const child = { stdin, stdout, stderr: new Blob().stream(), exited: exit.promise, kill: () => stop.abort() };
  const ready = Promise.withResolvers<() => Promise<ServerTool[]>>();
  const listener = { connected: ready.resolve, notice: () => Promise.resolve(), log() {} };
  const ended = converse(child, listener, stop.signal).catch(ready.reject);
  const [tool] = await (await ready.promise)();
  return {
    call: (input = {}) => tool.call(input, new AbortController().signal),
    [Symbol.asyncDispose]: () => (stop.abort(), ended),
  };
}

Deno.test("a server without a handshake is reached, whatever code it refuses that with", async () => {
  const complete = { resultType: "complete", ttlMs: 0, cacheScope: "private" };
  await using server = await connected({
    "server/discover": () => ({ ...complete, supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }),
    "tools/list": () => ({ ...complete, ...TOOLS }),
    "tools/call": () => ({ ...complete, content: [{ type: "text", text: "Hello" }] }),
  });
  assert.equal((await server.call()).text, "Hello");
});

Deno.test("a link in an answer is kept, and an answer that is too long fails its call and no later one", async () => {
  await using server = await connected({
    "initialize": () => GREETING,
    "tools/list": () => TOOLS,
    "tools/call": ({ arguments: { size = 1 } }) => ({
      content: [{ type: "resource_link", name: "x".repeat(size), uri: "file:///a.txt" }],
    }),
  });
  await assert.rejects(server.call({ size: 9e6 }), /over 8 MiB/);
  assert.equal((await server.call()).text, "x: file:///a.txt");
});
