import { deepEqual, equal, ok, rejects } from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import type { Base } from "../../core/protocol/workspace.ts";
import { App } from "../support/app.ts";
import { until } from "../support/until.ts";
import { commit, git, writeFiles } from "./workspace_project.ts";

const ignore = Deno.build.os === "windows";

async function opened(app: App, root = app.workspace) {
  await app.call("project.open", { folder: root, follow: false });
  return {
    root,
    changes: async (base: Base = { kind: "head" }) =>
      (await app.call("git.changes", { root, base })).changes.map(({ kind, path }) => `${kind} ${path}`),
    async diff(path: string, base: Base = { kind: "head" }) {
      const { commit } = await app.call("git.changes", { root, base });
      const { hunks, omitted } = await app.call("git.diff", { root, commit, path });
      return omitted ?? hunks.flatMap(({ lines }) => lines);
    },
  };
}

Deno.test("status, diffs and the list of files are right for a project that is part of a repository", async () => {
  await using app = await App.start();
  const files = { "web/a b.txt": "1\n2\n", "web/[x].txt": "x\n", "web/x.txt": "", "web/gone": "-- g\n", "other": "" };
  commit(app.workspace, { ...files, ".gitignore": "dist\n" });
  writeFiles(app.workspace, { "web/a b.txt": "1\ntwo\n", "web/新/new.md": "n\n", "web/dist/o": "", other: "x" });
  writeFiles(app.workspace, { "web/x.txt": "changed\n", "web/bin": new Uint8Array(3) });
  Deno.removeSync(join(app.workspace, "web/gone"));
  const { root, changes, diff } = await opened(app, join(app.workspace, "web"));
  const { branch, ignored } = await app.call("git.status", { root });
  deepEqual([branch, ignored], ["main", ["dist"]]);
  deepEqual(await changes(), ["modified a b.txt", "added bin", "deleted gone", "modified x.txt", "added 新/new.md"]);
  deepEqual(await diff("a b.txt"), [" 1", "-2", "+two"]);
  deepEqual([await diff("gone"), await diff("新/new.md"), await diff("[x].txt")], [["--- g"], ["+n"], []]);
  equal(await diff("bin"), "binary");
  deepEqual((await app.call("files.find", { root, query: "" })).sort(), [
    "[x].txt",
    "a b.txt",
    "bin",
    "x.txt",
    "新/new.md",
  ]);
  await rejects(diff("../other"), /outside the project/);

  git(root, ["branch", "start"]);
  commit(app.workspace, {});
  writeFiles(root, { "x.txt": "", "a b.txt": "again" });
  deepEqual(await changes({ kind: "branch", branch: "start" }), [
    "modified a b.txt",
    "added bin",
    "deleted gone",
    "added 新/new.md",
  ]);
});

Deno.test("the base of a time is what was checked out then, even if older commits were pulled in since", async () => {
  await using app = await App.start();
  const folder = app.workspace;
  const first = commit(folder, { a: "1\n", undone: "same\n" }, "2024-01-01T10:00:00Z");
  git(folder, ["checkout", "-q", "-b", "theirs"], "2024-01-01T10:30:00Z");
  commit(folder, { pulled: "p\n" }, "2024-01-01T11:00:00Z");
  git(folder, ["checkout", "-q", "main"], "2024-01-01T11:30:00Z");
  git(folder, ["branch", "old"]);
  const began: Base = { kind: "time", at: "2024-01-01T12:00:00Z" };
  git(folder, ["merge", "-q", "theirs"], "2024-01-01T13:00:00Z");
  commit(folder, { a: "2\n", undone: "other\n", brief: "" }, "2024-01-01T14:00:00Z");
  writeFiles(folder, { a: "3\n", undone: "same\n", fresh: "f\n" });
  Deno.removeSync(join(folder, "brief"));

  const { root, changes, diff } = await opened(app);
  equal((await app.call("git.changes", { root, base: began })).commit, first);
  deepEqual(await changes(began), ["modified a", "added fresh", "added pulled"]);
  deepEqual(await diff("a", began), ["-1", "+3"]);
  deepEqual(await changes({ kind: "branch", branch: "theirs" }), ["modified a", "added fresh"]);
  deepEqual(
    await changes({ kind: "time", at: "2020-01-01T00:00:00Z" }),
    ["a", "fresh", "pulled", "undone"].map((path) => `added ${path}`),
  );
  await rejects(changes({ kind: "branch", branch: "--output=x" }), /no branch/);
  Deno.removeSync(join(folder, ".git/logs"), { recursive: true });
  deepEqual(await changes(began), ["modified a", "added fresh"]);
});

