import { rejects } from "node:assert/strict";
import { join } from "node:path";
import { testFolder } from "../backend/store/test_folder.ts";
import { deferLoading } from "./defer_loading.ts";

async function defer(code: string) {
  using folder = testFolder();
  Deno.writeTextFileSync(join(folder.path, "entry.js"), code);
  Deno.writeTextFileSync(join(folder.path, "lazy.js"), "");
  await deferLoading(join(folder.path, "entry.js"));
}

Deno.test("the build fails if the bundler writes its imports in a way that is not rewritten", async () => {
  await defer('import("./lazy.js");');
  await rejects(defer("import('./lazy.js');"), /would load \.\/lazy\.js/);
  await rejects(defer('import { createRequire } from "node:module";'), /would load node:module/);
});
