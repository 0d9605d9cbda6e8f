import assert from "node:assert/strict";
import * as fc from "fast-check";
import { describe } from "../../core/protocol/failure.ts";
import { type Entry, serverOf } from "./server_entry.ts";
import { parsePasted } from "./servers_text.ts";

Deno.test("a block means the same in every form that a README prints", () => {
  const entry = '"notes": {"command": "npx", "args": ["-y", "日本"]}';
  for (
    const text of [
      `{"mcpServers": {${entry}}}`,
      `\uFEFF{\r\n// mine\r\n"globalShortcut": "", "mcpServers": {${entry},},}\r\n`,
      `"mcpServers": {${entry}}`,
      `{"servers": {${entry}}, "inputs": []}`,
      `{${entry}}`,
      `  ${entry}, // last`,
      `\`\`\`json\n{"mcpServers": {${entry}}}\n\`\`\``,
    ]
  ) {
    assert.equal(JSON.stringify(parsePasted(text)), '{"notes":{"command":"npx","args":["-y","日本"]}}', text);
  }
});

Deno.test("a block that is broken, names no server, or names one twice is refused with the reason", () => {
  assert.throws(() => parsePasted('{\n"a": {"command": "x"\n"args": []}}'), /pasted text, line 3: comma expected/);
  assert.throws(() => parsePasted('{"command": "npx", "env": {}}'), /names no server/);
  assert.throws(() => parsePasted('{"mcpServers": {}}'), /names no server/);
  assert.throws(() => parsePasted('{"a": {},\n"a": {}}'), /line 2: "a" is there twice/);
});

Deno.test("an entry that cannot run says why, and keeps the fields that are right", () => {
  const why = (entry: Entry) => {
    const { problem } = serverOf("s", entry);
    return problem ? describe(problem) : "";
  };
  assert.match(why({ type: "http", url: "https://example.com/mcp" }), /reached by a URL/);
  assert.match(why({ args: [] }), /needs a command/);
  assert.match(why({ command: "npx", args: "-y x" }), /"args" must be of type array/);
  assert.equal(serverOf("s", { command: "npx", args: "-y x" }).command, "npx");
  assert.deepEqual(serverOf("s", { command: "x", args: ["--port", 80], env: null }).args, ["--port", "80"]);
});

Deno.test("any servers are read back from any of those forms", async () => {
  const word = fc.string({ unit: fc.constantFrom(...'a "{},/*`\\\n日') });
  const entries = fc.dictionary(word, fc.record({ command: word, args: fc.array(word) }), { minKeys: 1 });
  const indent = fc.constantFrom("", "  ", "\t");
  const property = fc.property(
    entries,
    indent,
    fc.array(fc.boolean(), { minLength: 4 }),
    (entries, indent, choices) => {
      const [named, braced, fenced, crlf] = choices;
      const json = JSON.stringify(named ? { mcpServers: entries } : entries, null, indent);
      const block = braced ? json : json.slice(1, -1);
      const text = (fenced ? `\`\`\`json\n${block}\n\`\`\`` : block).replaceAll("\n", crlf ? "\r\n" : "\n");
      assert.equal(JSON.stringify(parsePasted(text)), JSON.stringify(entries));
    },
  );
  await fc.assert(property, { seed: 3 });
});
