import assert from "node:assert/strict";
import { until } from "../../tests/support/until.ts";
import { MAX_TERMINALS } from "../../core/limits.ts";
import { posixPlatform } from "../os/posix/platform.ts";
import { posixTest, shell, tempFolder } from "../os/posix/test_rig.ts";
import type { PtyHost } from "../os/pty.ts";
import { Screen } from "./screen.ts";
import { Terminals } from "./terminals.ts";

posixTest("output cut at every byte gives the same screen, also in a view that joins at any byte", async () => {
  await using platform = posixPlatform("");
  let received = 0;
  const counting: PtyHost = {
    ...platform,
    spawn: (options) =>
      platform.spawn({ ...options, onData: (bytes) => (options.onData(bytes), received += bytes.length) }),
  };
  const terminal = await new Terminals(counting, () => 100).open(shell("stty raw -echo; printf '>'; exec cat"));
  await until("the terminal is raw", () => terminal.screen.text() === ">");

  const copies: Screen[] = [];
  for (const byte of new TextEncoder().encode("…日😀\x1b[31m\x1b]0;title\x1b\\é\x1b[m!")) {
    const copy = new Screen({ cols: 120, rows: 40, scrollback: 100, answer() {} });
    terminal.views.add({ send: (frame) => frame instanceof Uint8Array && copy.write(frame), close() {} });
    copies.push(copy);
    const before = received;
    terminal.write(Uint8Array.of(byte));
    await until("the echo comes", () => received > before);
  }
  for (const screen of [terminal.screen, ...copies]) {
    assert.equal(screen.text(), ">…日😀é!");
    assert.equal(screen.xterm.buffer.active.cursorX, 8);
    assert.equal(screen.xterm.buffer.active.getLine(0)?.getCell(6)?.getFgColor(), 1);
  }
});

Deno.test("output is on the screen as soon as it is written, and the screen is not current halfway through", () => {
  const screen = new Screen({ cols: 20, rows: 5, scrollback: 0, answer() {} });
  const seen: unknown[] = [];
  screen.xterm.parser.registerOscHandler(7501, () => seen.push(screen.current) > 0);
  screen.onChange(() => seen.push([screen.current, screen.text()]));
  for (const text of ["a\x1b]7501;x\x07b", "c"]) {
    screen.write(new TextEncoder().encode(text));
    screen.announce();
  }
  assert.deepEqual(seen, [false, [true, "ab"], [true, "abc"]]);
});

posixTest("pieces that are read in a row reach a view as one frame, and the screen's listeners once", async () => {
  await using platform = posixPlatform("");
  const inBytes: PtyHost = {
    ...platform,
    spawn: (options) =>
      platform.spawn({ ...options, onData: (bytes) => bytes.forEach((byte) => options.onData(Uint8Array.of(byte))) }),
  };
  const terminal = await new Terminals(inBytes, () => 100).open(shell("stty raw -echo; printf '>'; exec cat"));
  await until("the terminal is raw", () => terminal.screen.text() === ">");
  const seen = [];
  terminal.views.add({ send: (frame) => seen.push(frame), close() {} });
  seen.length = 0;
  terminal.screen.onChange(() => seen.push(terminal.screen.text()));
  terminal.write("abc");
  await until("the echo comes", () => terminal.screen.text() === ">abc");
  assert.deepEqual(seen, [new TextEncoder().encode("abc"), ">abc"]);
});

Deno.test("a sequence that asks for billions of repeats is skipped, and an ordinary one is not", () => {
  const screen = new Screen({ cols: 20, rows: 5, scrollback: 0, answer() {} });
  const huge = [..."bILMSTZ"].map((final) => `\x1b[2000000000${final}`).join("");
  screen.write(new TextEncoder().encode(`a${huge}-\x1b[2b`));
  assert.equal(screen.text(), "a---");
});

Deno.test("colour queries are answered in order with the others, and setting a colour is no query", () => {
  const answers: string[] = [];
  const screen = new Screen({ cols: 20, rows: 5, scrollback: 0, answer: (text) => answers.push(text) });
  screen.write(new TextEncoder().encode("\x1b]10;?;?\x07\x1b]11;#fff\x07\x1b]4;1;red;209;?;244;?;999;?\x1b\\\x1b[c"));
  assert.match(answers.slice(0, 2).join(""), /^\x1b]10;rgb:[0-9a-f/]{14}\x1b\\\x1b]11;rgb:[0-9a-f/]{14}\x1b\\$/);
  assert.deepEqual(answers.slice(2), [
    "\x1b]4;209;rgb:ffff/8787/5f5f\x1b\\",
    "\x1b]4;244;rgb:8080/8080/8080\x1b\\",
    "\x1b[?1;2c",
  ]);
});

posixTest("a handler added after open sees the first output, and the screen outlives the program", async () => {
  await using platform = posixPlatform("");
  const terminals = new Terminals(platform, () => 100);
  const terminal = await terminals.open(shell(String.raw`printf '\033]7501;first\007'; seq 50000; stty size; exit 2`));
  const signals: string[] = [];
  terminal.screen.xterm.parser.registerOscHandler(7501, (data) => signals.push(data) > 0);
  assert.equal((await terminal.exited).code, 2);
  assert.deepEqual(signals, ["first"]);
  assert.ok(terminals.get(terminal.id)?.screen.text().endsWith("50000\n40 120"));
  assert.equal(terminal.screen.xterm.buffer.active.length, 140);
  terminal.dispose();
  assert.equal(terminals.get(terminal.id), undefined);
});

posixTest("line mode follows the program's terminal settings", async () => {
  await using platform = posixPlatform("");
  const terminal = await new Terminals(platform, () => 100).open(shell("read go; stty raw; echo raw; sleep 100"));
  assert.equal(terminal.lineMode, true);
  terminal.write("\r");
  await until("the terminal is raw", () => terminal.screen.text().includes("raw"));
  assert.equal(terminal.lineMode, false);
});

posixTest("64 terminals all answer while file operations go on, and one more is refused until one ends", async () => {
  await using platform = posixPlatform("");
  await using folder = await tempFolder();
  const terminals = new Terminals(platform, () => 100);
  const launch = shell('read word; echo "got $word"; exec sleep 300');
  await assert.rejects(terminals.open({ ...launch, cwd: "/no/such/folder" }), /not a folder/);
  const opening = Array.from({ length: MAX_TERMINALS }, () => terminals.open(launch));
  await assert.rejects(terminals.open(launch), /64 terminals are running/);
  const all = await Promise.all(opening);

  await Promise.all(all.map(({ id }) => Deno.writeTextFile(`${folder.path}/${id}`, id)));
  for (const terminal of all) terminal.write(`${await Deno.readTextFile(`${folder.path}/${terminal.id}`)}\r`);
  await until("all have answered", () => all.every(({ id, screen }) => screen.text().endsWith(`got ${id}`)));

  all[0]?.kill();
  await all[0]?.exited;
  await terminals.open(launch);
});

posixTest("timers, files and other terminals are served during a flood", async () => {
  await using platform = posixPlatform("");
  const terminals = new Terminals(platform, () => 100);
  const flood = await terminals.open(shell("exec yes"));
  await until("the flood begins", () => flood.screen.text().includes("y\ny"));
  await Deno.stat("/");
  const other = await terminals.open(shell("echo served"));
  await other.exited;
  assert.equal(other.screen.text(), "served");
  flood.write("\x03");
  assert.equal((await flood.exited).signal, "SIGINT");
});
