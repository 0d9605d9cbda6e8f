import assert from "node:assert/strict";
import * as fc from "fast-check";
import { takeWindow } from "./window.ts";

Deno.test("a window is the latest posts in order, within its limits, and no cut splits a character", () => {
  const text = fc.tuple(fc.constantFrom("", "a"), fc.constantFrom("x", "😀", "日😀"), fc.nat(3000))
    .map(([start, unit, count]) => start + unit.repeat(count % 7 === 0 ? count : count % 50));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 30, size: "max" }), (texts) => {
      const window = takeWindow(texts.map((text, seq) => ({ text, seq })).reverse());
      assert.deepEqual(window.map(({ seq }) => seq), [...texts.keys()].slice(-window.length));
      assert.ok(window.length <= 12 && window.map(({ text }) => text).join("").length <= 8000);
      for (const { text, seq } of window) {
        assert.ok(text.isWellFormed() && text.length <= 4000);
        assert.equal(text === texts[seq], texts[seq].length <= 4000);
      }
    }),
    { seed: 1 },
  );
});
