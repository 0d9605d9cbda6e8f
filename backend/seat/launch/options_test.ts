import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hasOption, takeOptions } from "./options.ts";

const FLAGS = ["-c", "--config"];
const ours = fc.tuple(fc.constantFrom(...FLAGS), fc.string({ unit: "binary" }), fc.constantFrom(" ", "=", ""))
  .filter(([flag, value, gap]) => gap !== "" || (flag === "-c" && /^[^=]/.test(value)))
  .map(([flag, value, gap]) => ({ words: gap === " " ? [flag, value] : [flag + gap + value], taken: { flag, value } }));
const other = fc.constantFrom("--configure", "--config-file=x", "-m", "--c", "c", "config", "", "-")
  .map((word) => ({ words: [word], taken: undefined }));

Deno.test("an option is taken in any of its forms, and every other word stays in its order", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(ours, other)), (parts) => {
      const line = parts.flatMap(({ words }) => words);
      const taken = parts.flatMap(({ taken }) => taken ?? []);
      const rest = parts.flatMap(({ words, taken }) => taken ? [] : words);
      assert.deepEqual(takeOptions(line, FLAGS), { taken, rest });
      assert.deepEqual(takeOptions(line, FLAGS, () => false), { taken: [], rest: line });
      assert.equal(hasOption(line, ["--config"]), taken.some(({ flag }) => flag === "--config"));
    }),
    { seed: 1, numRuns: 500 },
  );
});
