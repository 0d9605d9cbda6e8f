import { ok } from "node:assert/strict";
import { applyPatch } from "diff";
import * as fc from "fast-check";
import { editDiff } from "./edit_diff.ts";

Deno.test("the diff of a rewrite too large to compare line by line still gives the new text", () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `${index}\n`);
  const [up, down] = [lines.join(""), lines.toReversed().join("")];
  const texts = ["", "top\nend", up, `top\n${up}end`, `top\n${down}end`, `top\n${down}`];
  for (const before of texts) {
    for (const after of texts) ok(before === after || applyPatch(before, editDiff(before, after)) === after);
  }
});

Deno.test("the diff that the person approves leads from any text to just the new one", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "-", "+", "@@", "\\", " ", "\n") });
  await fc.assert(
    fc.property(
      text,
      text,
      (before, after) => before === after || applyPatch(before, editDiff(before, after)) === after,
    ),
    { seed: 7, numRuns: 300 },
  );
});
