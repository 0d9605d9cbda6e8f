import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { parse, stringify } from "smol-toml";
import { readCatalogue } from "../adapters/catalogue.ts";
import { inheritedEnvironment } from "./environment.ts";
import { planLaunch } from "./plan.ts";
import { sessionLine } from "./session.ts";

function planOf([command = "", ...args]: string[], { character = "", files = {} as Record<string, string> } = {}) {
  const cwd = Deno.makeTempDirSync();
  try {
    for (const [name, text] of Object.entries(files)) {
      Deno.mkdirSync(dirname(join(cwd, name)), { recursive: true });
      Deno.writeTextFileSync(join(cwd, name), text);
    }
    const line = sessionLine({ command, args, resume: "" }, readCatalogue(cwd), { recorded: undefined, fresh: "ID" });
    const env = { CODEX_HOME: join(cwd, "codex") };
    const plan = planLaunch(line, { character }, {
      cwd,
      env,
      folder: "launch",
      dataFolder: cwd,
      hookUrl: "http://127.0.0.1:1/hook",
    });
    const behind = (flag: string) => {
      assert.equal(plan.args.filter((word) => word.startsWith(flag)).length, 1, `${flag} is given once`);
      return plan.files.find(({ path }) => path === plan.args[plan.args.indexOf(flag) + 1])?.text ?? "";
    };
    return { ...plan, behind };
  } finally {
    Deno.removeSync(cwd, { recursive: true });
  }
}

Deno.test("the user's Claude settings, inline or in a file, are merged with ours", () => {
  const own = JSON.stringify({ model: "{character}", permissions: { allow: ["Read"] }, hooks: { Stop: [{ a: 1 }] } });
  for (const args of [["--settings", own], [`--settings=${own}`], ["--settings", "own.json"]]) {
    const merged = JSON.parse(
      planOf(["claude", ...args], { files: { "own.json": `\uFEFF${own}` } }).behind("--settings"),
    );
    assert.equal(merged.model, "{character}");
    assert.deepEqual(merged.permissions.allow.slice(0, 2), ["Read", "mcp__pullcept__say_to_room"]);
    assert.equal(merged.hooks.Stop.length, 2);
  }
});

Deno.test("settings that cannot be read stop the start and say why", () => {
  assert.throws(() => planOf(["claude", "--settings", "gone.json"]), /--settings names .*gone\.json/);
  assert.throws(() => planOf(["claude", "--settings", "{oops"]), /--settings, line 1/);
  assert.throws(() => planOf(["codex"], { files: { "codex/config.toml": "a = 1\nb =" } }), /config\.toml, line 2/);
});

Deno.test("the character follows the user's own system prompt, and our options stand before --", () => {
  const plan = planOf(["claude", "--append-system-prompt", "Be brief.", "--", "--settings"], { character: "A {cat}." });
  assert.equal(plan.behind("--append-system-prompt-file"), "Be brief.\n\nA {cat}.");
  assert.deepEqual(plan.args.slice(-2), ["--", "--settings"]);
  assert.ok(!planOf(["claude"]).args.includes("--append-system-prompt-file"));
});

Deno.test("Codex keeps the user's instructions and notify program, from the file or the line", () => {
  const files = { "codex/config.toml": '\uFEFFdeveloper_instructions = "From file."\r\nnotify = ["bell", "-x"]\r\n' };
  const fromFile = planOf(["codex", "-c", "model=x"], { character: 'A "cat".', files });
  assert.deepEqual(fromFile.args.slice(0, 2), ["-c", "model=x"]);
  assert.ok(fromFile.args.includes(String.raw`developer_instructions="From file.\n\nA \"cat\"."`));
  assert.deepEqual(fromFile.ownNotify, ["bell", "-x"]);

  const withProfile = { ...files, "codex/work.config.toml": 'notify = ["chime"]' };
  assert.deepEqual(planOf(["codex", "-p", "work"], { files: withProfile }).ownNotify, ["chime"]);

  const line = ["codex", "--config", "developer_instructions=From line.", "-cnotify=['horn']"];
  const fromLine = planOf(line, { character: "A cat.", files });
  assert.ok(fromLine.args.includes(String.raw`developer_instructions="From line.\n\nA cat."`));
  assert.deepEqual([fromLine.ownNotify, fromLine.workspace], [["horn"], []]);
});

Deno.test("any character follows any instructions of the user's, as TOML that Codex reads back", () => {
  const text = fc.string({ unit: fc.oneof(fc.constantFrom(..."\"'\\\n\x7f\0{}$&="), fc.string({ unit: "binary" })) });
  fc.assert(
    fc.property(text, text, fc.boolean(), (own, typed, onLine) => {
      const [setting, character] = [stringify({ developer_instructions: `${own}.` }), `A ${typed}.`];
      const files = { "codex/config.toml": onLine ? "" : setting };
      const { args } = planOf(["codex", ...onLine ? ["-c", setting] : []], { character, files });
      const settings = parse(args.filter((word) => word !== "-c").join("\n"));
      assert.equal(settings.developer_instructions, `${own}.\n\n${character}`);
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a Codex setting that is not TOML loses its quotes, as it does in Codex", () => {
  const { args } = planOf(["codex", "-c", String.raw`developer_instructions= "See C:\docs" `], { character: "A cat." });
  assert.equal(parse(args.at(-1)).developer_instructions, "See C:\\docs\n\nA cat.");
});

Deno.test("Codex gets its character with the first paste only where a project has instructions", () => {
  const prefaceWith = (files) => planOf(["codex"], { character: "A cat.", files }).preface;
  assert.match(prefaceWith({ ".codex/config.toml": 'developer_instructions = "Ours."' }), /A cat\./);
  assert.equal(prefaceWith({ ".codex/config.toml": 'model = "x"' }), "");
  assert.equal(prefaceWith({ ".codex": "" }), "");
});

Deno.test("an unknown command runs as it was typed, and gets its character with the first paste", () => {
  const plan = planOf(["mine", "--settings", "x"], { character: "A cat." });
  assert.deepEqual([plan.command, plan.args, plan.workspace[0]?.file], ["mine", ["--settings", "x"], ".mcp.json"]);
  assert.match(plan.preface, /^\[pullcept\] .*\nA cat\.\n\n$/);
});

Deno.test("a seat inherits the user's settings, but not the session or the window that started the app", () => {
  const kept = { PATH: "/bin", CLAUDE_CODE_USE_BEDROCK: "1", CLAUDE_CONFIG_DIR: "/c", CODEX_HOME: "/x", NLS_LANG: "a" };
  const parent = { CLAUDECODE: "1", CLAUDE_CODE_CHILD_SESSION: "1", CODEX_THREAD_ID: "t", NL_TOKEN: "s", TERM: "dumb" };
  assert.deepEqual(inheritedEnvironment({ ...kept, ...parent, GITHUB_SHA: "a", PULLCEPT_ATTACHMENTS: "/a" }), {
    ...kept,
    TERM: "xterm-256color",
    COLORTERM: "truecolor",
  });
});
