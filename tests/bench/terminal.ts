// Terminals of the built backend, as a view's socket sees them. The view acknowledges at once and draws nothing.
import { join } from "node:path";
// @ts-types="@xterm/headless"
import { Terminal as Xterm } from "@xterm/headless/lib-headless/xterm-headless.mjs";
import which from "which";
import { posixPlatform } from "../../backend/os/posix/platform.ts";
import type { Launch, PtyHost } from "../../backend/os/pty.ts";
import { openSocket } from "../../core/protocol/address.ts";
import { App } from "../support/app.ts";
import { percentile, type Row, spread, timeEach } from "./figures.ts";

const SIZE = { cols: 120, rows: 40 };
/** Ends a stretch of output. */
const MARK = "#";
const ENTER = 0x0d;
const CTRL_C = 0x03;

const RAW_ECHO = `read go; stty raw -echo; printf '${MARK}'; exec cat`;
const FLOODS = `trap : INT; stty -echo; while read go; do yes; printf '${MARK}'; done`;
const printOnEnter = (file: string) => `while read go; do cat '${file}'; printf '${MARK}'; done`;

function shell(script: string): Launch {
  return { program: "/bin/sh", args: ["-c", script], cwd: "/", env: { PATH: "/usr/bin:/bin" } };
}

class View implements Disposable {
  #waiter?: { test(frame: Uint8Array): boolean; resolve(): void };
  #undrawn = 0;