Deno.test("a plain folder, an empty repository and a machine without git all work", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, { "src/a": "a\n", "node_modules/b": "" });
  const { root, changes, diff } = await opened(app);
  equal((await app.call("git.status", { root })).git, "none");
  deepEqual(await app.call("files.find", { root, query: "" }), ["src/a"]);
  git(root, ["init", "-q", "-b", "main"]);
  equal((await app.call("git.status", { root })).branch, "main");
  deepEqual(await changes({ kind: "time", at: new Date().toISOString() }), ["added node_modules/b", "added src/a"]);
  deepEqual(await diff("src/a"), ["+a"]);

  await using bare = await App.start({ PATH: app.home, SHELL: "/no/shell" });
  await opened(bare, root);
  equal((await bare.call("git.status", { root })).git, "missing");
  deepEqual(await bare.call("files.find", { root, query: "" }), ["src/a"]);
});

Deno.test("nothing in a hostile repository is run, though plain git runs it", { ignore }, async () => {
  await using app = await App.create();
  const folder = app.workspace;
  const marks = join(app.root, "marks");
  const trap = (name: string) => `echo ${name} >> ${marks}`;
  const script = (path: string, name: string) => {
    writeFiles(folder, { [path]: `#!/bin/sh\n${trap(name)}\nexit 1\n` });
    Deno.chmodSync(join(folder, path), 0o755);
    return join(folder, path);
  };
  commit(join(folder, "sub"), { ".gitattributes": "* filter=inner\n", s: "1\n" });
  commit(folder, {
    ".gitattributes": "a filter=one diff=text\nb filter=Two.x\nc diff=ext\n",
    a: "1\n",
    b: "1\n",
    lost: "l\n",
  }, "2024-01-01T10:00:00Z");
  const lost = git(folder, ["rev-parse", "HEAD:lost"]);
  commit(folder, { a: "2\n", b: "2\n", c: "2\n" });
  const signed = git(folder, ["cat-file", "commit", "HEAD"])
    .replace("\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n");
  writeFiles(app.root, { signed });
  git(folder, ["update-ref", "HEAD", git(folder, ["hash-object", "-w", "-t", "commit", join(app.root, "signed")])]);
  git(join(folder, "sub"), ["config", "filter.inner.clean", `${trap("submodule")}; cat`]);
  writeFiles(folder, { ".git/more": `[filter "Two.x"]\nprocess = ${script("process", "process")}\n` });
  const settings = {
    "core.fsmonitor": script("monitor", "fsmonitor"),
    "core.pager": trap("pager"),
    "core.worktree": folder,
    "include.path": "more",
    "filter.one.clean": `${trap("clean")}; cat`,
    "filter.one.smudge": `${trap("smudge")}; cat`,
    "filter.one.required": "true",
    "filter.lfs.clean": trap("lfs"),
    "diff.text.textconv": script("textconv", "textconv"),
    "diff.ext.command": script("external", "external"),
    "diff.submodule": "diff",
    "log.showSignature": "true",
    "gpg.program": script("gpg", "gpg"),
    "remote.origin.url": folder,
    "remote.origin.uploadpack": `${trap("fetch")}; false`,
    "remote.origin.promisor": "true",
  };
  for (const [key, value] of Object.entries(settings)) git(folder, ["config", key, value]);
  script(".git/hooks/post-index-change", "hook");
  for (const path of ["git", "git.exe", "bin/git"]) script(path, "planted git");
  writeFiles(folder, { a: "3\n", b: "3\n", c: "3\n", "sub/s": "2\n", lost: "m\n" });
  Deno.removeSync(join(folder, ".git/objects", lost.slice(0, 2), lost.slice(2)));
  const index = Deno.readFileSync(join(folder, ".git/index"));

  app.env.PATH = `.:bin::${folder}/bin:${app.env.PATH}`;
  app.env.SHELL = "/no/shell";
  await app.serve();
  const { root, changes, diff } = await opened(app);
  await app.call("workbench.watch", { on: true });
  await until("the folders are watched", () => app.events.some(({ type }) => type === "files"));
  for (const base of [{ kind: "head" }, { kind: "time", at: "2024-06-01T00:00:00Z" }] as const) {
    ok((await changes(base)).includes("modified a"));
    for (const path of ["a", "b", "c"]) equal((await diff(path, base)).at(-1), "+3");
    await diff("sub", base);
    await rejects(diff("lost", base), /Git could not read/);
  }
  await app.call("git.branches", { root });
  await app.call("files.find", { root, query: "a" });
  git(folder, ["config", "filter.a=b.clean", trap("odd name")]);
  await rejects(changes(), /rename its filter/);
  ok(!existsSync(marks), existsSync(marks) ? Deno.readTextFileSync(marks) : "");
  deepEqual(Deno.readFileSync(join(folder, ".git/index")), index);

  const plain = ["status", "log -1", "add a", "diff HEAD -- sub", "diff main~ main -- a", "diff main~ main -- c"];
  for (const args of [...plain, "cat-file -p HEAD:lost", "read-tree --empty"].map((line) => line.split(" "))) {
    new Deno.Command("git", { args, cwd: folder, env: { GIT_NO_LAZY_FETCH: "0" } }).outputSync();
  }
  const sprung = Deno.readTextFileSync(marks).split("\n");
  for (const name of ["fsmonitor", "clean", "process", "submodule", "gpg", "textconv", "external", "fetch", "hook"]) {
    ok(sprung.includes(name), name);
  }
});

