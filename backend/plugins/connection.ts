import {
  Client,
  deserializeMessage,
  type JSONRPCMessage,
  ProtocolError,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import * as z from "zod/mini";
import { failure, messageOf } from "../../core/protocol/failure.ts";
import manifest from "../../deno.json" with { type: "json" };
import type { Child } from "../os/platform.ts";
import { linesOf, TOO_LONG } from "./lines.ts";
import { SIGN_IN_TOOLS } from "./presets.ts";
import { type ServerTool, toolsOf } from "./toolbox.ts";

/** A first `npx` has to download the server. */
const HANDSHAKE_MS = 180_000;
/** A process that has detached itself can hold the pipes open after the server has gone. */
const LAST_OUTPUT_MS = 3000;

/** How long a server has to end by itself after its input has closed. */
const GRACE_MS = 1000;

const CHANNEL = "notifications/claude/channel";
const Notice = z.object({ content: z.string() });

export interface Listener {
  connected(tools: () => Promise<ServerTool[]>): void;
  /** No more is read until this has settled, so notices keep their order and a flood waits in the server. */
  notice(text: string): Promise<void>;
  log(text: string): void;
}

/** Speaks MCP with a server until it has ended, by itself or upon `stop`, and then throws the reason. */
export async function converse(child: Child, listener: Listener, stop: AbortSignal): Promise<never> {
  const stdin = child.stdin.getWriter();
  let grace: ReturnType<typeof setTimeout> | undefined;
  // On Windows the end of its input is the only notice that a server can be given.
  function dismiss(): void {
    stdin.close().catch(() => {});
    grace = setTimeout(() => child.kill(), GRACE_MS);
  }
  if (stop.aborted) dismiss();
  stop.addEventListener("abort", dismiss);

  const transport: Transport = {
    start: () => Promise.resolve(),
    // A write fails only where the server is gone, and its exit says more.
    send: (message) => stdin.write(new TextEncoder().encode(serializeMessage(message))).catch(() => {}),
    // The client closes it after a refused greeting, and the second one needs the same pipe.
    close: () => Promise.resolve(transport.onclose?.()),
  };
  const client = new Client({ name: "pullcept", version: manifest.version });
  client.setNotificationHandler("notifications/message", ({ params: { level, data } }) => {
    listener.log(`${level}: ${typeof data === "string" ? data : JSON.stringify(data)}`);
  });

  let noticed = false;
  let answersWhole = new AbortController();
  async function receive(line: string): Promise<void> {
    // Which call it answered is lost with it, and that one would wait for minutes.
    if (line === TOO_LONG) {
      answersWhole.abort("The server sent an answer of over 8 MiB.");
      answersWhole = new AbortController();
    }
    const message = messageOn(line);
    if (!message) return listener.log(line);
    if (!("method" in message) || message.method !== CHANNEL) return transport.onmessage?.(message);
    noticed = true;
    const notice = Notice.safeParse(message.params).data;
    if (notice) await listener.notice(notice.content);
    else listener.log(`A notice was not posted, as it has no text in "content": ${JSON.stringify(message.params)}`);
  }

  const abandon = new AbortController();
  async function read(output: ReadableStream<Uint8Array>, take: (line: string) => void | Promise<void>): Promise<void> {
    for await (const line of linesOf(output.pipeThrough(new TransformStream(), abandon))) await take(line);
  }

  let refusal: string | undefined;
  let ended = false;
  const greeted = greet(client, transport).then(() => {
    listener.connected(() => toolsOf(client, () => answersWhole.signal));
    return signIn(client, listener);
  }, (error) => {
    if (!ended) refusal = messageOf(error);
    child.kill();
  });
  const drained = Promise.allSettled([read(child.stdout, receive), read(child.stderr, listener.log)]);

  const code = await child.exited;
  stop.removeEventListener("abort", dismiss);
  clearTimeout(grace);
  // Its last notices may take long to store, so the pipes are given up only once none has come for a while.
  const deadline = setInterval(() => {
    if (!noticed) abandon.abort();
    noticed = false;
  }, LAST_OUTPUT_MS);
  await drained;
  clearInterval(deadline);
  ended = true;
  transport.onclose?.();
  await Promise.all([greeted, stdin.close().catch(() => {})]);
  throw refusal === undefined ? failure("plugin-exited", { code }) : failure("plugin-handshake", { detail: refusal });
}

/** The handshake comes first, as a server sends notices unasked only in the revisions that have one. */
async function greet(client: Client, transport: Transport): Promise<void> {
  try {
    await client.connect(transport, { timeout: HANDSHAKE_MS });
  } catch (error) {
    // A server that has no handshake may refuse it with any code.
    if (!(error instanceof ProtocolError)) throw error;
    client.setVersionNegotiation({ mode: "auto" });
    await client.connect(transport, { timeout: HANDSHAKE_MS });
  }
}

function messageOn(line: string): JSONRPCMessage | undefined {
  try {
    return line.trimStart().startsWith("{") ? deserializeMessage(line.trimStart()) : undefined;
  } catch {
    return undefined;
  }
}

async function signIn(client: Client, listener: Listener): Promise<void> {
  const name = SIGN_IN_TOOLS.get(client.getServerVersion()?.name ?? "");
  if (name === undefined) return;
  try {
    const { isError, content } = await client.callTool({ name, arguments: {} });
    if (!isError) return;
    for (const part of content) if (part.type === "text") listener.log(part.text);
    listener.log("Once you have signed in, restart this server.");
  } catch (error) {
    listener.log(`Could not sign in: ${messageOf(error)}`);
  }
}
