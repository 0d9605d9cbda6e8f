import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readCatalogue } from "../adapters/catalogue.ts";
import { sessionLine } from "./session.ts";

const catalogue = readCatalogue(import.meta.dirname ?? ".");

function lineOf(typed: string, recorded?: string, resume = "") {
  const [command = "", ...args] = typed.split(" ");
  const line = sessionLine({ command, args, resume }, catalogue, { recorded, fresh: "NEW" });
  return [[...line.head, ...line.args].join(" ").replace(" --system-prompt-snapshot off", ""), line.kind, line.id];
}

Deno.test("a known CLI begins and resumes a session with no set-up", () => {
  assert.deepEqual(lineOf("claude -m x"), ["claude --session-id NEW -m x", "new", "NEW"]);
  assert.deepEqual(lineOf("claude -m x", "OLD"), ["claude --resume OLD -m x", "resumed", "OLD"]);
  assert.deepEqual(lineOf("codex -m x"), ["codex -m x", "new", undefined]);
  assert.deepEqual(lineOf("npx @openai/codex -m x", "OLD"), ["npx @openai/codex resume OLD -m x", "resumed", "OLD"]);
});

Deno.test("our options reach the CLI, and not the package runner that starts it", () => {
  const cases = {
    "npx -p @anthropic-ai/claude-code claude -m x": "npx -p @anthropic-ai/claude-code claude --session-id NEW -m x",
    "npx --registry https://r.test @google/gemini-cli":
      "npx --registry https://r.test @google/gemini-cli --session-id NEW",
    "npm exec claude --yes": "npm exec claude --yes -- --session-id NEW",
    "npm exec claude -- -m x": "npm exec claude -- --session-id NEW -m x",
    "npm exec -- claude -m x": "npm exec -- claude --session-id NEW -m x",
  };
  for (const [typed, line] of Object.entries(cases)) assert.equal(lineOf(typed)[0], line);
});

Deno.test("the user's own {session_id} is filled in, and gives way on resume", () => {
  assert.deepEqual(lineOf("mine --id={session_id}"), ["mine --id=NEW", "new", "NEW"]);
  for (const typed of ["claude --session-id {session_id} -m x", "claude --session-id={session_id} -m x"]) {
    assert.deepEqual(lineOf(typed, "OLD"), ["claude --resume OLD -m x", "resumed", "OLD"]);
  }
});

Deno.test("a resume line is a whole line, used only once there is a session", () => {
  assert.deepEqual(lineOf("mine {session_id}", "OLD", "other -r {session_id}"), ["other -r OLD", "resumed", "OLD"]);
  assert.deepEqual(lineOf("mine", undefined, "mine --last"), ["mine", "new", "NEW"]);
  assert.deepEqual(lineOf("mine {session_id}", "OLD"), ["mine NEW", "new", "NEW"]);
});

Deno.test("a session that the user's options choose is left alone", () => {
  for (const typed of ["claude --continue", "claude --resume=abc", "gemini -r latest", "codex resume --last"]) {
    assert.deepEqual(lineOf(typed, "OLD"), [typed, "chosen", undefined]);
  }
});

Deno.test("wherever the user fixes the id among any other options, a resume keeps those and drops that", () => {
  const others = fc.array(fc.constantFrom("-m", "x", "--verbose", "--resumed", "--name=-r", "session-id"));
  const fixed = fc.constantFrom([], ["--session-id", "{session_id}"], ["--session-id={session_id}"]);
  fc.assert(
    fc.property(others, fixed, others, (before, fixed, after) => {
      const typed = ["gemini", ...before, ...fixed, ...after].join(" ");
      assert.equal(lineOf(typed)[0].match(/--session-id[ =]NEW/g).length, 1);
      assert.equal(lineOf(typed, "OLD")[0], ["gemini --resume OLD", ...before, ...after].join(" "));
    }),
    { seed: 1, numRuns: 300 },
  );
});
