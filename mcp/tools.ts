import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { newId } from "../core/id.ts";
import type { Invoke } from "../core/protocol/client.ts";
import { checkPostText } from "../core/rules/post_text.ts";
import { describeRemark } from "../core/rules/remark.ts";
import { BEHIND, READ_ATTACHMENT, READ_ROOM_HISTORY, SAY_TO_ROOM } from "./instructions.ts";

/** Without this, Claude Code shows the model only a tool's name until it searches for it. */
const _meta = { "anthropic/alwaysLoad": true };

function answer(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

/** The SDK turns a thrown error into an answer that is marked as one. */
export function registerTools(server: McpServer, call: Invoke): void {
  server.registerTool("say_to_room", {
    description: SAY_TO_ROOM,
    inputSchema: z.object({
      content: z.string().describe("The post, in Markdown."),
      to: z.array(z.string()).optional()
        .describe('Names to wake, or ["all"]. Leave it out to answer whoever woke you.'),
      done: z.boolean().optional().describe("At a round table only: your vote to end the discussion."),
    }),
    annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    _meta,
  }, async ({ content, to, done }) => {
    checkPostText(content);
    const sent = await call("post.send", { id: newId(), text: content, to, done });
    if (sent.kind === "behind") return answer(`${BEHIND}\n${sent.inbox}`);
    return answer(["Posted.", ...sent.remarks.map((remark) => describeRemark(remark, sent.post.room))].join(" "));
  });

  server.registerTool("read_room_history", {
    description: READ_ROOM_HISTORY,
    inputSchema: z.object({
      limit: z.int().min(1).optional().describe("How many posts; 20 by default."),
      before: z.union([z.int().min(0), z.string()]).optional()
        .describe("Where the page ends: what the previous page said to pass, or a message_id."),
      query: z.string().optional().describe("Searches every topic of the room for posts that hold all of these words."),
    }),
    annotations: { readOnlyHint: true, openWorldHint: false },
    _meta,
  }, async (request) => answer(await call("post.history", request)));
}

/** For a CLI whose own tools read nothing outside its workspace. `logs` is the folder that holds the rooms. */
export function registerAttachmentTool(server: McpServer, call: Invoke, logs: string): void {
  server.registerTool("read_attachment", {
    description: READ_ATTACHMENT,
    inputSchema: z.object({
      path: z.string().describe("The path that stands below the post."),
      offset: z.int().min(0).optional().describe("For a long text: what the previous part said to pass."),
    }),
    annotations: { readOnlyHint: true, openWorldHint: false },
    _meta,
  }, async ({ path, offset = 0 }) => {
    const { findAttachment, readAttachment } = await import("./attachment.ts");
    const { file, at } = await findAttachment(logs, path);
    // The backend refuses a topic that this seat may not read.
    await call("topic.get", at);
    return { content: await readAttachment(file, offset) };
  });
}
