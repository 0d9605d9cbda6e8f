import { deepEqual, equal, match, notEqual, ok, rejects } from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ScriptedAgent } from "../support/scripted_agent.ts";
import { until } from "../support/until.ts";
import {
  actAsPage,
  inData,
  isRunning,
  opened,
  openWindow,
  printedLink,
  watch,
  windowedApp,
  windows,
} from "./stand_in_window.ts";

async function signedIn(env?: Record<string, string>) {
  const app = await windowedApp(env);
  const window = await openWindow(app);
  const page = await actAsPage(app, window.page);
  await page.signIn();
  return { app, window, page, [Symbol.asyncDispose]: () => app[Symbol.asyncDispose]() };
}

Deno.test("the window's page is served, gets the UI credential, and completes a round trip", async () => {
  await using running = await signedIn();
  const { app, window, page } = running;
  const response = await fetch(window.page);
  match(await response.text(), /<title>Pullcept/);
  match(response.headers.get("content-security-policy") ?? "", /script-src 'self'/);

  const { process } = await ScriptedAgent.seat(app, "Ada", { onTurn: (_, agent) => agent.say("pong") });
  await app.post("ping");
  await until("the answer is posted", async () => (await app.posts()).some((post) => post.text === "pong"));
  ok(process);
  deepEqual(Object.keys(process.env).filter((name) => name.startsWith("PULLCEPT_WINDOW")), []);

  const files = readdirSync(app.root, { recursive: true, encoding: "utf8" }).map((name) => join(app.root, name))
    .filter((path) => statSync(path).isFile() && !path.endsWith(".lock"));
  ok(files.some((path) => path.endsWith("resources.neu")));
  for (const secret of [app.address.credential, page.token]) {
    deepEqual(files.filter((path) => readFileSync(path).includes(secret)), []);
    ok(!app.output.includes(secret));
  }
});

Deno.test("the shell's token alone gets no credential, no configuration, and nothing but a window's methods", async () => {
  await using app = await windowedApp();
  const window = await openWindow(app);
  const page = await actAsPage(app, window.page);
  await page.tell("address", "a guess");
  await page.tell("address");
  await page.tell("show");
  await window.asked("window.focus");
  ok(!(await window.state()).called.includes("app.broadcast"));
  equal((await fetch(`${window.page.origin}/neutralino.config.json`).then((r) => (r.body?.cancel(), r))).status, 404);
  for (const method of ["os.execCommand", "os.open", "filesystem.readFile", "app.getConfig", "os.getEnvs"]) {
    await rejects(page.shell.call(method), /Missing permission/);
  }
});

Deno.test("a second start brings the first window forward, also while that is still opening", async () => {
  await using app = await windowedApp();
  const starts = [watch(app, app.spawn([])), watch(app, app.spawn([]))];
  const window = await openWindow(app, starts[0]);
  equal((await Promise.race(starts.map((start) => start.status))).code, 0);
  await window.asked("window.focus");
  ok(!existsSync(inData(app, "window/stand_in.json")), "a second shell was started");
});

Deno.test("closing with no seat running quits at once and frees the data folder", async () => {
  await using running = await signedIn();
  const { app, window } = running;
  await window.event("windowClose");
  equal((await window.launcher.status).code, 0);
  ok(!existsSync(inData(app, "backend.address")));
  equal(app.output, "");
});

Deno.test("closing while a seat runs asks; it goes on in the tray, and quitting there stops it", async () => {
  await using running = await signedIn();
  const { app, window, page } = running;
  const { process } = await ScriptedAgent.seat(app, "Ada");
  ok(process?.serverPid);
  ok(existsSync(join(app.workspace, ".mcp.json")));
  await window.event("windowClose");
  deepEqual(await page.next("close-question"), ["Ada"]);
  await page.tell("asking");
  await page.tell("tray", { show: "Open", quit: "Quit" });
  await window.asked("window.hide");
  ok((await app.seat("Ada"))?.alive);

  await window.event("trayMenuItemClicked", { id: "quit" });
  equal((await window.launcher.status).code, 0);
  await until("the agent has ended", () => !isRunning(process.pid));
  ok(!existsSync(join(app.workspace, ".mcp.json")));
});

Deno.test("where there is no tray the window is minimised, not hidden", async () => {
  await using running = await signedIn({ STAND_IN_NO_TRAY: "1" });
  await running.page.tell("tray", { show: "Open", quit: "Quit" });
  await running.window.asked("window.minimize");
  ok(!(await running.window.state()).called.includes("window.hide"));
});

Deno.test("a page that has hung does not keep the window open", async () => {
  await using running = await signedIn();
  await ScriptedAgent.seat(running.app, "Ada");
  await running.window.event("windowClose");
  await running.page.next("close-question");
  await until("a later close goes through", async () => {
    await running.window.event("windowClose");
    return !isRunning(running.window.shellPid);
  });
  equal((await running.window.launcher.status).code, 0);
});

