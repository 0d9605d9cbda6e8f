import * as z from "zod/mini";

/** A request to a model, in the terms that the three APIs share. */
export interface Asked {
  /** The names of the tools that the model is offered. */
  tools: string[];
  /** The user's texts since the model last spoke. */
  prompt: string;
  /** The result of the model's tool call, as JSON. */
  toolResult: string | undefined;
}

export type Answer = { text: string } | { tool: string; input: Record<string, unknown> };

interface ModelApi {
  path: RegExp;
  read(body: unknown): Asked;
  /** The server-sent events of one answer. */
  events(answer: Answer): Record<string, unknown>[];
}

const Part = z.looseObject({ type: z.optional(z.string()), text: z.optional(z.string()) });
const Content = z.union([z.string(), z.array(Part)]);

const partsOf = (content: z.infer<typeof Content> = []) => typeof content === "string" ? [{ text: content }] : content;
const textOf = (parts: z.infer<typeof Part>[]) => parts.flatMap((part) => part.text ?? []).join("\n");
const after = <Item>(items: Item[], isModel: (item: Item) => boolean) => items.slice(items.findLastIndex(isModel) + 1);
const callId = () => `call_${crypto.randomUUID().replaceAll("-", "")}`;

const anthropic: ModelApi = {
  path: /\/v1\/messages$/,
  read(body) {
    const { tools = [], messages } = z.object({
      tools: z.optional(z.array(z.object({ name: z.string(), defer_loading: z.optional(z.boolean()) }))),
      messages: z.array(z.object({ role: z.string(), content: Content })),
    }).parse(body);
    const parts: z.infer<typeof Part>[] = after(messages, ({ role }) => role === "assistant")
      .flatMap(({ content }) => partsOf(content));
    return {
      tools: tools.filter((tool) => !tool.defer_loading).map((tool) => tool.name),
      prompt: textOf(parts),
      toolResult: JSON.stringify(parts.find((part) => part.type === "tool_result")),
    };
  },
  events(answer) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta, stop_reason] = "text" in answer
      ? [{ type: "text", text: "" }, { type: "text_delta", text: answer.text }, "end_turn"]
      : [
        { type: "tool_use", id: callId(), name: answer.tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(answer.input) },
        "tool_use",
      ];
    return [
      { type: "message_start", message: { id: callId(), role: "assistant", model: "mock", content: [], usage } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
  },
};

const Named = z.object({ name: z.optional(z.string()) });
const OpenAiTools = z.optional(z.array(z.extend(Named, { tools: z.optional(z.array(Named)) })));

/** A tool in a namespace is named `<namespace>.<tool>` here. */
const openAi: ModelApi = {
  path: /\/v1\/responses$/,
  read(body) {
    const { tools = [], input } = z.object({
      tools: OpenAiTools,
      input: z.array(z.looseObject({
        type: z.optional(z.string()),
        role: z.optional(z.string()),
        content: z.optional(Content),
        tools: OpenAiTools,
      })),
    }).parse(body);
    const items = after(input, ({ role, type }) => role === "assistant" || type === "function_call");
    return {
      tools: [...tools, ...input.flatMap((item) => item.tools ?? [])]
        .flatMap((tool) => tool.tools?.map((inner) => `${tool.name}.${inner.name}`) ?? tool.name ?? []),
      prompt: textOf(items.filter(({ role }) => role === "user").flatMap(({ content }) => partsOf(content))),
      toolResult: JSON.stringify(items.find(({ type }) => type === "function_call_output")),
    };
  },
  events(answer) {
    const id = callId();
    const item = "text" in answer
      ? { type: "message", id, role: "assistant", content: [{ type: "output_text", text: answer.text }] }
      : {
        type: "function_call",
        call_id: id,
        namespace: answer.tool.split(".").at(-2),
        name: answer.tool.split(".").at(-1),
        arguments: JSON.stringify(answer.input),
      };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

const google: ModelApi = {
  path: /:streamGenerateContent$/,
  read(body) {
    const { tools = [], contents } = z.object({
      tools: z.optional(z.array(z.object({ functionDeclarations: z.array(z.object({ name: z.string() })) }))),
      contents: z.array(z.object({ role: z.string(), parts: z.array(Part) })),
    }).parse(body);
    const parts = after(contents, ({ role }) => role === "model").flatMap((content) => content.parts);
    return {
      tools: tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
      prompt: textOf(parts),
      toolResult: JSON.stringify(parts.find((part) => "functionResponse" in part)),
    };
  },
  events(answer) {
    const part = "text" in answer ? answer : { functionCall: { name: answer.tool, args: answer.input } };
    return [{
      candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    }];
  },
};

export const modelApis = [anthropic, openAi, google];
