import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import which from "which";
import { RUN } from "../../backend/os/self.ts";
import project from "../../deno.json" with { type: "json" };
import npmPackage from "../../package.json" with { type: "json" };
import { ROOT } from "../../scripts/build.ts";
import { stage } from "../../scripts/package/stage.ts";
import { actAsPage, openWindow, printedLink, watch, windowedApp, windows } from "../e2e/stand_in_window.ts";
import type { App } from "../support/app.ts";

const NODE = which.sync("node");

async function run(program: string, args: string[], cwd: string): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(which.sync(program), { args, cwd }).output();
  ok(success, `${program} ${args.join(" ")}\n${await new Blob([stdout, stderr]).text()}`);
  return new TextDecoder().decode(stdout);
}

/** The files that Git would take, as they are now, in a repository of their own. */
async function freshRepository(app: App): Promise<string> {
  const copy = join(app.root, "source");
  const names = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], ROOT);
  for (const name of names.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, name), join(copy, name));
  }
  await run("git", ["init", "-q"], copy);
  await run("git", ["add", "-A"], copy);
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  await run("git", [...author, "commit", "-qm", "Source"], copy);
  return copy;
}

/** Returns the command, as `npm install --global` makes it under a path with a space and Japanese in it. */
async function install(app: App, ...args: string[]): Promise<string[]> {
  const prefix = join(app.root, "npm 道具");
  await run("npm", ["install", "--global", "--no-audit", "--no-fund", "--prefix", prefix, ...args], app.workspace);
  // Killing cmd.exe would leave what it started running.
  return windows ? [NODE, join(prefix, "node_modules/pullcept/npm/pullcept.js")] : [join(prefix, "bin/pullcept")];
}

/** Uses the command from an empty folder, with Node on PATH and no Deno. */
async function assertWorks(app: App, [program = "", ...first]: string[]): Promise<void> {
  const system = windows ? [join(app.env.SYSTEMROOT ?? "", "System32")] : ["/usr/bin", "/bin"];
  const nodeAlone = join(app.root, "node");
  Deno.mkdirSync(nodeAlone);
  if (!windows) Deno.symlinkSync(NODE, join(nodeAlone, "node"));
  const env = { ...app.env, PATH: [windows ? dirname(NODE) : nodeAlone, ...system].join(delimiter) };
  const options = { cwd: app.workspace, clearEnv: true, env, stdin: "null", stdout: "piped", stderr: "piped" } as const;
  const pullcept = (...args: string[]) => new Deno.Command(program, { ...options, args: [...first, ...args] }).spawn();

  const doctor = await pullcept("doctor").output();
  const report = await new Blob([doctor.stdout, doctor.stderr]).text();
  equal(doctor.code, 0, report);
  match(report, /^ok /m);
  equal((await pullcept("no-such-command").output()).code, 2);

  const server = watch(app, pullcept("serve"));
  const link = await printedLink(app);
  const scripts = [...(await (await fetch(link)).text()).matchAll(/<script[^>]* src="([^"]+)"/g)];
  const responses = await Promise.all(scripts.map(([, script]) => fetch(new URL(script, link))));
  deepEqual(responses.filter(({ status }) => status !== 200), []);
  ok((await Promise.all(responses.map((response) => response.text()))).join("").length > 100_000);
  server.kill();
  await server.status;

  const window = await openWindow(app, watch(app, pullcept()));
  await (await actAsPage(app, window.page)).signIn();
  await window.event("windowClose");
  equal((await window.launcher.status).code, 0);
  deepEqual(readdirSync(app.workspace), []);
}

Deno.test("the npm package has the project's version, and the Deno and the keyring that the project is tested with", () => {
  equal(npmPackage.version, project.version);
  equal(npmPackage.optionalDependencies.deno, Deno.readTextFileSync(join(ROOT, ".dvmrc")).trim());
  const keyring = "@napi-rs/keyring";
  equal(`npm:${keyring}@${npmPackage.optionalDependencies[keyring]}`, project.imports[keyring]);
});

Deno.test("the npm package installs none of the libraries that are bundled", () => {
  ok(!("dependencies" in npmPackage), '"deno add" wrote to package.json. Set DENO_NO_PACKAGE_JSON=1 for it.');
});

Deno.test("the packed tarball serves the UI and passes doctor, even with install scripts off", async () => {
  await using app = await windowedApp();
  const source = await freshRepository(app);
  await run("npm", ["pack", "--pack-destination", app.root], source);
  await Deno.remove(source, { recursive: true });
  await assertWorks(app, await install(app, "--ignore-scripts", join(app.root, `pullcept-${project.version}.tgz`)));
});

Deno.test("an install from a git URL builds itself, serves the UI and passes doctor", async () => {
  await using app = await windowedApp();
  const url = `git+${pathToFileURL(await freshRepository(app))}`;
  await rejects(install(app, url), /Add "--install-links"/);
  await assertWorks(app, await install(app, "--install-links", url));
});

Deno.test("the files that package compiles serve the UI and pass doctor", async () => {
  await using app = await windowedApp();
  const entry = await stage(join(app.root, "staged 道具"));
  await assertWorks(app, [Deno.execPath(), ...RUN, entry]);
});
