import assert from "node:assert/strict";
import { until } from "../../../tests/support/until.ts";
import { Device } from "./device.ts";
import { openLibc } from "./libc.ts";
import { posixPlatform } from "./platform.ts";
import { MAX_QUEUED_BYTES } from "../pty.ts";
import { spawnOnDevice } from "./spawn.ts";
import { capture, posixTest, processes, shell, tempFolder } from "./test_rig.ts";

const encode = (text: string) => new TextEncoder().encode(text);

posixTest("a program gets its arguments, folder, environment, size and a controlling terminal", async () => {
  await using platform = posixPlatform("");
  await using folder = await tempFolder();
  const launch = shell(
    'printf "%s|" "$@" "$(pwd)" "$V" "${HOME-none}"; stty size </dev/tty; exit 7',
    "a b",
    "",
    "日$x",
  );
  const { pty, output } = await capture(platform, { ...launch, cwd: folder.path, env: { ...launch.env, V: "x=😀" } });
  assert.deepEqual(await pty.exited, { code: 7, signal: null });
  assert.equal(output(), `a b||日$x|${folder.path}|x=😀|none|24 80\r\n`);
  assert.equal(pty.write(encode("late")), false);
});

posixTest("a C library that cannot change a child's folder gives the same start", async () => {
  await using folder = await tempFolder();
  const library = openLibc();
  const libc = { ...library.symbols, posix_spawn_file_actions_addchdir_np: null };
  const device = new Device(libc);
  device.resize(33, 11);
  const launch = { ...shell('echo "$$ $1 $(stty size </dev/tty)" >seen', "a  b"), cwd: folder.path };
  const pid = spawnOnDevice(libc, device.path, launch);
  libc.waitpid(pid, null, 0);
  device.close();
  library.close();
  assert.equal(await Deno.readTextFile(`${folder.path}/seen`), `${pid} a  b 11 33\n`);
});

posixTest("a C library that cannot change a child's folder still refuses a missing folder or program", async () => {
  await using folder = await tempFolder();
  const library = openLibc();
  const libc = { ...library.symbols, posix_spawn_file_actions_addchdir_np: null };
  const device = new Device(libc);
  try {
    for (const wrong of [{ cwd: `${folder.path}/gone` }, { cwd: "/bin/sh" }, { program: `${folder.path}/gone` }]) {
      assert.throws(() => spawnOnDevice(libc, device.path, { ...shell(""), ...wrong }), /No such file|Not a directory/);
    }
  } finally {
    device.close();
    library.close();
  }
});

posixTest("Ctrl+C interrupts the program, and the status names the signal", async () => {
  await using platform = posixPlatform("");
  const { pty } = await capture(platform, { ...shell(""), program: "/bin/sleep", args: ["100"] });
  pty.write(encode("\x03"));
  assert.deepEqual(await pty.exited, { code: null, signal: "SIGINT" });
});

posixTest("a signal that Deno ignores is not ignored in the program", async () => {
  await using platform = posixPlatform("");
  const { pty } = await capture(platform, shell("kill -s PIPE $$"));
  assert.equal((await pty.exited).signal, "SIGPIPE");
});

posixTest("no descriptor of ours reaches a program, not even one without close-on-exec", async () => {
  await using platform = posixPlatform("");
  await capture(platform, shell("sleep 100"));
  const library = openLibc();
  const stray = library.symbols.open(encode("/dev/null\0"), 0);
  const script = 'i=3; while [ $i -lt 200 ]; do [ -e /dev/fd/$i ] && echo "open $i"; i=$((i + 1)); done; echo checked';
  const { pty, output } = await capture(platform, shell(script));
  library.symbols.close(stray);
  library.close();
  await pty.exited;
  assert.equal(output(), "checked\r\n");
});

posixTest("a resize reaches the program", async () => {
  await using platform = posixPlatform("");
  const script = "trap 'stty size; exit' WINCH; echo ready; while :; do sleep 0.05; done";
  const { pty, output } = await capture(platform, shell(script));
  await until("the trap is set", () => output().includes("ready"));
  pty.resize(101, 31);
  await pty.exited;
  assert.match(output(), /31 101/);
});

posixTest("Backspace in a line erases a whole character", async () => {
  await using platform = posixPlatform("");
  const { pty, output } = await capture(platform, shell('read line; echo "[$line]"'));
  pty.write(encode("a日\x7fb\r"));
  await pty.exited;
  assert.match(output(), /\[ab\]/);
});

