import assert from "node:assert/strict";
import * as fc from "fast-check";
import { globOf, shellLine } from "./quoting.ts";

const posix = { ignore: Deno.build.os === "windows" };
const word = fc.string({ unit: fc.constantFrom(..."a é'\"$`\\*?[]!#;\n"), minLength: 1 });

Deno.test("a shell gets any words back from their line", posix, () => {
  fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), (words) => {
      const { stdout } = new Deno.Command("sh", { args: ["-c", shellLine(["printf", "%s\\0", ...words])] })
        .outputSync();
      assert.deepEqual(new TextDecoder().decode(stdout).split("\0").slice(0, -1), words);
    }),
    { seed: 1, numRuns: 50 },
  );
});

Deno.test("git takes any folder's pattern to mean that folder alone", posix, () => {
  const cwd = Deno.makeTempDirSync();
  const git = (...args: string[]) => new Deno.Command("git", { args, cwd }).outputSync().success;
  try {
    git("init");
    fc.assert(
      fc.property(word.filter((name) => !name.includes("\n")), (name) => {
        Deno.writeTextFileSync(`${cwd}/.gitignore`, `${globOf(`/${name}`)}/**`);
        const ignored = (folder: string) => git("check-ignore", "--", `./${folder}/file`);
        assert.ok(ignored(name));
        assert.equal(ignored(name.replace(/[*?]/g, "x")), !/[*?]/.test(name));
      }),
      { seed: 2, numRuns: 50 },
    );
  } finally {
    Deno.removeSync(cwd, { recursive: true });
  }
});
