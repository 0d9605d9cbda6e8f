import * as z from "zod/mini";
import { Failure, failure, messageOf } from "../../../core/protocol/failure.ts";
import { firstWords } from "../../../core/rules/text.ts";

/** What a provider's error means for the loop. */
export type Fault =
  | { kind: "overflow" }
  /** Worth trying again, after the seconds that the provider asks for if it does. */
  | { kind: "busy"; seconds: number | undefined; failure: Failure }
  | { kind: "final"; failure: Failure };

/** The fields of the libraries' errors, and of an error that arrives inside a stream. */
const Reported = z.object({
  message: z.optional(z.string()),
  statusCode: z.optional(z.number()),
  responseHeaders: z.optional(z.record(z.string(), z.string())),
  responseBody: z.optional(z.string()),
});

/** How the providers, Ollama, vLLM and llama.cpp say that a prompt is too long. 1261 is Zhipu's code for it. */
const OVERFLOW = new RegExp(
  [
    "context[ _](length|window|size|limit)",
    "prompt ((is )?too long|exceeds max)",
    "input token length too long",
    "exceeds the model specification",
    "exceeded model token limit",
    "range of input length",
    '"code": ?"?1261\\b',
  ].join("|"),
  "i",
);

/** How OpenAI, Moonshot, Anthropic and Zhipu say, with a 429, that the account's money has run out. No retry helps then. */
const NO_CREDIT = /"(insufficient_quota|exceeded_current_quota_error|enforced_spend_limit_reached)"|"code": ?"?1113\b/;

function retryAfter(header: string | undefined): number | undefined {
  const seconds = /^[\d.]+$/.test(header ?? "") ? Number(header) : (Date.parse(header ?? "") - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(1, Math.ceil(seconds));
}

/** `mask` hides the key, which providers like to quote. */
export function faultOf(error: unknown, name: string, mask: (text: string) => string): Fault {
  if (error instanceof Failure) return { kind: "final", failure: error };
  const { message, statusCode: status, responseHeaders, responseBody = "" } = Reported.safeParse(error).data ?? {};
  const detail = firstWords(mask(message || responseBody || messageOf(error)), 300);
  const final = (failure: Failure): Fault => ({ kind: "final", failure });
  const busy = (failure: Failure): Fault => ({
    kind: "busy",
    seconds: retryAfter(responseHeaders?.["retry-after"]),
    failure,
  });

  if (status === 401) return final(failure("provider-refused-key", { name, detail }));
  if (status === 404) return final(failure("provider-not-found", { name, detail }));
  // OpenAI refuses a request that is larger than a whole minute's allowance of tokens, however long one waits.
  if (status === 429 && /^Request too large/.test(message ?? "")) return { kind: "overflow" };
  if (status === 429) {
    return (NO_CREDIT.test(responseBody) ? final : busy)(failure("provider-limited", { name, detail }));
  }
  if (status === 413 || OVERFLOW.test(`${message} ${responseBody}`)) return { kind: "overflow" };
  if (status === undefined && error instanceof Error) return final(failure("provider-unreachable", { name, detail }));
  return ((status ?? 0) >= 500 ? busy : final)(failure("provider-failed", { name, detail }));
}
