import { equal, match } from "node:assert/strict";
import { faultOf } from "./faults.ts";

const kindOf = (statusCode: number | undefined, message: string) =>
  faultOf({ statusCode, message }, "Provider", (text) => text).kind;

Deno.test("each provider's way to say that a prompt is too long shortens the prompt", () => {
  equal(kindOf(400, "Input token length too long"), "overflow");
  equal(kindOf(400, "prompt tokens + max_tokens exceeds the model specification"), "overflow");
  equal(kindOf(400, "input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000"), "overflow");
  equal(kindOf(undefined, "Prompt too long"), "overflow");
  equal(kindOf(429, "Request too large for a model on tokens per min (TPM): Limit 300, Requested 400."), "overflow");
});

Deno.test("a rate limit that passes is waited for, and another bad request is final", () => {
  equal(kindOf(429, "Rate limit reached for a model on tokens per min (TPM): Limit 300, Used 290."), "busy");
  equal(kindOf(400, "Unknown model"), "final");
});

Deno.test("an account whose money has run out is not tried again", () => {
  const answers = [
    { type: "insufficient_quota" },
    { type: "exceeded_current_quota_error" },
    { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } },
    { code: "1113" },
  ];
  for (const answer of answers) {
    const error = { statusCode: 429, responseBody: JSON.stringify({ error: answer }) };
    equal(faultOf(error, "Provider", (text) => text).kind, "final");
  }
});

Deno.test("a 404 points to the model's name and the address, and is not tried again", () => {
  const fault = faultOf({ statusCode: 404, message: "404 page not found" }, "Ollama", (text) => text);
  equal(fault.kind, "final");
  match(fault.failure.message, /404 page not found.*ends in \/v1/);
});
