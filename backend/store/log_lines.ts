export interface Line {
  /** Where it starts in the file, in bytes. */
  offset: number;
  bytes: Uint8Array;
  text: string;
}

const LINE_FEED = 10;
const FIRST_READ = 8 * 1024;
const GREATEST_READ = 1024 * 1024;

export function readBytes(file: Deno.FsFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  for (let count; filled < length && (count = file.readSync(bytes.subarray(filled))) !== null;) filled += count;
  return bytes.subarray(0, filled);
}

/** Reads grow as a caller keeps asking, and without limit for as long as they hold no whole line. */
function nextLength(length: number, progressed: boolean): number {
  return progressed ? Math.min(length * 2, GREATEST_READ) : length * 2;
}

const decoder = new TextDecoder();

function lineAt(offset: number, bytes: Uint8Array): Line {
  return { offset, bytes, text: decoder.decode(bytes) };
}

/** The lines from byte `start` to byte `end`. The last need not end in a line feed. */
export function* linesForward(file: Deno.FsFile, start: number, end: number): Generator<Line> {
  for (let length = FIRST_READ; start < end;) {
    const bytes = readBytes(file, start, Math.min(length, end - start));
    let from = 0;
    for (let to; (to = bytes.indexOf(LINE_FEED, from)) >= 0; from = to + 1) {
      yield lineAt(start + from, bytes.subarray(from, to));
    }
    if (bytes.length < length) {
      if (from < bytes.length) yield lineAt(start + from, bytes.subarray(from));
      return;
    }
    start += from;
    length = nextLength(length, from > 0);
  }
}

/** The lines before byte `end`, last first. */
export function* linesBackward(file: Deno.FsFile, end: number): Generator<Line> {
  for (let length = FIRST_READ; end > 0;) {
    const start = Math.max(0, end - length);
    const bytes = readBytes(file, start, end - start);
    let to = bytes.length;
    for (let from; to > 0 && (from = bytes.lastIndexOf(LINE_FEED, to - 1)) >= 0; to = from) {
      yield lineAt(start + from + 1, bytes.subarray(from + 1, to));
    }
    if (start === 0) return yield lineAt(0, bytes.subarray(0, to));
    length = nextLength(length, to < bytes.length);
    end = start + to;
  }
}
