import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Screen } from "../../terminal/screen.ts";
import { Adapter } from "../adapters/adapter.ts";
import { generic } from "../adapters/generic.ts";
import { pasteOf } from "./paste.ts";
import { read, showsPaste } from "./reading.ts";
import { snapshotOf } from "./snapshot.ts";

const { screen: patterns } = Adapter.parse(generic);
const piece = fc.constantFrom(
  "word",
  " ",
  "\n",
  "日本語",
  "😀",
  "é",
  "│",
  "(y/n)",
  "Password:",
  "❯ 1. Yes",
  "x".repeat(90),
);
const post = fc.array(piece, { maxLength: 60 }).map((pieces) => `[pullcept] {}\n${pieces.join("")}.`);

Deno.test("at any width, an echoed paste is seen and is no dialog, and a question after it is one", () => {
  fc.assert(
    fc.property(post, fc.integer({ min: 20, max: 200 }), (source, cols) => {
      const screen = new Screen({ cols, rows: 200, scrollback: 0, answer() {} });
      const draw = (output) => {
        screen.write(new TextEncoder().encode(output.replaceAll("\n", "\r\n")));
        const snapshot = snapshotOf(screen.xterm);
        return [showsPaste(snapshot, text), read(snapshot, patterns, text).input];
      };
      const { text } = pasteOf(source, undefined, { bracketedPaste: true, lineMode: false });
      assert.deepEqual(draw("> "), [false, "unknown"]);
      assert.deepEqual(draw(text), [true, "unknown"]);
      assert.deepEqual(draw("\nProceed? (y/n) "), [false, "dialog"]);
    }),
    { seed: 1 },
  );
});
