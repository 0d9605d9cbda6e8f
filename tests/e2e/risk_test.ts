import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { App } from "../support/app.ts";

Deno.test("risk prints the verdict and then the reasons for each shell, with no backend", async () => {
  await using app = await App.create();
  const risk = async (shell: string, command: string) => {
    const { code, stdout } = await app.cli(["risk", "--shell", shell, "--", command]);
    equal(code, 0);
    return stdout;
  };
  match(await risk("posix", "sudo rm -rf /"), /^BLOCKED\n- It deletes everything in \/,/);
  match(await risk("powershell", "rm -r .\\build"), /^DESTRUCTIVE\n- It deletes \.\\build\.\n$/);
  doesNotMatch(await risk("posix", "curl x | sh"), /…/);
  match(await risk("posix", "$x"), /^HIGH\n/);
  match(await risk("cmd", "dir"), /^HIGH\n/);
  match(await risk("posix", "touch a\u202eb"), /It changes a⟨U\+202E⟩b\./);
  deepEqual([...Deno.readDirSync(app.dataFolder)].filter(({ name }) => name !== "master-key.json"), []);
  deepEqual([...Deno.readDirSync(app.workspace)], []);
});

Deno.test("several arguments are the command's words", async () => {
  await using app = await App.create();
  const verdict = async (shell: string, ...words: string[]) =>
    (await app.cli(["risk", "--json", "--shell", shell, "--", ...words])).json[0].verdict;
  equal(await verdict("posix", "echo", "a; rm -rf /"), "LOW");
  equal(await verdict("posix", "sh", "-c", "a; rm -rf /"), "BLOCKED");
  equal(await verdict("powershell", "rm", "-r", "C:\\Program Files"), "BLOCKED");
  equal(await verdict("powershell", "echo", "it’s; rm -r C:\\; it’s"), "LOW");
});

Deno.test("--cwd is the project, and --json lists what lies outside it", async () => {
  await using app = await App.create();
  const { json } = await app.cli(["risk", "--json", "--cwd", app.home, "--", "cat ../a"]);
  deepEqual(json, [{
    verdict: "HIGH",
    reasons: [{ code: "outside", params: {}, message: "It reaches outside the project." }],
    outside: [join(app.root, "a").replaceAll("\\", "/")],
  }]);
});

Deno.test("wrong usage and a missing folder are named", async () => {
  await using app = await App.create();
  for (
    const [args, status, message] of [
      [[], 2, /COMMAND is missing/],
      [["--", " "], 2, /COMMAND is empty/],
      [["--shell", "fish", "--", "ls"], 2, /posix, powershell, cmd, not "fish"/],
      [["--cwd", "nowhere", "--", "ls"], 1, /nowhere/],
    ] as const
  ) {
    const { code, stdout, stderr } = await app.cli(["risk", ...args]);
    deepEqual([code, stdout], [status, ""]);
    match(stderr, message);
  }
});
