import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { readCatalogue } from "./catalogue.ts";
import { recognise } from "./recognise.ts";

function catalogueWith(text?: string) {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.mkdirSync(join(folder, "adapters"));
    if (text !== undefined) Deno.writeTextFileSync(join(folder, "adapters", "mine.json"), text);
    return readCatalogue(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

Deno.test("a CLI is recognised through a path, a Windows suffix or a package runner", () => {
  const { known } = catalogueWith();
  const cases: [string[], string?, number?][] = [
    [["claude", "codex"], "claude", 0],
    [["/opt/bin/codex"], "codex", 0],
    [["C:\\a b\\Gemini.CMD"], "gemini", 0],
    [["npx", "-y", "@anthropic-ai/claude-code@latest", "-c"], "claude", 2],
    [["pnpm", "dlx", "@openai/codex"], "codex", 2],
    [["node", "/x/@google/gemini-cli/bundle/gemini.js"], "gemini", 1],
    [["claudette"]],
    [["bash", "claude"]],
    [["npx", "other", "claude"]],
  ];
  for (const [words, id, at] of cases) {
    const found = recognise(words, known);
    assert.deepEqual([found?.adapter.id, found && found.head.length - 1], [id, at], words.join(" "));
  }
});

Deno.test("behind any runner and its options, a CLI is recognised and its own arguments are told apart", () => {
  const { known } = catalogueWith();
  const option = fc.constantFrom(["-y"], ["-p", "claude"], ["--registry", "gemini"], ["--package=x"]);
  const runner = fc.tuple(fc.constantFrom(["npx"], ["pnpm", "dlx"], ["C:\\bin\\BUNX.exe"]), fc.array(option));
  const start = fc.oneof(fc.constant([]), runner.map((parts) => parts.flat(2)), fc.constant(["npm", "exec", "--"]));
  const name = fc.constantFrom("codex", "@openai/codex", "@openai/codex@1.2.3", "/a@b/codex.js", "C:\\a b\\Codex.CMD");
  const own = fc.array(fc.oneof(fc.string(), fc.constantFrom("claude", "--", "-p")));
  fc.assert(
    fc.property(start, name, own, (start, name, args) => {
      const found = recognise([...start, name, ...args], known);
      assert.deepEqual([found?.adapter.id, found?.head, found?.args], ["codex", [...start, name], args]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("the limits of subscriptions and organisations are limits, and a busy server is not", () => {
  const { known } = catalogueWith();
  const isLimit = (id: string, text: string) => known.find((each) => each.id === id)?.screen.limit?.test(text);
  const limits = {
    claude: [
      "You've hit your 5-hour limit · resets 12:55pm (UTC)",
      "You're out of extra usage",
      "You're out of usage credits",
      "Your org is out of usage",
      "You've reached your Fable limit for this week.",
      "Your usage allocation has been disabled",
    ],
    codex: ["You’ve hit your usage limit.", "You hit your spend cap", "You've reached your workspace credit limit"],
    gemini: ["Usage limit reached for a model.", "The project is over its spending cap."],
  };
  for (const [id, texts] of Object.entries(limits)) for (const text of texts) assert.ok(isLimit(id, text), text);
  assert.equal(isLimit("claude", "temporarily limiting requests (not your usage limit)"), false);
});

Deno.test("a user's adapter, saved as Windows saves it, replaces the built-in one with its id", () => {
  const { known } = catalogueWith(
    '\uFEFF{\r\n\t// mine\r\n\t"v": 1, "id": "codex", "name": "Mine", "commands": ["codex"],\r\n}\r\n',
  );
  assert.deepEqual(known.map(({ name }) => name), ["Mine", "Claude Code", "Gemini CLI"]);
  assert.ok(known[0]?.screen.question?.test("Proceed? (y/n)"), "it keeps off a Yes/No prompt");
});

Deno.test("a bad adapter is refused with its file and line", () => {
  const start = '{"v": 1, "id": "mine", "name": "Mine",\n"commands": ["mine"],\n';
  assert.throws(() => catalogueWith(`${start}"screen": {"menu": "("}}`), /mine\.json, line 3: .*regular expression/);
  assert.throws(
    () => catalogueWith('{"v": 1, "id": "a", "name": "A",\n"comands": []}'),
    /line 2: .*no field "comands"/,
  );
  assert.throws(() => catalogueWith(`${start}"signals" true}`), /mine\.json, line 3/);
  assert.throws(() => catalogueWith(`${start}"sceen": {}}`), /mine\.json.*sceen/);
  assert.throws(() => catalogueWith('{"v": 2}'), /mine\.json was written by a newer/);
});
