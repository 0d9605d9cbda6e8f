import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import * as fc from "fast-check";
import { MAX_ANSWER_BYTES } from "../core/limits.ts";
import { byteLength } from "../core/rules/text.ts";
import { readAttachment, topicOf } from "./attachment.ts";

async function withFile(name: string, content: string | Uint8Array, use: (file: string) => Promise<unknown>) {
  const folder = Deno.makeTempDirSync();
  try {
    await Deno.writeFile(join(folder, name), typeof content === "string" ? new TextEncoder().encode(content) : content);
    await use(join(folder, name));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

Deno.test("a path has a topic only if it ends two levels inside that topic's files", () => {
  const logs = resolve("data", "logs");
  const steps = fc.array(fc.constantFrom("..", ".", "logs", "main", "t.files", "t.jsonl", "a"), { maxLength: 3 });
  const starts = fc.constantFrom([], ["main"], ["main", "t.files"], ["main", "t.files", "a"], ["..", "t.files"]);
  fc.assert(
    fc.property(starts, steps, (start, rest) => {
      const path = join(logs, ...start, ...rest);
      const room = ["logs", "main", "a"].find((room) => join(path, "..", "..") === join(logs, room, "t.files"));
      assert.deepEqual(topicOf(logs, path), room && { room, topic: "t" });
    }),
    { seed: 1, numRuns: 2000 },
  );
});

Deno.test("any text comes whole, in parts that each fit an answer", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), fc.nat(5000), (piece, times) => {
      const original = `\uFEFF${piece.repeat(times)}`;
      return withFile("notes.txt", original, async (file) => {
        let whole = "";
        for (let offset = 0; !Number.isNaN(offset);) {
          const [{ resource }, { text: next }] = await readAttachment(file, offset);
          assert.ok(byteLength(resource.text + next) <= MAX_ANSWER_BYTES);
          whole += resource.text;
          offset = Number(/offset: (\d+)/.exec(next)?.[1]);
        }
        assert.equal(whole, original);
      });
    }),
    { seed: 2, numRuns: 30 },
  );
});

Deno.test("a file that no answer can carry is refused with the reason", async () => {
  const refused = (reason: RegExp) => (file: string) => assert.rejects(readAttachment(file, 0), reason);
  await withFile("a.zip", Uint8Array.of(0x50, 0x4b, 0xff, 0), refused(/not UTF-8/));
  await withFile("a.PNG", new Uint8Array(7 * 1024 * 1024 + 1), refused(/over 7 MiB/));
});
