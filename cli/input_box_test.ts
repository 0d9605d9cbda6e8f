import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputBox } from "./input_box.ts";

Deno.test("a paste comes out whole with its Enter, wherever the keys are cut", () => {
  const text = fc.array(fc.constantFrom("a", " ", "\r", "[", "~", "日", "😀")).map((keys) => keys.join(""));
  fc.assert(
    fc.property(text, fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1 }), (pasted, sizes) => {
      const box = new InputBox(() => {});
      const lines = [];
      for (const keys = [...`\x1b[200~${pasted}\x1b[201~\r`]; keys.length > 0;) {
        lines.push(box.take(keys.splice(0, sizes[lines.length % sizes.length]).join("")));
      }
      assert.deepEqual(lines.filter((line) => line !== undefined), [pasted.replaceAll("\r", "\n")]);
    }),
    { seed: 1 },
  );
});
