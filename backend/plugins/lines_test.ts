import assert from "node:assert/strict";
import * as fc from "fast-check";
import { linesOf } from "./lines.ts";

const read = (chunks: Uint8Array[]) => Array.fromAsync(linesOf(ReadableStream.from(chunks)));

Deno.test("output gives the same lines wherever it is cut", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a\r\n日😀") });
  const property = fc.asyncProperty(text, fc.array(fc.nat(30)), async (text, cuts) => {
    const bytes = new TextEncoder().encode(text);
    const chunks = [0, ...cuts].sort((a, b) => a - b).map((cut, index, all) => bytes.subarray(cut, all[index + 1]));
    assert.deepEqual(await read(chunks), text === "" ? [] : text.replace(/\n$/, "").split("\n"));
  });
  await fc.assert(property, { seed: 3 });
});

Deno.test("a line that is too long is left out whole, and costs no other", async () => {
  const chunks = ["a\n", "x".repeat(5e6), "x".repeat(5e6), "x\nb"].map((text) => new TextEncoder().encode(text));
  assert.deepEqual(await read(chunks), ["a", "(A line of over 8 MiB was left out.)", "b"]);
});
