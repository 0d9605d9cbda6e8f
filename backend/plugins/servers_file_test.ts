import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import type { Sealer } from "../os/sealer.ts";
import { testFolder } from "../store/test_folder.ts";
import { type Edit, SERVERS_FILE, updateServers } from "./servers_file.ts";

const sealer: Sealer = {
  sealing: () => Promise.resolve("key-file"),
  seal: (value) => Promise.resolve(`key-file:${value.length}`),
  unseal: () => Promise.reject(),
};

Deno.test("any edit of a file that was written by hand changes only what it names, and keeps every comment", async () => {
  using folder = testFolder();
  const file = join(folder.path, SERVERS_FILE);
  const name = fc.constantFrom("a", "b", "日本");
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* note */ ", " // note\n");
  const member = fc.tuple(name, gap, gap);
  const layout = fc.tuple(fc.uniqueArray(member, { selector: ([name]) => name }), fc.constantFrom("", ","), gap);
  const change = fc.tuple(name, fc.constantFrom("remove", "add", "set"));

  const property = fc.asyncProperty(
    layout,
    fc.array(change, { minLength: 1 }),
    async ([members, comma, end], changes) => {
      const written = members.map(([name, before, after]) => `${before}"${name}": {"command": "x"${comma}}${after}`);
      const text = `{"mcpServers": {${written.join(",")}${written.length > 0 ? comma : ""}${end}}, "other": 1}`;
      Deno.writeTextFileSync(file, text);
      const wanted = Object.fromEntries(members.map(([name]): [string, object] => [name, { command: "x" }]));
      for (const [name, action] of changes) {
        let edit: Edit;
        if (!wanted[name] || action === "add") {
          edit = [[name], { command: "y", env: { KEY: "abc" } }];
          wanted[name] = { command: "y", env: { KEY: { sealed: "key-file:3" } } };
        } else if (action === "set") {
          edit = [[name, "disabled"], true];
          wanted[name] = { ...wanted[name], disabled: true };
        } else {
          edit = [[name], undefined];
          delete wanted[name];
        }
        const entries = await updateServers(folder.path, sealer, () => [edit]);
        assert.deepEqual(JSON.parse(JSON.stringify(entries)), wanted);
      }
      assert.equal(Deno.readTextFileSync(file).split("note").length, text.split("note").length);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 60 });
});
