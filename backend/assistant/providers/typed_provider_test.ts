import { equal, throws } from "node:assert/strict";
import * as fc from "fast-check";
import { typedAddress, typedKey } from "./typed_provider.ts";

Deno.test("an address or a key is the same however it was copied", () => {
  for (const typed of [" https://h.test/v1/\n", '"https://H.test/v1"', "https://h.test/v1/chat/completions"]) {
    equal(typedAddress(typed), "https://h.test/v1");
  }
  for (const typed of ["sk-1\r\n", "'sk-1'", "Bearer sk-1", "\ufeffsk-\u200b1"]) equal(typedKey(typed), "sk-1");
  for (const line of ["OPENAI_API_KEY=sk-1", 'export ANTHROPIC_AUTH_TOKEN="sk-1"', "$env:API_KEY = 'sk-1'"]) {
    equal(typedKey(line), "sk-1");
  }
});

Deno.test("an address without a scheme or with a secret in it, and a key with a space, are refused", () => {
  for (const typed of ["localhost:11434", "h.test/v1", "https://u:p@h.test", "https://h.test?key=1", ""]) {
    throws(() => typedAddress(typed), /not an address/);
  }
  throws(() => typedKey("sk-1 2"), /Copy it again/);
});

Deno.test("any key comes out as it was issued, whatever was copied with it", async () => {
  const blank = fc.constantFrom("", " ", "\r\n", "\t", "\u00a0", "\ufeff", "\u200b");
  const [key, quote] = [fc.stringMatching(/^[\w.=+/-]{1,40}$/), fc.constantFrom("", "'", '"')];
  await fc.assert(
    fc.property(key, quote, blank, blank, fc.constantFrom("", "Bearer "), (key, quote, before, after, scheme) => {
      equal(typedKey(before + quote + scheme + key + quote + after), key);
      equal(typedAddress(`${before}${quote}https://h.test/v1/${quote}${after}`), "https://h.test/v1");
    }),
    { seed: 7 },
  );
});
