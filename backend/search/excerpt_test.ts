import assert from "node:assert/strict";
import * as fc from "fast-check";
import { excerptOf } from "./excerpt.ts";
import { fold, wordsOf } from "./words.ts";

Deno.test("an excerpt of any post is short and whole, and marks the word that was found", async () => {
  const unit = fc.constantFrom("a", "B", " ", "\n", "Ａ", "ﬃ", "㈱", "e\u0301", "ﾃﾞ", "会", "😀", "İ", "\x1b[1m");
  const text = fc.string({ unit, maxLength: 300, size: "max" });
  const typed = fc.constantFrom("ＺＱ", "麒麟", "ｸﾞﾗﾌ", "👩‍🔧");
  const property = fc.property(text, typed, text, (before, typed, after) => {
    const { excerpt, ranges } = excerptOf(before + typed + after, wordsOf(typed));
    assert.ok(excerpt.isWellFormed() && excerpt.length < 450, excerpt);
    assert.deepEqual(ranges.map((range) => fold(excerpt.slice(...range))), [fold(typed)]);
  });
  await fc.assert(property, { seed: 8, numRuns: 300 });
});
