import { Unicode11Addon } from "@xterm/addon-unicode11";
import type { IDisposable, Terminal as Xterm } from "@xterm/headless";
// The package's entry points name a file that it does not have, which a bundler trips over.
// @ts-types="@xterm/headless"
import { Terminal as HeadlessXterm } from "@xterm/headless/lib-headless/xterm-headless.mjs";
import { type Theme, THEMES } from "../../core/themes.ts";
import { answerColourQueries } from "./colour_queries.ts";
import { Listeners } from "./listeners.ts";

// xterm carries out these CSI sequences as many times as they ask, so a dozen bytes could hold the backend for minutes.
const REPEATED = "bILMSTZ";
const MAX_REPEATS = 9999;

export interface ScreenOptions {
  cols: number;
  rows: number;
  scrollback: number;
  /** The colours that the program is told of. Dark by default, which is what most programs assume. */
  theme?: () => Theme;
  /** Sends the program the answer to one of its queries. */
  answer(text: string): void;
}

/** What a program has drawn. It alone answers the program's queries. */
export class Screen {
  /** For reading cells and modes. A parser handler added to it must not be asynchronous. */
  readonly xterm: Xterm;
  readonly #changes = new Listeners();
  #unparsed = 0;
  #behind = false;

  constructor({ cols, rows, scrollback, theme = () => THEMES.graphite, answer }: ScreenOptions) {
    this.xterm = new HeadlessXterm({ cols, rows, scrollback, allowProposedApi: true, logLevel: "off" });
    // ConPTY repaints a screen that grows, over the lines that xterm would otherwise pull back from the scrollback.
    if (Deno.build.os === "windows") this.xterm.options.windowsPty = { backend: "conpty" };
    this.xterm.loadAddon(new Unicode11Addon());
    this.xterm.unicode.activeVersion = "11";
    this.xterm.onData((text) => text && answer(text));
    answerColourQueries(this.xterm, theme, answer);
    for (const final of REPEATED) {
      this.xterm.parser.registerCsiHandler({ final }, ([count]) => Number(count) > MAX_REPEATS);
    }
  }

  /** Whether it shows all the output so far. When it turns true, `onChange` fires. */
  get current(): boolean {
    return this.#unparsed === 0 && !this.#behind;
  }

  /** Calls the listener after output is announced, and after a resize. */
  onChange(listener: () => void): IDisposable {
    return this.#changes.add(listener);
  }

  /** The visible rows, without the blanks at their ends and without empty rows at the bottom. */
  text(): string {
    const buffer = this.xterm.buffer.active;
    const row = (index: number): string => buffer.getLine(buffer.baseY + index)?.translateToString().trimEnd() ?? "";
    return Array.from({ length: this.xterm.rows }, (_, index) => row(index)).join("\n").trimEnd();
  }

  /** Parses output before it returns. */
  write(bytes: Uint8Array): void {
    this.#unparsed++;
    // xterm parses on a timer, except for the first write after a key. An empty key is enough.
    this.xterm.input("");
    try {
      this.xterm.write(bytes, () => this.#unparsed--);
    } catch (error) {
      // A faulty parser handler costs this screen, which is never current again, and not every terminal.
      console.error(error);
    }
  }

  /** Tells the listeners of what has been written. */
  announce(): void {
    this.#changes.call();
  }

  resize(cols: number, rows: number): void {
    this.xterm.resize(cols, rows);
    this.#changes.call();
  }

  /** Says whether output may be waiting that has not been read from the program. */
  setBehind(behind: boolean): void {
    if (behind === this.#behind) return;
    this.#behind = behind;
    if (!behind) this.#changes.call();
  }
}
