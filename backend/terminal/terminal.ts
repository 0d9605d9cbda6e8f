import { Buffer } from "node:buffer";
import type { IDisposable } from "@xterm/headless";
import type { Theme } from "../../core/themes.ts";
import type { ExitStatus, Launch, Pty, PtyHost } from "../os/pty.ts";
import { Listeners } from "./listeners.ts";
import { OutputCutter } from "./output_cutter.ts";
import { Screen } from "./screen.ts";
import { Views } from "./views.ts";

const INITIAL_SIZE = { cols: 120, rows: 40 };

/** After a pause, the screen counts as current again once the program has been quiet for this long. */
const CATCH_UP_MS = 20;

export interface TerminalOptions {
  host: PtyHost;
  launch: Launch;
  scrollback: number;
  theme?: () => Theme;
  onDispose(terminal: Terminal): void;
}

/** A program on a PTY, with its screen and its views. */
export class Terminal {
  readonly id: string = crypto.randomUUID();
  readonly screen: Screen;
  readonly views: Views;
  /** Resolves once the last output is on the screen. */
  readonly exited: Promise<ExitStatus>;
  /** Gets the person's keys from the views. Replace it to watch them or to hold them back. */
  onKeys: (bytes: Uint8Array) => void = (bytes) => void this.write(bytes);

  readonly #pty: Pty;
  readonly #cutter = new OutputCutter();
  /** Output that is on the screen, and has not gone to the views. */
  readonly #unsent: Uint8Array[] = [];
  readonly #resizes = new Listeners<[cols: number, rows: number]>();
  readonly #onDispose: TerminalOptions["onDispose"];
  #catchUp: ReturnType<typeof setTimeout> | undefined;
  #disposed = false;

  /** No output is parsed until the event loop's next turn, so the caller can first add handlers to the screen. */
  static async open(options: TerminalOptions): Promise<Terminal> {
    const early: Uint8Array<ArrayBuffer>[] = [];
    let receive = (bytes: Uint8Array<ArrayBuffer>): void => void early.push(bytes);
    const pty = await options.host.spawn({ ...options.launch, ...INITIAL_SIZE, onData: (bytes) => receive(bytes) });
    const started = Promise.withResolvers<void>();
    const terminal = new Terminal(pty, options, started.promise);
    setTimeout(() => {
      receive = (bytes) => terminal.#receive(bytes);
      early.splice(0).forEach(receive);
      started.resolve();
    });
    return terminal;
  }

  private constructor(pty: Pty, { scrollback, theme, onDispose }: TerminalOptions, started: Promise<void>) {
    this.#pty = pty;
    this.#onDispose = onDispose;
    this.screen = new Screen({ ...INITIAL_SIZE, scrollback, theme, answer: (text) => this.write(text) });
    this.views = new Views(this.screen, (paused) => this.#setPaused(paused));
    this.exited = started.then(() => pty.exited);
  }

  get pid(): number {
    return this.#pty.pid;
  }

  /** Whether the kernel collects input into lines for the program, and so limits their length. Never on Windows. */
  get lineMode(): boolean {
    return this.#pty.lineMode ?? false;
  }

  get cols(): number {
    return this.screen.xterm.cols;
  }

  get rows(): number {
    return this.screen.xterm.rows;
  }

  /** Sends straight to the program. Returns false, and sends nothing, if it has exited or too much waits for it. */
  write(data: string | Uint8Array): boolean {
    return this.#pty.write(typeof data === "string" ? new TextEncoder().encode(data) : data);
  }

  resize(cols: number, rows: number): void {
    if (cols === this.cols && rows === this.rows) return;
    this.#pty.resize(cols, rows);
    this.views.resize(cols, rows);
    this.screen.resize(cols, rows);
    this.#resizes.call(cols, rows);
  }

  onResize(listener: (cols: number, rows: number) => void): IDisposable {
    return this.#resizes.add(listener);
  }

  /** Ends the program and all that it started. The screen stays, and can be viewed. */
  kill(): void {
    this.#pty.kill();
  }

  /** Ends the program, closes the views and forgets the terminal. */
  dispose(): void {
    this.#disposed = true;
    this.kill();
    this.views.close();
    clearTimeout(this.#catchUp);
    this.#onDispose(this);
  }

  #receive(chunk: Uint8Array<ArrayBuffer>): void {
    const bytes = this.#cutter.push(chunk);
    if (bytes.length === 0 || this.#disposed) return;
    if (this.#catchUp !== undefined) this.#awaitQuiet();
    if (this.#unsent.push(bytes) === 1) queueMicrotask(() => this.#passOn());
    this.screen.write(bytes);
  }

  /** Once for all the pieces that were read in a row: a frame and a look at the screen cost more than parsing one. */
  #passOn(): void {
    const bytes = new Uint8Array(Buffer.concat(this.#unsent.splice(0)));
    if (this.#disposed) return;
    this.views.output(bytes);
    this.screen.announce();
  }

  #setPaused(paused: boolean): void {
    if (paused) {
      clearTimeout(this.#catchUp);
      this.#catchUp = undefined;
      this.screen.setBehind(true);
      this.#pty.pause();
    } else {
      this.#awaitQuiet();
      this.#pty.resume();
    }
  }

  #awaitQuiet(): void {
    clearTimeout(this.#catchUp);
    this.#catchUp = setTimeout(() => {
      this.#catchUp = undefined;
      this.screen.setBehind(false);
    }, CATCH_UP_MS);
  }
}
