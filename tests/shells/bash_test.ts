import { deepEqual, ok } from "node:assert/strict";
import { join } from "node:path";
import { testFolder } from "../../backend/store/test_folder.ts";
import { quoted } from "../../core/rules/quoted.ts";
import { awkwardTexts, judgedLow } from "./jumbles.ts";

const ignore = Deno.build.os === "windows";

/** With no slash, dot or tilde among them, nothing that they make lies outside the folder that they run in. */
const PIECES = [
  ..." \n\t;|&()}'\"`\\#a1,[]<>=$!*",
  ...["echo ", "marker", " marker ", ";marker", "\nmarker", "$(marker)", "`marker`", "&&", "||", "$(", "<(", "$(("],
  ...["))", "{ ", "${a", "${a:-", "a=", "\\\n", "$'", '$"', "<<E", "<<'E'", "<<<", "\nE\n", "[[ ", "]]", "2>&1", ">&"],
];

function bash(line: string, cwd: string, PATH: string): string {
  const options = { args: ["-c", "--", line], cwd, clearEnv: true, env: { PATH }, stdin: "null" } as const;
  return new TextDecoder().decode(new Deno.Command("/bin/bash", options).outputSync().stdout);
}

Deno.test("what the gates call LOW starts no other program in bash, and writes no file", { ignore }, async () => {
  using root = testFolder();
  const [project, programs] = ["project", "programs"].map((name) => join(root.path, name));
  for (const folder of [project, programs]) Deno.mkdirSync(folder);
  Deno.writeTextFileSync(join(programs, "marker"), "#!/bin/sh\n: > ran\n", { mode: 0o755 });
  const leavesAFile = (line: string) => {
    bash(line, project, programs);
    const made = [...Deno.readDirSync(project)];
    for (const { name } of made) Deno.removeSync(join(project, name));
    return made.length > 0;
  };
  ok(leavesAFile("echo $(marker)") && leavesAFile("[ a > b ]"));
  const low = await judgedLow("posix", PIECES, project);
  ok(low.length > 300, String(low.length));
  deepEqual(low.filter(leavesAFile), []);
});

Deno.test("a quoted text reaches a program through bash as it is", { ignore }, async () => {
  using folder = testFolder();
  const texts = await awkwardTexts();
  const line = `printf '%s\\0' ${texts.map((text) => quoted(text, "posix")).join(" ")}`;
  deepEqual(bash(line, folder.path, "").split("\0").slice(0, -1), texts);
});
