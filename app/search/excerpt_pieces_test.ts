import { deepEqual } from "node:assert/strict";
import { excerptPieces } from "./excerpt_pieces.ts";

function pieces(excerpt, word) {
  const at = excerpt.indexOf(word);
  return excerptPieces({ excerpt, ranges: [[at, at + word.length]] });
}

Deno.test("an excerpt loses its fences, link addresses and bold's stars", () => {
  deepEqual(pieces("**One** table, see [notes](https://example.com): ```ts let a", "table"), [
    "One ",
    "table",
    ", see notes: let a",
  ]);
  deepEqual(pieces("これは**結論**です", "結論"), ["これは", "結論", "です"]);
});

Deno.test("code that looks like Markdown stays, and so does markup that holds the found word", () => {
  const code = " src/**/*.ts and lib/**/a, f(**a, **b), 2**3**4, calls[0](x)";
  deepEqual(pieces(`in${code}`, "in"), ["", "in", code]);
  deepEqual(pieces("[notes](https://example.com)", "example"), ["[notes](https://", "example", ".com)"]);
});
