import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as fc from "fast-check";
import { until } from "../../../tests/support/until.ts";
import { wide } from "../../os/windows/kernel.ts";
import { Scope } from "../scope.ts";
import { restoreEnds, withPlainEnds } from "./line_ends.ts";
import { readText } from "./read.ts";
import { saveText } from "./save.ts";

function project(content: string | Uint8Array) {
  const scope = new Scope(Deno.makeTempDirSync());
  const file = join(scope.root, "a.txt");
  Deno.writeFileSync(file, typeof content === "string" ? new TextEncoder().encode(content) : content);
  return {
    scope,
    file,
    read: (path = "a.txt") => readText(scope, path) ?? { text: "", version: null, kind: "missing" },
    disk: () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(file)),
    [Symbol.dispose]: () => Deno.removeSync(scope.root, { recursive: true }),
  };
}

Deno.test("a save keeps the byte-order mark and each line's own end", async () => {
  const cases: [string, string, string][] = [
    ["\ufeffa\r\nb\r\n", "a\nnew\nb\n", "\ufeffa\r\nnew\r\nb\r\n"],
    ["a\rb", "a\nb\nc", "a\rb\rc"],
    ["a\r\nb\nc\r\nd\ne\r\n", "top\na\nB\nc\nd\n", "top\r\na\r\nB\nc\r\nd\n"],
    ["日本語\n😀", "日", "日"],
  ];
  for (const [before, edited, after] of cases) {
    using here = project(before);
    const version = await saveText(here.scope, "a.txt", edited, here.read().version);
    equal(here.disk(), after);
    deepEqual(here.read(), { text: edited, version, kind: "text" });
  }
});

Deno.test("untouched text gets its very bytes back, and edited text reads back as it was written", async () => {
  const text = fc.array(fc.constantFrom("a", "b", "\n", "\r\n", "\r"), { maxLength: 30 }).map((parts) =>
    parts.join("")
  );
  await fc.assert(
    fc.asyncProperty(text, text, async (original, edited) => {
      equal(await restoreEnds(original, withPlainEnds(original)), original);
      equal(withPlainEnds(await restoreEnds(original, edited)), withPlainEnds(edited));
    }),
    { seed: 6, numRuns: 500 },
  );
});

Deno.test(
  "a save keeps the mode, and the symbolic and hard links inside the project",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using here = project("old\n");
    Deno.chmodSync(here.file, 0o750);
    Deno.symlinkSync("a.txt", join(here.scope.root, "soft"));
    Deno.mkdirSync(join(here.scope.root, "in"));
    Deno.linkSync(here.file, join(here.scope.root, "in/hard"));
    using outside = project("");
    Deno.linkSync(here.file, join(outside.scope.root, "hard"));
    await saveText(here.scope, "soft", "new\n", here.read("soft").version);
    deepEqual([here.disk(), here.read("in/hard").text, outside.read("hard").text], ["new\n", "new\n", "old\n"]);
    equal(Deno.statSync(here.file).nlink, 2);
    equal(Deno.readLinkSync(join(here.scope.root, "soft")), "a.txt");
    equal((Deno.statSync(here.file).mode ?? 0) & 0o777, 0o750);
  },
);

Deno.test("a save is refused after another writer's change, even one of the same size and time", async () => {
  using here = project("old\n");
  const { version } = here.read();
  const mtime = Deno.statSync(here.file).mtime ?? 0;
  Deno.writeTextFileSync(here.file, "OLD\n");
  Deno.utimeSync(here.file, mtime, mtime);
  await rejects(saveText(here.scope, "a.txt", "mine\n", version), /changed on disk/);
  await rejects(saveText(here.scope, "a.txt", "mine\n", null), /changed on disk/);
  equal(here.disk(), "OLD\n");
  Deno.removeSync(here.file);
  await rejects(saveText(here.scope, "a.txt", "mine\n", version), /changed on disk/);
});

