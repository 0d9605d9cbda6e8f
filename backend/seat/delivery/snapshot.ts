import type { IBufferLine, Terminal as Xterm } from "@xterm/headless";

/** What a terminal shows at one moment. */
export interface Snapshot {
  /** The visible rows, without the blanks at their ends. */
  rows: readonly string[];
  /** The cursor's row. */
  y: number;
  /** The cursor's row up to the cursor, blanks included. */
  left: string;
  /** Whether all that follows the cursor on its row is dim, as a CLI draws a hint or a suggestion. */
  dimAfter: boolean;
  bracketedPaste: boolean;
}

function isDimFrom(line: IBufferLine, from: number, plain: (text: string) => string): boolean {
  const written = [];
  for (let x = from; x < line.length; x++) {
    const cell = line.getCell(x);
    if (cell && plain(cell.getChars()).trim()) written.push({ cell, x });
  }
  // A CLI that draws its own cursor shows a hint's first letter inverted and not dim.
  return written.every(({ cell, x }) => cell.isDim() || (x === from && cell.isInverse() && written.length > 1));
}

export function snapshotOf(xterm: Xterm, decoration?: RegExp): Snapshot {
  const plain = (text = ""): string => decoration ? text.replace(decoration, " ") : text;
  const buffer = xterm.buffer.active;
  const line = (y: number): IBufferLine | undefined => buffer.getLine(buffer.baseY + y);
  const cursorLine = line(buffer.cursorY);
  const rows = Array.from({ length: xterm.rows }, (_, y) => plain(line(y)?.translateToString(true)).trimEnd());
  const left = plain(cursorLine?.translateToString(false, 0, buffer.cursorX));
  return {
    rows,
    y: buffer.cursorY,
    left,
    dimAfter: !cursorLine || rows[buffer.cursorY] === left.trimEnd() || isDimFrom(cursorLine, buffer.cursorX, plain),
    bracketedPaste: xterm.modes.bracketedPasteMode,
  };
}
