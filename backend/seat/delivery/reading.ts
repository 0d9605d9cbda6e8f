import type { ScreenPatterns } from "../adapters/adapter.ts";
import type { Snapshot } from "./snapshot.ts";

/** What would get a key now. `unknown` is a screen with nothing to fear on it, of a CLI whose box we do not know. */
export type Input = "empty" | "draft" | "shell-mode" | "menu" | "dialog" | "limit" | "unrecognised" | "unknown";

export interface Reading {
  input: Input;
  /** Whether the CLI says below its box that a turn runs. */
  busy: boolean;
  /** What stands in the input box, where that is on the screen. */
  boxText?: string;
}

type Box = NonNullable<ScreenPatterns["box"]>;

/** How a CLI shows a long paste. */
const COLLAPSED = /\[Pasted[^\]]*\]$/i;
const BARE_PROMPT = /^[\s│]*[>❯›$#]+\s*$/;
const RULE = /^\s*[─━▀╰└]{2}/;
const EDGE_LENGTH = 40;

/** Leaves out what wrapping adds, and the invisible characters that a CLI may drop. */
function squash(text: string): string {
  return text.replace(/[\s│┃\p{Cf}\p{M}]/gu, "");
}

function beforeCursor({ rows, y, left }: Snapshot): string {
  return [...rows.slice(0, y), left].join("\n");
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n") + 1);
}

/** The end of a paste's last line, as it would show. */
function tailOf(text: string): string {
  return squash(lastLine(text.trimEnd().slice(-EDGE_LENGTH)).replace(/^\p{Cs}/u, ""));
}

/** The end of a text, squashed: enough of it to hold a paste's tail, or the mark that stands for a long paste. */
function squashedEnd(text: string): string {
  for (let length = 4 * EDGE_LENGTH;; length *= 4) {
    const end = squash(text.slice(-length));
    if (end.length > 2 * EDGE_LENGTH || length >= text.length) return end;
  }
}

function readBox(snapshot: Snapshot, box: Box): Reading | undefined {
  const { rows, y, left } = snapshot;
  // A row that holds only the prompt has lost the blank after it.
  const opens = (row: string, prompt?: RegExp): boolean => prompt?.test(`${row} `) ?? false;
  const top = rows.findLastIndex((row, index) => index <= y && box.border.test(row)) + 1;
  const bottom = rows.findIndex((row, index) => index > y && box.border.test(row));
  const first = rows[top] ?? "";
  if (top === 0 || top > y || bottom < 0) return undefined;
  if (opens(first, box.shell)) return { input: "shell-mode", busy: false };
  if (!opens(first, box.prompt)) return undefined;

  const below = rows.slice(bottom).join("\n");
  if (box.foreign?.test(below)) return { input: "menu", busy: false };
  const boxText = rows.slice(top, bottom).join("\n");
  // In a narrow terminal a hint takes several rows.
  const hinted = box.hint?.test(boxText.slice(left.length).replace(/[\s│]+/g, " ").trim());
  const empty = top === y && left.replace(box.prompt, "") === "" && (hinted || (snapshot.dimAfter && bottom === y + 1));
  return { input: empty ? "empty" : "draft", busy: box.busy?.test(below) ?? false, boxText };
}

/** The line that a key would answer. Where our own paste is at the cursor, that is what stands before the paste. */
function askingLine(snapshot: Snapshot, pasted: string | undefined): string {
  const text = beforeCursor(snapshot);
  if (pasted === undefined || !squashedEnd(text).endsWith(tailOf(pasted))) return lastLine(text.trimEnd());
  const start = text.lastIndexOf(pasted.slice(0, EDGE_LENGTH).replace(/\n[^]*/, ""));
  return lastLine(text.slice(0, Math.max(start, 0))).trimEnd();
}

/**
 * Reads a screen. Words in the conversation above must never pass for a dialog, so the input box at the cursor is
 * looked for first. `pasted` is the text that the app typed last.
 */
export function read(snapshot: Snapshot, patterns: ScreenPatterns, pasted?: string): Reading {
  const inBox = patterns.box && readBox(snapshot, patterns.box);
  return inBox ?? { input: readOutsideBox(snapshot, patterns, pasted), busy: false };
}

function readOutsideBox(snapshot: Snapshot, patterns: ScreenPatterns, pasted: string | undefined): Input {
  const { box, question, dialog, menu, limit } = patterns;
  if (question?.test(askingLine(snapshot, pasted))) return "dialog";
  if (!box && (BARE_PROMPT.test(snapshot.left) || (pasted && showsPaste(snapshot, pasted)))) return "unknown";
  const text = snapshot.rows.join("\n").trimEnd();
  if (dialog?.test(text)) return "dialog";
  if (menu?.test(text)) return "menu";
  if (!box) return "unknown";
  return limit?.test(text) ? "limit" : "unrecognised";
}

export function endsInPaste(text: string, pasted: string): boolean {
  const end = squashedEnd(text);
  return end.endsWith(tailOf(pasted)) || COLLAPSED.test(end);
}

/** Whether our text is the last thing before the cursor or, where a CLI parks the cursor below its box, in that box. */
export function showsPaste(snapshot: Snapshot, pasted: string): boolean {
  if (endsInPaste(beforeCursor(snapshot), pasted)) return true;
  const { rows, y } = snapshot;
  const rule = rows.findLastIndex((row, index) => index < y && index >= y - 4 && RULE.test(row));
  return rows[y] === "" && rule > 0 && endsInPaste(rows.slice(0, rule).join("\n"), pasted);
}

/** The part of the screen that a draft would change. */
export function inputFace({ rows, y, left }: Snapshot): string {
  return rows[y] ? `${left}\n${rows[y]}` : rows.slice(Math.max(y - 5, 0), y).join("\n");
}

/** The error that the screen shows for the last turn. */
export function errorOn(snapshot: Snapshot, { error }: ScreenPatterns): string | undefined {
  return error?.exec(beforeCursor(snapshot))?.[1]?.replace(/\s+/g, " ").trim();
}
