import assert from "node:assert/strict";
import * as fc from "fast-check";
import { until } from "../../../tests/support/until.ts";
import { quoted } from "../../../core/rules/quoted.ts";
import { LoginEnvironment } from "./login_environment.ts";
import { posixPlatform } from "./platform.ts";
import { alive, capture, posixTest, SYSTEM_PATH, tempFolder } from "./test_rig.ts";

async function homeWith(profile: string) {
  const folder = await tempFolder();
  await Deno.writeTextFile(`${folder.path}/.profile`, profile);
  return { ...folder, env: { HOME: folder.path, SHELL: "/bin/sh", PATH: SYSTEM_PATH, GIVEN: "app" } };
}

/** On a loaded machine the profile may take longer than a start waits. */
async function completed(login: LoginEnvironment) {
  await until("the profile is read", async () => (await login.get()).FROM_PROFILE);
  return await login.get();
}

posixTest("a CLI and its interpreter that only the login profile knows are found", async () => {
  await using home = await homeWith(
    `echo Welcome; printf 'PATH=/junk'; echo oops >&2; export PATH="$HOME/my bin:$PATH" GIVEN=x FROM_PROFILE='a=\nb'`,
  );
  const bin = `${home.path}/my bin`;
  await Deno.mkdir(bin);
  await Deno.symlink("/bin/sh", `${bin}/interpreter`);
  await Deno.writeTextFile(`${bin}/agent`, "#!/usr/bin/env interpreter\necho started", { mode: 0o755 });
  await using login = new LoginEnvironment(home.env);
  const env = await completed(login);
  assert.deepEqual([env.GIVEN, env.FROM_PROFILE, env.PWD, env.PULLCEPT_TREE], ["app", "a=\nb", undefined, undefined]);

  await using platform = posixPlatform("");
  assert.equal(await platform.findCommand("agent", { cwd: bin, env: home.env }), undefined);
  assert.equal(await platform.findCommand("./agent", { cwd: bin, env: home.env }), `${bin}/agent`);
  assert.equal(await platform.findCommand("./my bin", { cwd: home.path, env }), undefined);
  assert.equal(await platform.findCommand("agent", { cwd: "/", env }), `${bin}/agent`);
  const { pty, output } = await capture(platform, { program: `${bin}/agent`, args: [], cwd: "/", env });
  await pty.exited;
  assert.equal(output(), "started\r\n");
});

posixTest("the profile's folders come before the system's, and after those that a terminal has put first", async () => {
  await using home = await homeWith('export PATH="/profile/node:/usr/bin:/bin" FROM_PROFILE=1');
  for (
    const [given, path] of [
      ["/usr/bin:/bin:/snap/bin", "/profile/node:/usr/bin:/bin:/snap/bin"],
      ["/venv/bin:/usr/bin:/bin", "/venv/bin:/profile/node:/usr/bin:/bin"],
      ["/only", "/only:/profile/node:/usr/bin:/bin"],
    ]
  ) {
    await using login = new LoginEnvironment({ ...home.env, PATH: given });
    assert.equal((await completed(login)).PATH, path);
  }
});

posixTest("any value that the profile exports arrives as it is, whatever else the profile prints", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a= \n\t'\"$\\日😀") });
  const property = fc.asyncProperty(text, text, async (noise, value) => {
    const profile = `printf %s ${quoted(noise, "posix")}; export FROM_PROFILE=1 VALUE=${quoted(value, "posix")}`;
    await using home = await homeWith(profile);
    await using login = new LoginEnvironment(home.env);
    assert.equal((await completed(login)).VALUE, value);
  });
  await fc.assert(property, { seed: 5, numRuns: 15 });
});

posixTest("a profile that fails, or a shell that is missing, leaves the app's own environment", async () => {
  await using home = await homeWith("exit 1");
  for (const env of [home.env, { ...home.env, SHELL: "/no/such/shell" }]) {
    await using login = new LoginEnvironment(env);
    assert.deepEqual(await login.get(), env);
  }
});

posixTest("a profile that replaces an interactive shell is read without one", async () => {
  await using home = await homeWith("export FROM_PROFILE=1; case $- in *i*) exec true; esac");
  await using login = new LoginEnvironment(home.env);
  assert.equal((await completed(login)).FROM_PROFILE, "1");
});

posixTest("a profile that hangs does not hold up a start, and is ended with the app", async () => {
  await using home = await homeWith("echo $$ >pid; sleep 300");
  await using login = new LoginEnvironment(home.env);
  assert.deepEqual(await login.get(), home.env);
  const pid = async () => Number(await Deno.readTextFile(`${home.path}/pid`).catch(() => ""));
  await until("the profile starts", pid);
  await login[Symbol.asyncDispose]();
  assert.deepEqual(await alive([await pid()]), []);
});

posixTest("an agent that the profile starts is neither waited for nor ended", async () => {
  await using home = await homeWith("sleep 300 & export FROM_PROFILE=$!");
  await using login = new LoginEnvironment(home.env);
  const pid = Number((await completed(login)).FROM_PROFILE);
  await login[Symbol.asyncDispose]();
  assert.deepEqual(await alive([pid]), [pid]);
  Deno.kill(pid, "SIGKILL");
});
