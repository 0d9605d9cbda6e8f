import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { RUN } from "../../backend/os/self.ts";
import { shellName } from "../../backend/window/shell_binary.ts";
import { ROOT } from "../../scripts/build.ts";
import type { App } from "../support/app.ts";
import { actAsPage, openWindow, printedLink, watch, windowedApp } from "./stand_in_window.ts";

const hasShell = existsSync(join(ROOT, "bin", shellName()));
const { denoDir } = await new Response(
  new Deno.Command(Deno.execPath(), { args: ["info", "--json"], stdout: "piped" }).spawn().stdout,
).json();

/** Runs a script of this checkout behind a proxy on loopback that lets nothing through. */
function runScript(app: App, script: string, args: string[], { stalls = false } = {}) {
  const proxy = app.resources.use(Deno.listen({ hostname: "127.0.0.1", port: 0 }));
  const asked: string[] = [];
  (async () => {
    for await (const connection of proxy) {
      const request = new Uint8Array(1000);
      await connection.read(request);
      asked.push(new TextDecoder().decode(request).split(" ")[1] ?? "");
      if (stalls) app.resources.use(connection);
      else connection.close();
    }
  })();
  const child = new Deno.Command(Deno.execPath(), {
    args: [...script === "scripts/dev.ts" ? RUN : ["run", "-A"], script, ...args],
    cwd: ROOT,
    clearEnv: true,
    env: { ...app.env, DENO_DIR: denoDir, HTTPS_PROXY: `http://127.0.0.1:${proxy.addr.port}`, NO_PROXY: "127.0.0.1" },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  return { child, asked };
}

Deno.test("dev opens the window where there is a shell, and downloads nothing", async () => {
  await using app = await windowedApp();
  const { child, asked } = runScript(app, "scripts/dev.ts", []);
  const window = await openWindow(app, watch(app, child));
  await (await actAsPage(app, window.page)).signIn();
  await window.event("windowClose");
  equal((await child.status).code, 0);
  deepEqual(asked, []);
});

Deno.test("dev --browser serves the UI without trying for the shell", async () => {
  await using app = await windowedApp({ PULLCEPT_SHELL: "" });
  const { child, asked } = runScript(app, "scripts/dev.ts", ["--browser"]);
  watch(app, child);
  match(await (await fetch(await printedLink(app))).text(), /<title>Pullcept/);
  equal(app.output.trimEnd().split("\n").length, 1);
  deepEqual(asked, []);
});

for (const stalls of [false, true]) {
  const network = stalls ? "never answers" : "refuses";
  Deno.test(
    `where the network ${network}, dev says so in one line and uses the browser`,
    { ignore: hasShell },
    async () => {
      await using app = await windowedApp({ PULLCEPT_SHELL: "" });
      watch(app, runScript(app, "scripts/dev.ts", [], { stalls }).child);
      await printedLink(app);
      const [first = "", ...rest] = app.output.trimEnd().split("\n");
      match(first, /shell could not be downloaded .* Using the browser\.$/);
      equal(rest.length, 1);
    },
  );
}

Deno.test("package reports its size, and fails clearly without the shell", { ignore: hasShell }, async () => {
  await using app = await windowedApp({ PULLCEPT_SHELL: "" });
  const { code, stdout, stderr } = await runScript(app, "scripts/package.ts", []).child.output();
  equal(code, 1);
  match(new TextDecoder().decode(stdout), /\d\.\d MB {2}backend/);
  match(new TextDecoder().decode(stderr), /^The Neutralino shell could not be downloaded .*PULLCEPT_SHELL.*\s*$/);
});

for (const args of [[], ["--mcp"]]) {
  const ignore = existsSync(join(denoDir, `dl/release/v${Deno.version.deno}/denort-${Deno.build.target}.zip`));
  Deno.test(`${args[0] ? "compile:mcp" : "package"} fails clearly without Deno's runtime`, { ignore }, async () => {
    await using app = await windowedApp();
    const { child, asked } = runScript(app, "scripts/package.ts", args);
    const { code, stderr } = await child.output();
    match(new TextDecoder().decode(stderr), /^Deno's runtime .* could not be downloaded .*DENORT_BIN.*\s*$/);
    equal(code, 1);
    ok(asked.includes("dl.deno.land:443"));
  });
}