for (const size of [200_000, 1024 * 1024]) {
  posixTest(`${size} bytes in one write arrive whole, and before the next write`, async () => {
    await using platform = posixPlatform("");
    const { pty, output } = await capture(platform, shell("stty raw -echo; printf ready; exec cat"));
    await until("the terminal is raw", () => output() === "ready");
    const text = Array.from({ length: size / 8 }, (_, index) => String(index).padStart(8)).join("");
    assert.ok(pty.write(encode(text)) && pty.write(encode("end")));
    await until("the echo comes", () => output().endsWith("end"));
    assert.ok(output() === `ready${text}end`);
  });
}

posixTest("input for a program that never reads is refused past the bound, and the program can be ended", async () => {
  await using platform = posixPlatform("");
  const { pty, output } = await capture(platform, shell("stty raw -echo; printf ready; exec sleep 100"));
  await until("the terminal is raw", () => output() === "ready");
  const mebibyte = new Uint8Array(1024 * 1024).fill(0x61);
  const accepted = Array.from({ length: 40 }, () => pty.write(mebibyte)).filter(Boolean).length;
  assert.equal(accepted * mebibyte.length, MAX_QUEUED_BYTES);
  pty.kill();
  assert.equal((await pty.exited).signal, "SIGHUP");
});

posixTest("a paused program's output waits while another's flows, and none is lost", async () => {
  await using platform = posixPlatform("");
  const paused = await capture(platform, shell("read go; seq 200000"));
  paused.pty.pause();
  paused.pty.write(encode("\r"));
  const other = await capture(platform, shell("seq 200000"));
  await other.pty.exited;
  assert.equal(paused.output(), "");
  paused.pty.resume();
  await paused.pty.exited;
  assert.ok(other.output().endsWith("\n200000\r\n"));
  assert.ok(paused.output() === `\r\n${other.output()}`);
});

posixTest("a start that fails names its cause", async () => {
  await using platform = posixPlatform("");
  await using folder = await tempFolder();
  const failures = [
    [{ ...shell(""), cwd: `${folder.path}/gone` }, /gone is not a folder/],
    [{ ...shell(""), program: `${folder.path}/gone` }, /gone.*No such file/],
    [{ ...shell(""), program: `${folder.path}/script` }, /interpreter/],
    [shell("a\0b"), /nul/i],
  ] as const;
  await Deno.writeTextFile(`${folder.path}/script`, "#!/no/such/node\n", { mode: 0o755 });
  for (const [launch, message] of failures) {
    await assert.rejects(platform.spawnChild(launch), { message });
    if (Deno.build.os === "darwin" && launch.program.endsWith("/script")) {
      // There a shell starts the program, and reports this on the terminal.
      const { pty, output } = await capture(platform, launch);
      await pty.exited;
      assert.match(output(), message);
    } else await assert.rejects(capture(platform, launch), { message });
  }
});

posixTest("200 starts and stops leave no descriptor, zombie or guard", async () => {
  await using platform = posixPlatform("");
  const cycle = async (index: number) => {
    const { pty } = await capture(platform, shell(index % 2 ? "exit" : "sleep 100"));
    if (index % 2 === 0) pty.kill();
    await pty.exited;
  };
  const descriptors = () => [...Deno.readDirSync("/dev/fd")].length;
  const children = async () => (await processes()).filter(({ parent }) => parent === Deno.pid).length;
  await cycle(0);
  const before = { children: await children(), descriptors: descriptors() };
  for (let round = 0; round < 50; round++) await Promise.all([0, 1, 2, 3].map(cycle));
  await until("the children are gone", async () => await children() <= before.children);
  await until("the descriptors are closed", () => descriptors() <= before.descriptors);
});

posixTest("a flood that gives way to typing in another terminal still comes whole", async () => {
  await using platform = posixPlatform("");
  const { pty: typed } = await capture(platform, shell("stty raw; cat"));
  using typing = new DisposableStack();
  typing.adopt(setInterval(() => typed.write(encode("k"))), clearInterval);
  let received = 0;
  const onData = (bytes) => {
    received += bytes.length;
    // A slow reader, so that there is always more.
    for (const start = performance.now(); performance.now() < start + bytes.length / 20_000;);
  };
  await platform.spawn({ ...shell("head -c 3000000 /dev/zero; sleep 60"), cols: 80, rows: 24, onData });
  await until("all has come", () => received === 3_000_000);
});
