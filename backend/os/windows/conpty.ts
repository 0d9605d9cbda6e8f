import { type ExitStatus, MAX_QUEUED_BYTES, type Pty, type PtyOptions } from "../pty.ts";
import type { Invocation } from "./invocation.ts";
import { type Kernel, systemError } from "./kernel.ts";
import { Pipe } from "./pipe.ts";
import { startTree } from "./process_tree.ts";

const WT_EXECUTELONGFUNCTION = 0x10;
/** How long a program has to end by itself after its console has closed. */
const GRACE_MS = 2000;

function coord(cols: number, rows: number): number {
  return rows << 16 | cols;
}

export async function startPty(kernel: Kernel, invocation: Invocation, options: PtyOptions): Promise<Pty> {
  await using kept = new AsyncDisposableStack();
  using lent = new DisposableStack();
  const input = kept.use(new Pipe(kernel, lent));
  const output = kept.use(new Pipe(kernel, lent));

  // No PSEUDOCONSOLE_INHERIT_CURSOR: with it, the console would wait for an answer to a cursor query.
  const created = new DataView(new ArrayBuffer(8));
  const result = kernel.CreatePseudoConsole(coord(options.cols, options.rows), input.far, output.far, 0, created);
  if (result < 0) throw systemError(kernel, result >>> 0);
  const console = created.getBigInt64(0, true);

  let open = true;
  let paused: PromiseWithResolvers<void> | undefined;
  let heldSize: number | undefined;
  let waitingBytes = 0;
  let grace: ReturnType<typeof setTimeout> | undefined;

  function resume(): void {
    paused?.resolve();
    if (open && heldSize !== undefined) kernel.ResizePseudoConsole(console, heldSize);
    paused = heldSize = undefined;
  }

  function closeConsole(): void {
    if (!open) return;
    open = false;
    // Closing blocks until the last output has been read, so it runs on a thread of Windows' own while we read on.
    resume();
    kernel.QueueUserWorkItem(kernel.ClosePseudoConsole, console, WT_EXECUTELONGFUNCTION);
  }
  kept.defer(closeConsole);

  // A process that was started with Ctrl+C ignored would pass that on to the program.
  kernel.SetConsoleCtrlHandler(null, 0);
  const tree = startTree(kernel, invocation, { console });

  async function forwardOutput(): Promise<void> {
    for (let bytes; (bytes = await output.read());) {
      while (paused) await paused.promise;
      options.onData(bytes);
    }
  }

  async function watch(owned: AsyncDisposableStack): Promise<ExitStatus> {
    await using _ = owned;
    // The output has no end of file until the console is closed.
    const [code] = await Promise.all([tree.exited.finally(closeConsole), forwardOutput()]);
    clearTimeout(grace);
    return { code, signal: null };
  }

  return {
    pid: tree.pid,
    exited: watch(kept.move()),
    write(bytes): boolean {
      const { length } = bytes;
      if (!open || waitingBytes + length > MAX_QUEUED_BYTES) return false;
      waitingBytes += length;
      input.write(bytes).then(() => waitingBytes -= length);
      return true;
    },
    resize(cols, rows): void {
      // A console that is blocked on its output reads no requests, and enough of them would block this thread too.
      if (paused) heldSize = coord(cols, rows);
      else if (open) kernel.ResizePseudoConsole(console, coord(cols, rows));
    },
    pause(): void {
      if (open) paused ??= Promise.withResolvers();
    },
    resume,
    kill(): void {
      if (!open) return;
      // Each program on the console gets CTRL_CLOSE_EVENT, as when its window is closed.
      closeConsole();
      grace = setTimeout(tree.kill, GRACE_MS);
    },
  };
}
