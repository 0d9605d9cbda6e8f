import { deepEqual } from "node:assert/strict";
import * as fc from "fast-check";
import { finder } from "./finder.ts";

Deno.test("a name's start ranks before a run in it, a run in the path and scattered letters", () => {
  const ranked = ["lib/Save.ts", "save_test.ts", "autosave.ts", "save/index.ts", "solar_wave.ts", "src/a/view/e.ts"];
  const find = finder(["other.ts", ...ranked.toReversed(), "save"], (path) => path !== "save");
  deepEqual(find("save_t", 1), ["save_test.ts"]);
  deepEqual(find("save", 50), ranked);
  for (const query of ["SAVE", "ｓａｖｅ"]) deepEqual(find(query, 2), ranked.slice(0, 2));
  deepEqual(find(".\\lib\\ save", 50), ["lib/Save.ts"]);
});

Deno.test("whatever was typed before, a query finds the best of the paths that hold its letters in order", async () => {
  const text = (units: string) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  await fc.assert(
    fc.property(
      fc.uniqueArray(text("abAé/")),
      fc.array(text("abé/")),
      fc.integer({ min: 1, max: 4 }),
      (paths, queries, most) => {
        const find = finder(paths, () => true);
        for (const query of queries.flatMap((query) => [query.slice(0, 1), query.slice(0, 2), query])) {
          const all = finder(paths, () => true)(query, Infinity);
          const pattern = new RegExp([...query].join(".*"), "i");
          deepEqual(all.toSorted(), paths.filter((path) => pattern.test(path)).sort());
          deepEqual(find(query.normalize("NFD"), most), all.slice(0, most));
        }
      },
    ),
    { seed: 6 },
  );
});
