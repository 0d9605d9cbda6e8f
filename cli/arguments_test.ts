import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readArguments, runAction } from "./arguments.ts";

Deno.test("words after `--` arrive as typed, wherever the shared options stand before it", () => {
  const word = fc.oneof(fc.string(), fc.constantFrom("--json", "--port", "--", "-", "--to=a", "- a list item"));
  const shared = fc.shuffledSubarray([["--json"], ["--port", "80"], ["post", "main"]], { minLength: 3 });
  fc.assert(
    fc.property(shared, fc.array(word), (before, text) => {
      let read;
      runAction([...before.flat(), "--", ...text], {
        post: (args) => read = readArguments(args, {}, "ROOM", "[TEXT]..."),
      });
      assert.deepEqual([read.words, read.json, read.port], [["main", ...text], true, 80]);
    }),
    { seed: 1 },
  );
});