  private constructor(readonly socket: WebSocket, acknowledges: boolean) {
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") return;
      if (this.#waiter?.test(new Uint8Array(data))) this.#waiter.resolve();
      this.#undrawn += data.byteLength;
      if (!acknowledges || this.#undrawn < 64 * 1024) return;
      socket.send(JSON.stringify({ type: "ack", bytes: this.#undrawn }));
      this.#undrawn = 0;
    };
  }

  static async of(socket: WebSocket, acknowledges: boolean): Promise<View> {
    const view = new View(socket, acknowledges);
    await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
    return view;
  }

  /** Presses a key, and waits for a frame that passes the test. */
  press(key: number, test = (frame: Uint8Array) => frame.at(-1) === MARK.charCodeAt(0)): Promise<void> {
    this.socket.send(Uint8Array.of(key));
    return new Promise((resolve) => this.#waiter = { test, resolve });
  }

  [Symbol.dispose](): void {
    this.socket.close();
  }
}

async function seatView(app: App, name: string, script: string): Promise<View> {
  const { program, args } = shell(script);
  await app.call("account.add", { name, command: program, args: [...args], cwd: app.workspace });
  const { terminal } = await app.call("seat.start", { account: name, room: "main" });
  return await View.of(openSocket(app.address, `/terminal/${terminal}`), true);
}

/** The baseline: this file, run as a process, joins each socket to a PTY with nothing between. */
async function bareViews(app: App, script: string, count: number): Promise<View[]> {
  const args = ["run", "-A", import.meta.filename ?? "", script];
  const relay = new Deno.Command(Deno.execPath(), { args, stdout: "piped" }).spawn();
  app.resources.defer(async () => void await relay.status);
  const { value } = await relay.stdout.getReader().read();
  const url = `ws://127.0.0.1:${new TextDecoder().decode(value).trim()}`;
  return await Promise.all(Array.from({ length: count }, () => View.of(new WebSocket(url), false)));
}

function serveBare(script: string): void {
  const platform = posixPlatform("");
  Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: ({ port }) => console.log(String(port)) }, async (request) => {
    const pty = await platform.spawn({ ...shell(script), ...SIZE, onData: (bytes) => socket.send(bytes) });
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => pty.write(new Uint8Array(data));
    socket.onclose = () => Deno.exit();
    return response;
  });
}

async function intoBareXterm(host: PtyHost, file: string): Promise<void> {
  const xterm = new Xterm({ ...SIZE, scrollback: 5000 });
  let unparsed = 0;
  const pty = await host.spawn({
    ...shell(`exec cat '${file}'`),
    ...SIZE,
    onData(bytes) {
      // xterm throws once 50 MB wait to be parsed.
      if ((unparsed += bytes.length) > 16e6) pty.pause();
      xterm.write(bytes, () => (unparsed -= bytes.length) < 8e6 && pty.resume());
    },
  });
  await pty.exited;
  await new Promise<void>((resolve) => xterm.write("", resolve));
}

/** The floor: the kernel's terminal, with a reader that keeps nothing. */
async function intoNothing(host: PtyHost, file: string): Promise<void> {
  await (await host.spawn({ ...shell(`exec cat '${file}'`), ...SIZE, onData() {} })).exited;
}

/** A server of its own, with no client attached. It ends with its one command. */
async function intoTmux(tmux: string, file: string): Promise<void> {
  const own = ["-S", `${file}.${crypto.randomUUID().slice(0, 8)}`, "-f", "/dev/null"];
  const session = ["new-session", "-d", "-x", String(SIZE.cols), "-y", String(SIZE.rows)];
  const command = `cat '${file}'; '${tmux}' wait-for -S printed`;
  const args = [...own, ...session, command, ";", "wait-for", "printed"];
  const { success } = await new Deno.Command(tmux, { args, env: { SHELL: "/bin/sh" } }).output();
  if (!success) throw new Error("tmux did not start.");
}

async function output(app: App, megabytes: number, runs: number): Promise<Row> {
  const file = join(app.root, `${megabytes}.log`);
  const line = (n: number) =>
    `\x1b[32m${n}\x1b[0m compiled src/module_${n % 977}.ts in ${n % 89} ms, 完了 with no warnings\n`;
  const megabyte = new TextEncoder().encode(Array.from({ length: 16_000 }, (_, n) => line(n)).join("")).slice(0, 1e6);
  await Deno.writeFile(file, new Blob(Array(megabytes).fill(megabyte)).stream());

  await using platform = posixPlatform("");
  using view = await seatView(app, `print${megabytes}`, printOnEnter(file));
  const tmux = await which("tmux", { nothrow: true });
  const ways = [
    () => view.press(ENTER),
    () => intoBareXterm(platform, file),
    () => intoNothing(platform, file),
    ...tmux ? [() => intoTmux(tmux, file)] : [],
  ];
  // In turn, as the kernel's rate drifts with where it puts the processes.
  const times = await timeEach(runs * ways.length, (index) => ways[index % ways.length]());
  const [measured, bare, floor, peer] = ways.map((_, way) =>
    megabytes * 1000 / percentile(times.filter((_, index) => index % ways.length === way), 0.5)
  );
  const rate = (value: number) => `${value.toFixed(1)} MB/s`;
  return {
    work: `terminal output, backend to client, ${megabytes} MB`,
    measured: `${rate(measured)}, ${Math.round(measured / bare * 100)}% of the baseline`,
    baseline: `a PTY into a bare headless xterm ${rate(bare)}; the PTY alone ${rate(floor)}` +
      (peer ? `; tmux ${rate(peer)}` : ""),
    target: "80% of the baseline",
  };
}

/** All of them are typed into at once. */
async function echoes(views: View[]): Promise<number[]> {
  await Promise.all(views.map((view) => view.press(ENTER)));
  return (await Promise.all(views.map((view) => timeEach(2000, () => view.press(0x61, () => true))))).flat();
}

/** The first is interrupted, and the others go on flooding. */
async function interruptions([view, ...others]: View[]): Promise<number[]> {
  const flood = (view: View, flooded = 0) => view.press(ENTER, (frame) => (flooded += frame.length) > 500_000);
  await Promise.all(others.map((other) => flood(other)));
  const samples = [];
  for (let run = 0; run < 20; run++) {
    await flood(view);
    samples.push(...await timeEach(1, () => view.press(CTRL_C)));
  }
  await Promise.all(others.map((other) => other.press(CTRL_C)));
  return samples;
}

async function timed(run: (views: View[]) => Promise<number[]>, views: View[]): Promise<string> {
  using closing = new DisposableStack();
  return spread(await run(views.map((view) => closing.use(view))));
}

export async function* measure(): AsyncIterable<Row> {
  // The programs are POSIX tools, and ConPTY redraws output instead of passing it on.
  if (Deno.build.os === "windows") return;
  await using app = await App.start();
  yield await output(app, 20, 9);
  yield await output(app, 200, 3);

  const latencies = [
    { work: "key echo", script: RAW_ECHO, run: echoes, target: "0.45 ms" },
    { work: "Ctrl+C to quiet during a flood", script: FLOODS, run: interruptions, target: "100 ms" },
  ];
  for (const { work, script, run, target } of latencies) {
    for (const count of [1, 10]) {
      const views = [];
      while (views.length < count) views.push(await seatView(app, `${run.name}${count}-${views.length}`, script));
      yield {
        work: count === 1 ? work : `the same in ${count} terminals at once`,
        measured: await timed(run, views),
        baseline: `a bare PTY and socket ${await timed(run, await bareViews(app, script, count))}`,
        target: count === 1 ? target : undefined,
      };
    }
  }
}

if (import.meta.main) serveBare(Deno.args[0] ?? "");
