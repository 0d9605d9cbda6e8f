/** How much input may wait for a program that does not read it. */
export const MAX_QUEUED_BYTES = 16 * 1024 * 1024;

export interface Launch {
  /** An absolute path, as `findCommand` gives it. */
  program: string;
  args: readonly string[];
  cwd: string;
  /** The child's whole environment. */
  env: Readonly<Record<string, string>>;
}

export interface PtyOptions extends Launch {
  cols: number;
  rows: number;
  /** Gets the program's output, in order. The bytes are the receiver's to keep. */
  onData(bytes: Uint8Array<ArrayBuffer>): void;
}

export interface ExitStatus {
  code: number | null;
  /** Such as "SIGKILL". */
  signal: string | null;
}

/** A program on a pseudo-terminal. It and all that it starts end when this process does, however that happens. */
export interface Pty {
  readonly pid: number;
  /** Whether the kernel collects input into lines. Absent on Windows. */
  readonly lineMode?: boolean;
  /** Resolves after the last output, once what the program left running has been ended too. */
  readonly exited: Promise<ExitStatus>;
  /** Never blocks. Returns false, and sends nothing, if the program has exited or too much waits for it already. */
  write(bytes: Uint8Array): boolean;
  resize(cols: number, rows: number): void;
  /** Stops reading output, so that the program blocks on its next writes. */
  pause(): void;
  resume(): void;
  /** Ends the program and all that it started, politely at first. */
  kill(): void;
}

/** Starts programs on pseudo-terminals. Disposing it ends them all and waits for that. */
export interface PtyHost extends AsyncDisposable {
  /** Rejects with `spawn-failed`. */
  spawn(options: PtyOptions): Promise<Pty>;
}
