import assert from "node:assert/strict";
import * as fc from "fast-check";
import { programShims, scriptShims } from "./test_shims.ts";
import { readShim } from "./shim.ts";

const FOLDER = "C:\\a b\\100% 日本 & $1";

Deno.test("every shape of script shim gives the Node beside it, then Node on PATH, and the script", () => {
  for (const [shape, text] of Object.entries(scriptShims("node_modules\\@x\\a b\\cli.js"))) {
    for (const saved of [text, text.replaceAll("\r", ""), `\ufeff${text}`]) {
      assert.deepEqual(readShim(saved, FOLDER), {
        commands: [`${FOLDER}\\node.exe`, "node"],
        args: [`${FOLDER}\\node_modules\\@x\\a b\\cli.js`],
        ...(shape === "pnpm" && { nodePath: "C:\\store\\node_modules" }),
      }, shape);
    }
  }
});

Deno.test("every shape of program shim gives the program", () => {
  for (const text of Object.values(programShims("..\\x\\bin\\x.exe"))) {
    assert.deepEqual(readShim(text, "C:\\p\\node_modules\\.bin"), {
      commands: ["C:\\p\\node_modules\\x\\bin\\x.exe"],
      args: [],
    });
  }
});

Deno.test("the interpreter's own flags are kept", () => {
  const text = scriptShims("cli.js").npm?.replace('"%_prog%"  ', '"%_prog%" --no-warnings=DEP0040 ') ?? "";
  assert.deepEqual(readShim(text, "C:\\n")?.args, ["--no-warnings=DEP0040", "C:\\n\\cli.js"]);
});

Deno.test("a batch file that does anything more is no shim", () => {
  for (
    const text of [
      "",
      `SET HTTPS_PROXY=x\r\n${scriptShims("cli.js").npm}`,
      '@"%~dp0\\a.exe" %*\r\n@"%~dp0\\b.exe" %*',
      '@"%~dp0\\a.exe" %* > log.txt',
      '@"%~dp0\\a.exe" & "%~dp0\\b.exe" %*',
      '@"%~dp0\\%TOOL%.exe" %*',
      '@call "%~dp0\\a.cmd" %*',
      "@echo %*",
    ]
  ) assert.equal(readShim(text, FOLDER), undefined, text);
});

Deno.test("a shim gives its script under any name, and is no shim with a command added at any line", async () => {
  const name = fc.stringMatching(/^[a-z日][a-z0-9 @&()^!;=$日_-]{0,12}\.js$/);
  const shape = fc.constantFrom(...Object.keys(scriptShims("")));
  const command = fc.constantFrom("SET A=1", "cd ..", 'call "%~dp0\\env.cmd"', '"%~dp0\\other.exe" %*', "chcp 65001");
  const property = fc.property(name, shape, command, fc.nat(), (name, shape, command, at) => {
    const text = scriptShims(name)[shape];
    assert.deepEqual(readShim(text, FOLDER)?.args, [`${FOLDER}\\${name}`]);
    const lines = text.split("\r\n");
    assert.equal(readShim(lines.toSpliced(at % lines.length, 0, command).join("\r\n"), FOLDER), undefined);
  });
  await fc.assert(property, { seed: 4, numRuns: 500 });
});
