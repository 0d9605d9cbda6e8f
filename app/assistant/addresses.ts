import type { ProviderKind } from "../../core/protocol/assistant.ts";

type Region = "world" | "china" | "singapore" | "virginia" | "hongKong" | "local";
type Place = { region: Region; address: string };

/** Where each provider's API is, the usual address first. A key works only in the region that issued it. */
export const ADDRESSES: Record<ProviderKind, [Place, ...Place[]]> = {
  openai: [{ region: "world", address: "https://api.openai.com/v1" }],
  anthropic: [{ region: "world", address: "https://api.anthropic.com/v1" }],
  deepseek: [{ region: "world", address: "https://api.deepseek.com" }],
  qwen: [
    { region: "singapore", address: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1" },
    { region: "virginia", address: "https://dashscope-us.aliyuncs.com/compatible-mode/v1" },
    { region: "china", address: "https://dashscope.aliyuncs.com/compatible-mode/v1" },
    { region: "hongKong", address: "https://cn-hongkong.dashscope.aliyuncs.com/compatible-mode/v1" },
  ],
  zhipu: [
    { region: "world", address: "https://api.z.ai/api/paas/v4" },
    { region: "china", address: "https://open.bigmodel.cn/api/paas/v4" },
  ],
  moonshot: [
    { region: "world", address: "https://api.moonshot.ai/v1" },
    { region: "china", address: "https://api.moonshot.cn/v1" },
  ],
  compatible: [{ region: "local", address: "http://localhost:11434/v1" }],
};