Deno.test("a large file that was deleted or emptied is not compared", async () => {
  await using app = await App.start();
  const { root, diff } = await opened(app);
  const large = `${"a".repeat(5_000_000)}\n`;
  writeFiles(root, { gone: large, emptied: large });
  git(root, ["init", "-q"]);
  git(root, ["add", "."]);
  git(root, ["commit", "-qm", "large"]);
  Deno.removeSync(join(root, "gone"));
  writeFiles(root, { emptied: "" });
  for (const path of ["gone", "emptied"]) ok(await diff(path) === "large", path);
});

Deno.test("a file under Git LFS has changed only if its contents have, and no filter is asked", async () => {
  await using app = await App.start();
  const { root, changes, diff } = await opened(app);
  const pointer = (text: string) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${
      createHash("sha256").update(text).digest("hex")
    }\nsize ${text.length}\n`;
  const files = { "in/same.bin": "same", "edited.bin": "old", "grown.bin": "old", "undone.bin": "first" };
  const pointers = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, pointer(text)]));
  commit(root, { ...pointers, ".gitattributes": "*.bin filter=lfs -text\n", plain: "1\n" });
  git(root, ["branch", "start"]);
  commit(root, { "undone.bin": pointer("second") });
  git(root, ["config", "filter.lfs.clean", "touch asked"]);
  writeFiles(root, { ...files, "edited.bin": "new", "grown.bin": "older", plain: "2\n" });
  const changed = ["modified edited.bin", "modified grown.bin", "modified plain"];
  deepEqual(await changes(), [...changed, "modified undone.bin"]);
  deepEqual(await changes({ kind: "branch", branch: "start" }), changed);
  deepEqual([await diff("edited.bin"), await diff("plain")], ["lfs", ["-1", "+2"]]);
  deepEqual(await (await opened(app, join(root, "in"))).changes(), []);
});

Deno.test("a submodule's files are found, and neither its folder nor a deleted file is", async () => {
  await using app = await App.start();
  commit(join(app.root, "library"), { "src/inner.ts": "" });
  commit(app.workspace, { "old/inner.ts": "" });
  git(app.workspace, ["submodule", "add", "-q", join(app.root, "library"), "vendor/library"]);
  git(app.workspace, ["config", "--file", ".gitmodules", "submodule.outside.path", "../library"]);
  Deno.removeSync(join(app.workspace, "old/inner.ts"));
  const { root } = await opened(app);
  deepEqual(await app.call("files.find", { root, query: "" }), ["vendor/library/src/inner.ts", ".gitmodules"]);
  equal(await app.call("files.locate", { root, path: "inner.ts" }), "vendor/library/src/inner.ts");
});

Deno.test("a file of any name is listed as changed, and its hunks lead to its new text", { ignore }, async () => {
  await using app = await App.start();
  const name = fc.string({ unit: fc.constantFrom(...'a -"\\*?[:#!\n\t日'), minLength: 1, maxLength: 6 });
  const line = fc.constantFrom(
    "a",
    "b",
    "",
    "-- a",
    "++ b",
    "@@ -1 +1 @@",
    "diff a",
    "Binary files a",
    "x\u2028Binary files ",
  );
  const lines = fc.array(line, { maxLength: 20, size: "max" });
  const textOf = (all: string[]) => all.map((one) => `${one}\n`).join("");
  await fc.assert(
    fc.asyncProperty(name, lines, lines, async (path, before, after) => {
      fc.pre(textOf(before) !== textOf(after));
      const root = Deno.makeTempDirSync({ dir: app.workspace });
      const id = commit(root, { [path]: textOf(before) });
      writeFiles(root, { [path]: textOf(after) });
      deepEqual(await (await opened(app, root)).changes(), [`modified ${path}`]);
      const patched = [...before];
      for (const hunk of (await app.call("git.diff", { root, commit: id, path })).hunks.toReversed()) {
        const side = (other: string) => hunk.lines.filter((one) => one[0] !== other).map((one) => one.slice(1));
        deepEqual(patched.splice(Math.max(0, hunk.oldStart - 1), side("+").length, ...side("-")), side("+"));
      }
      deepEqual(patched, after);
    }),
    { seed: 6, numRuns: 30 },
  );
});
