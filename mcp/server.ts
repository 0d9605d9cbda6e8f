import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { SERVER_NAME } from "../core/protocol/address.ts";
import type { Client } from "../core/protocol/client.ts";
import manifest from "../deno.json" with { type: "json" };
import { INSTRUCTIONS } from "./instructions.ts";
import { registerAttachmentTool, registerTools } from "./tools.ts";

/** How long a client that has said hello is given to ask for the tools, before it counts as listening all the same. */
const TOOL_LIST_MS = 500;

/** Speaks MCP on standard input and output until the CLI or the backend has gone. Without a backend it has no tools. */
export async function serve(client: Client | undefined): Promise<void> {
  let listening: Promise<void> | undefined;
  const listen = (): void => void (listening ??= client?.call("seat.listen", {}).catch(() => {}));

  // A post that is typed before the CLI has the tools reaches a model that cannot answer it.
  const transport = new StdioServerTransport();
  const send = transport.send.bind(transport);
  transport.send = async (message) => {
    await send(message);
    if (!("result" in message)) return;
    if ("tools" in message.result || "content" in message.result) listen();
    // Since the revision 2026-07-28 there is no handshake, and the hello is `server/discover`.
    else if ("supportedVersions" in message.result) setTimeout(listen, TOOL_LIST_MS);
  };

  serveStdio(() => {
    const info = { name: SERVER_NAME, version: manifest.version };
    const server = new McpServer(info, { capabilities: { tools: {} }, instructions: client && INSTRUCTIONS });
    if (client) registerTools(server, client.call);
    const logs = Deno.env.get("PULLCEPT_ATTACHMENTS");
    if (client && logs) registerAttachmentTool(server, client.call, logs);
    server.server.oninitialized = () => setTimeout(listen, TOOL_LIST_MS);
    return server;
  }, { transport });

  const hungUp = Promise.withResolvers<void>();
  const onclose = transport.onclose;
  transport.onclose = () => {
    onclose?.();
    hungUp.resolve();
  };
  await Promise.race([hungUp.promise, client?.closed ?? hungUp.promise]);
}