for (const victim of ["window", "launcher"]) {
  Deno.test(`when the ${victim} is killed, the extension, its agents and their MCP servers end`, async () => {
    await using running = await signedIn();
    const { app, window } = running;
    const { process } = await ScriptedAgent.seat(app, "Ada");
    ok(process?.serverPid);
    const pids = [window.shellPid, window.extensionPid, process.pid, process.serverPid];
    ok(pids.every(isRunning));
    Deno.kill(victim === "window" ? window.shellPid : window.launcher.pid, "SIGKILL");
    await until("all have ended", () => !pids.some(isRunning));
    ok(!(await window.launcher.status).success);
    if (victim === "window") await until("it says so", () => app.output.includes("The window ended unexpectedly"));
  });
}

// On Windows the stand-in knows only the id of cmd.exe.
Deno.test("a backend that dies is started again in the same window, with every post", { ignore: windows }, async () => {
  await using running = await signedIn();
  const { app, window, page } = running;
  await app.post("before");
  const { topic, address } = app;
  Deno.kill(window.extensionPid, "SIGKILL");
  await app.client.closed;
  await page.next("extClientConnect");
  await page.signIn();
  notEqual(app.address.credential, address.credential);
  deepEqual((await app.posts({ topic })).map((post) => post.text), ["before"]);
  await window.event("windowClose");
  equal((await window.launcher.status).code, 0);
});

Deno.test("a backend that cannot start says why in a box and in the terminal, and changes nothing", async () => {
  await using app = await windowedApp();
  const accounts = inData(app, "accounts.json");
  Deno.mkdirSync(inData(app, ""));
  Deno.writeTextFileSync(accounts, '{"v": 999}');
  const { code, stderr } = await app.cli([]);
  equal(code, 1);
  match(stderr, /accounts\.json was written by a newer Pullcept/);
  equal(Deno.readTextFileSync(accounts), '{"v": 999}');
});

Deno.test("only web and mail addresses are handed to the system", { ignore: windows }, async () => {
  await using running = await signedIn();
  for (const url of ["file:///etc/hosts", "/bin/sh", "--help", "http://[", "http://127.0.0.1:9/?a=$(b)&c"]) {
    await running.page.tell("open", url);
  }
  await until("the address is opened", () => opened(running.app).length > 0);
  deepEqual(opened(running.app), ["http://127.0.0.1:9/?a=$(b)&c"]);
  ok(!running.app.output.includes("Invalid URL"), running.app.output);
});

const obstacles: [string, Record<string, string>, RegExp][] = [
  ["the web view is missing", { STAND_IN_NO_WEB_VIEW: "1" }, /It needs (Microsoft Edge WebView2|libwebkit2gtk|WebKit)/],
  ["the shell cannot be started", { PULLCEPT_SHELL: "no such shell" }, /no such shell could not be started/],
];
if (Deno.build.os === "linux") obstacles.push(["there is no display", { DISPLAY: "" }, /no display/]);

for (const [obstacle, env, words] of obstacles) {
  Deno.test(`when ${obstacle}, one line says so and the browser is used`, async () => {
    await using app = await windowedApp(env);
    watch(app, app.spawn([]));
    const link = await printedLink(app);
    match(await (await fetch(link)).text(), /<title>Pullcept/);
    const lines = app.output.trimEnd().split("\n");
    equal(lines.length, 2, app.output);
    match(lines.find((line) => line.endsWith("Using the browser.")) ?? "", words);
  });
}

Deno.test(
  "with only `serve` running, a start opens it by a link that no other user can read",
  { ignore: windows },
  async () => {
    await using app = await windowedApp();
    await app.serve();
    const { code, stdout, stderr } = await app.cli([]);
    equal(code, 0);
    ok(!(stdout + stderr).includes("http:"));
    const page = await until("the browser is opened", () => opened(app)[0]);
    equal(statSync(page).mode & 0o077, 0);
    const link = new URL(/url=(.*)"/.exec(Deno.readTextFileSync(page))?.[1] ?? "");
    const headers = { authorization: `Bearer ${link.hash.slice(1)}` };
    ok((await (await fetch(`${link.origin}/session`, { method: "POST", headers })).json()).credential);
  },
);

Deno.test("`pullcept extension` outside a window says what to run", async () => {
  await using app = await windowedApp();
  const { code, stderr } = await app.cli(["extension"]);
  equal(code, 1);
  match(stderr, /Run "pullcept" to open it/);
});

Deno.test(
  "settings put a working command on PATH, and never replace another program",
  { ignore: windows },
  async () => {
    await using app = await windowedApp();
    app.env.PATH += `:${app.home}/.local/bin`;
    // A login shell sets PATH anew on some systems.
    Deno.writeTextFileSync(join(app.home, ".profile"), 'PATH="$HOME/.local/bin:$PATH"\n');
    await app.serve();
    await app.call("command.install", {});
    const { path, state } = await app.call("command.install", {});
    equal(state, "ready");
    const text = `it's "$HOME" & more`;
    const posted = await new Deno.Command(path, { args: ["room", "post", "notes", text, "--json"], env: app.env })
      .output();
    equal(JSON.parse(new TextDecoder().decode(posted.stdout)).text, text);

    Deno.writeTextFileSync(path, "another program");
    await rejects(app.call("command.install", {}), /was not written by Pullcept/);
    equal(Deno.readTextFileSync(path), "another program");
  },
);
