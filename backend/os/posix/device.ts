import { C, fromCString, ioctl, type Libc, makePrivateAndNonBlocking, toCString } from "./libc.ts";

/** A pseudo-terminal, with no program on it yet. */
export class Device {
  readonly master: number;
  readonly path: string;
  readonly #libc: Libc;
  // Held open, so that the master neither hangs up nor loses output while the program has the terminal closed.
  readonly #slave: number;
  readonly #settings = new Uint32Array(64);

  constructor(libc: Libc) {
    const flags = C.O_RDWR | C.O_NOCTTY | C.O_CLOEXEC;
    this.#libc = libc;
    this.master = libc.posix_openpt(flags);
    libc.grantpt(this.master);
    libc.unlockpt(this.master);
    this.path = fromCString(libc.ptsname(this.master));
    this.#slave = libc.open(toCString(this.path), flags);
    if (this.#slave < 0) {
      libc.close(this.master);
      throw new Error("the system has no pseudo-terminal or file descriptor to spare");
    }
    makePrivateAndNonBlocking(libc, this.master);

    // Without IUTF8, Backspace erases one byte of a character.
    const termios = this.#termios();
    termios[0] = (termios[0] ?? 0) | C.IUTF8;
    libc.tcsetattr(this.#slave, C.TCSANOW, termios);
  }

  get lineMode(): boolean {
    return ((this.#termios()[C.LFLAG_WORD] ?? 0) & C.ICANON) !== 0;
  }

  resize(cols: number, rows: number): void {
    ioctl(this.#libc, this.master, C.TIOCSWINSZ, new Uint16Array([rows, cols, 0, 0]));
  }

  /** Undoes a Ctrl+S. Linux restarts only what `tcflow` itself has stopped, hence the first call. */
  restartOutput(): void {
    this.#libc.tcflow(this.#slave, C.TCOOFF);
    this.#libc.tcflow(this.#slave, C.TCOON);
  }

  close(): void {
    this.#libc.close(this.#slave);
    this.#libc.close(this.master);
  }

  #termios(): Uint32Array<ArrayBuffer> {
    this.#libc.tcgetattr(this.#slave, this.#settings);
    return this.#settings;
  }
}
