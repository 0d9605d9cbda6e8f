import type { Client } from "@modelcontextprotocol/client";

/** A server that is slow to list its tools must not hold up every answer for long. */
const LIST_MS = 5000;
const CALL_MS = 300_000;

export interface ServerTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  schema: object;
  call(input: Record<string, unknown>, signal: AbortSignal): Promise<{ text: string; failed: boolean }>;
}

/** The tools that a connected server has now. A call fails once the signal that `lost` gave at its start aborts. */
export async function toolsOf(client: Client, lost: () => AbortSignal): Promise<ServerTool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const { tools } = await client.listTools(undefined, { timeout: LIST_MS });
  return tools.map(({ name, description = "", inputSchema: { $schema: _, ...schema } }) => ({
    name,
    description,
    schema,
    async call(input, signal) {
      const options = { signal: AbortSignal.any([signal, lost()]), timeout: CALL_MS };
      const result = await client.callTool({ name, arguments: input }, options);
      const parts = result.content.map((part) => {
        if (part.type === "text") return part.text;
        if (part.type === "resource_link") return `${part.name}: ${part.uri}`;
        return part.type === "resource" && "text" in part.resource ? part.resource.text : `[${part.type}, left out]`;
      });
      return {
        text: parts.join("\n") || JSON.stringify(result.structuredContent ?? {}),
        failed: result.isError === true,
      };
    },
  }));
}
