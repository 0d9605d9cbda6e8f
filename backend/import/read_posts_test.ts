import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { testFolder } from "../store/test_folder.ts";
import { mulmoRoom } from "./mulmoterminal.ts";
import { readPosts } from "./read_posts.ts";

Deno.test("every whole record of a file is read as it was written, and every damaged one is reported", async () => {
  using folder = testFolder();
  const file = join(folder.path, "room.jsonl");
  const record = fc.record({
    text: fc.string({ unit: fc.constantFrom(...'a ,}"\\\r\n\u2028\uFEFF\uFFFD日😀') }).map((text) => `${text}é`),
    harm: fc.constantFrom("none", "none", "torn", "latin-1"),
    end: fc.constantFrom("\n", "\r\n", ",\n", "\n \n"),
  });
  const property = fc.asyncProperty(fc.boolean(), fc.array(record), async (marked, records) => {
    const parts = records.flatMap(({ text, harm, end }) => {
      const [before = "", after = ""] = JSON.stringify({ at: 1, from: "ci", text }).split("é");
      return [before, harm === "latin-1" ? Uint8Array.of(0xe9) : "é", harm === "torn" ? "" : after, end];
    });
    Deno.writeFileSync(file, await new Blob([marked ? "\uFEFF" : "", ...parts]).bytes());
    const reasons: unknown[] = [];
    const posts = [...readPosts(mulmoRoom(file), ({ problem }) => reasons.push(problem.params.detail))];
    const whole = records.filter(({ harm }) => harm === "none");
    const harmed = records.filter(({ harm }) => harm !== "none");
    assert.deepEqual(posts.map(({ text }) => text), whole.map(({ text }) => text));
    assert.deepEqual(reasons, harmed.map(({ harm }) => harm === "torn" ? "it is not JSON" : "it is not UTF-8"));
  });
  await fc.assert(property, { seed: 6 });
});