Deno.test("a change that comes while a save is under way stays, and of two saves one wins", async () => {
  using here = project("a\r\nb\n");
  const saving = saveText(here.scope, "a.txt", "mine\n", here.read().version);
  Deno.writeTextFileSync(here.file, "theirs\n", { append: true });
  await rejects(saving, /changed on disk/);
  equal(here.disk(), "a\r\nb\ntheirs\n");

  const { version } = here.read();
  const results = await Promise.allSettled(["one", "two"].map((text) => saveText(here.scope, "a.txt", text, version)));
  deepEqual(results.map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
  equal(here.disk(), results[0]?.status === "fulfilled" ? "one" : "two");
  deepEqual(readdirSync(here.scope.root), ["a.txt"]);
});

/** Saves a megabyte over a.txt in another process, after `setUp`, and gives what that printed. */
async function saveElsewhere(root: string, setUp: string): Promise<string> {
  const code = `
    import { Scope } from "${import.meta.resolve("../scope.ts")}";
    import { readText } from "${import.meta.resolve("./read.ts")}";
    import { saveText } from "${import.meta.resolve("./save.ts")}";
    const scope = new Scope(Deno.args[0]);
    ${setUp};
    await saveText(scope, "a.txt", "n".repeat(1e6), readText(scope, "a.txt").version).catch(console.log);`;
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", code, root] }).output();
  return new TextDecoder().decode(stdout);
}

const linux = { ignore: Deno.build.os !== "linux" };

Deno.test("a crash halfway through a save leaves the old text whole, and the next save tidies up", linux, async () => {
  using here = project("o".repeat(1e6));
  // The kernel ends a process that writes past this size.
  await saveElsewhere(
    here.scope.root,
    `new Deno.Command("prlimit", { args: ["--fsize=500000", "--core=0", "--pid=" + Deno.pid] }).outputSync()`,
  );
  ok(here.disk() === "o".repeat(1e6));
  deepEqual(readdirSync(here.scope.root).map((name) => Deno.statSync(join(here.scope.root, name)).size).sort(), [
    1_000_000,
    500_000,
  ]);
  await saveText(here.scope, "a.txt", "new", here.read().version);
  deepEqual([here.disk(), readdirSync(here.scope.root)], ["new", ["a.txt"]]);
});

Deno.test("a read-only file is not saved over", { ignore: Deno.build.os === "darwin" }, async () => {
  using here = project("old");
  Deno.chmodSync(here.scope.root, 0o777);
  Deno.chmodSync(here.file, 0o444);
  // Root may write to any file.
  const setUp = Deno.uid() === 0
    ? `Deno.dlopen("libc.so.6", { setuid: { parameters: ["u32"], result: "i32" } })
    .symbols.setuid(65534)`
    : "";
  match(await saveElsewhere(here.scope.root, setUp), /Could not use .*denied/i);
  equal(here.disk(), "old");
  Deno.chmodSync(here.file, 0o644);
});

Deno.test("a save keeps the owner and the extended attributes", linux, async () => {
  using here = project("old");
  const library = Deno.dlopen("libc.so.6", {
    setxattr: { parameters: ["buffer", "buffer", "buffer", "usize", "i32"], result: "i32" },
    getxattr: { parameters: ["buffer", "buffer", "buffer", "usize"], result: "isize" },
  });
  const [file, name, value] = [here.file, "user.mark", "kept"].map((text) => new TextEncoder().encode(`${text}\0`));
  equal(library.symbols.setxattr(file, name, value, 5n, 0), 0);
  if (Deno.uid() === 0) Deno.chownSync(here.file, 1234, 5678);
  const before = Deno.statSync(here.file);
  await saveText(here.scope, "a.txt", "new", here.read().version);
  const [after, read] = [Deno.statSync(here.file), new Uint8Array(5)];
  library.symbols.getxattr(file, name, read, 5n);
  library.close();
  deepEqual([after.uid, after.gid, read], [before.uid, before.gid, value]);
});

Deno.test(
  "a save waits for a program that has the file open for a moment",
  { ignore: Deno.build.os !== "windows" },
  async () => {
    using here = project("old");
    const { version } = here.read();
    const library = Deno.dlopen("kernel32.dll", {
      CreateFileW: { parameters: ["buffer", "u32", "u32", "pointer", "u32", "u32", "isize"], result: "isize" },
      CloseHandle: { parameters: ["isize"], result: "i32" },
    });
    const name = wide(here.file);
    // It reads, and lets others read and write, but not delete.
    const handle = library.symbols.CreateFileW(name, 0x80000000, 3, null, 3, 0, 0n);
    const saving = saveText(here.scope, "a.txt", "new", version);
    await until(
      "the new text waits beside the file",
      () => readdirSync(here.scope.root).some((name) => name !== "a.txt" && here.read(name).text === "new"),
    );
    await delay(100);
    equal(here.disk(), "old");
    library.symbols.CloseHandle(handle);
    library.close();
    await saving;
    equal(here.disk(), "new");
  },
);

Deno.test("a file that is not UTF-8 is read but never saved, and one past the limit is refused", async () => {
  using here = project(new Uint8Array([0x63, 0x61, 0x66, 0xe9]));
  equal(here.read().kind, "not-utf8");
  using windows = project(new Uint8Array(wide("\ufeff日本\r\nb").slice(0, -1).buffer));
  deepEqual([windows.read().kind, windows.read().text], ["not-utf8", "日本\nb"]);
  await rejects(saveText(here.scope, "a.txt", "cafe", here.read().version), /not UTF-8/);
  await rejects(saveText(here.scope, "big", "x".repeat(20 * 1024 * 1024 + 1), null), /larger than 20 MiB/);
  equal(here.read("big").kind, "missing");
});
