import assert from "node:assert/strict";
import * as fc from "fast-check";
import { safeFileName } from "./file_name.ts";

Deno.test("any name becomes one that every system can give a file in that very folder, and then stays as it is", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("..", "/", "\\", "CON", "nul", ".", " ", "@a"));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const name = safeFileName(pieces.join(""));
      assert.doesNotMatch(name, /^$|[/\\<>:"|?*@\p{Cc}]|[. ]$|^(con|nul)(\.|$)/iu);
      assert.ok(new TextEncoder().encode(name).length <= 255);
      assert.equal(safeFileName(name), name);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
