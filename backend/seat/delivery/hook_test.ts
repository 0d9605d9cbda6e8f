import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hookOf } from "./hook.ts";

const hooks = { fields: { event: "e", session: "s", prompt: "p", answer: "a" }, events: { Stop: "ended" } };

Deno.test("whatever a hook sends, only text comes of it, and no session id can pass for an option", () => {
  const value = fc.oneof(fc.jsonValue(), fc.string(), fc.constantFrom("Stop", "constructor", "--yolo", "a b", "id-1"));
  const payload = fc.oneof(value, fc.record({ e: value, s: value, p: value, a: value }));
  fc.assert(
    fc.property(payload, (payload) => {
      const { event, session, prompt, answer } = hookOf(payload, hooks);
      assert.equal(event, [payload?.e].flat().at(-1) === "Stop" ? "ended" : undefined);
      assert.doesNotMatch(session ?? "", /^-|\s/);
      for (const text of [prompt, answer]) assert.ok(text === undefined || text.trim() !== "");
    }),
    { seed: 1, numRuns: 500 },
  );
});
