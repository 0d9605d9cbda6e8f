import assert from "node:assert/strict";
import * as fc from "fast-check";
import { candidates } from "./find_command.ts";

const cwd = "C:\\project";

Deno.test("a name is tried in each folder of PATH with each ending of PATHEXT that can be started", () => {
  const env = { Path: 'C:\\a b\\;"D:\\x;y"', PathExt: ".CMD;.JS;.EXE" };
  assert.deepEqual(candidates("claude", { cwd, env }), [
    "C:\\a b\\claude.cmd",
    "C:\\a b\\claude.exe",
    "D:\\x;y\\claude.cmd",
    "D:\\x;y\\claude.exe",
  ]);
});

Deno.test("a name never means a file in the current folder", () => {
  assert.deepEqual(candidates("git.exe", { cwd, env: { PATH: ";.;bin;;C:\\Git" } }), ["C:\\Git\\git.exe"]);
  assert.deepEqual(candidates("git", { cwd, env: {} }), []);
});

Deno.test("a path is taken from the current folder, with either slash", () => {
  const env = { PATH: "C:\\other", PATHEXT: ".EXE" };
  assert.deepEqual(candidates("./bin/python3.12", { cwd, env }), ["C:\\project\\bin\\python3.12.exe"]);
  assert.deepEqual(candidates("D:\\a b\\x.CMD", { cwd, env }), ["D:\\a b\\x.CMD"]);
});

Deno.test("without PATHEXT, Windows' own order of endings holds", () => {
  assert.deepEqual(candidates("C:\\x", { cwd, env: {} }), ["C:\\x.com", "C:\\x.exe", "C:\\x.bat", "C:\\x.cmd"]);
});

Deno.test("the folders of any PATH are tried in order, quoted or not, and whatever lies between them", async () => {
  const folder = fc.stringMatching(/^C:\\[a-z ;&日]{0,8}[a-z]$/);
  const entry = fc.tuple(folder, fc.boolean(), fc.constantFrom(";", ";;", "; ", ";.;", ";bin;"));
  const property = fc.property(fc.array(entry), (entries) => {
    const PATH = entries.map(([path, quoted, gap]) => (quoted || path.includes(";") ? `"${path}"` : path) + gap).join(
      "",
    );
    assert.deepEqual(candidates("x.exe", { cwd, env: { PATH } }), entries.map(([path]) => `${path}\\x.exe`));
  });
  await fc.assert(property, { seed: 4 });
});
