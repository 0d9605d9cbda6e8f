import { dirname } from "node:path";
import * as z from "zod/mini";
import { failure } from "../../core/protocol/failure.ts";
import { LOG_VERSION, LogRecord } from "../../core/protocol/log_record.ts";
import { TopicState } from "../../core/protocol/topic_state.ts";
import { applyRecord, emptyTopic } from "../../core/rules/topic_state.ts";
import { linesForward, readBytes } from "./log_lines.ts";

/** What the first `size` bytes of a log come to. It is derived, so one that is lost or damaged is made again. */
const TopicIndex = z.object({
  size: z.int(),
  lines: z.int(),
  state: TopicState,
  /** The lines that could not be read: how many, and the number of the first. */
  damage: z.nullable(z.object({ lines: z.int(), first: z.int() })),
  /** The offsets of posts whose `seq` does not rise. They count as damage, as lookups depend on the order. */
  strays: z.array(z.int()),
});
export type TopicIndex = z.infer<typeof TopicIndex>;

const VERSION = 1;
const Saved = z.object({ v: z.literal(VERSION), ending: z.string(), index: TopicIndex });

/** It reads a line in a third of the time and takes 5 ms to make, so a reader of a few lines does without. */
const CompiledRecord = z.lazy(() => z.compile(LogRecord));
const COMPILE_AFTER_LINES = 500;

export function emptyIndex(): TopicIndex {
  return { size: 0, lines: 0, state: emptyTopic(), damage: null, strays: [] };
}

/** The record on a line, or undefined for a torn or foreign one. Throws `file-newer`. */
export function parseRecord(text: string, file: string, linesBefore = Infinity): LogRecord | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!(value instanceof Object && "v" in value && "type" in value)) return undefined;
  if (typeof value.v !== "number" || typeof value.type !== "string") return undefined;
  if (value.v > LOG_VERSION) throw failure("file-newer", { file, version: value.v });
  return (linesBefore < COMPILE_AFTER_LINES ? LogRecord : CompiledRecord).safeParse(value).data;
}

/** The last bytes that an index covers. They tell a log that has only grown from one that was edited or replaced. */
function endingOf(log: Deno.FsFile, size: number): string {
  return readBytes(log, Math.max(0, size - 256), Math.min(size, 256)).toBase64();
}

/** The saved index if it still fits the log, else an empty one. */
export function loadIndex(file: string, log: Deno.FsFile): TopicIndex {
  try {
    const { ending, index } = Saved.parse(JSON.parse(Deno.readTextFileSync(file)));
    return ending === endingOf(log, index.size) ? index : emptyIndex();
  } catch {
    return emptyIndex();
  }
}

/** Reads the rest of the log into the index. */
export function catchUp(index: TopicIndex, log: Deno.FsFile, file: string): void {
  const [size, known] = [log.statSync().size, index.lines];
  for (const { offset, text } of linesForward(log, index.size, size)) {
    index.lines++;
    if (text.trim() === "") continue;
    const record = parseRecord(text, file, index.lines - known);
    const stray = record?.type === "post" && record.seq <= index.state.lastSeq;
    if (stray) index.strays.push(offset);
    if (record && !stray) applyRecord(index.state, record);
    else index.damage = { lines: (index.damage?.lines ?? 0) + 1, first: index.damage?.first ?? index.lines };
  }
  index.size = size;
}

/** Not synced and not atomic: an index that is torn, or cannot be written, only makes the next opening slower. */
export function saveIndex(index: TopicIndex, file: string, logFile: string): void {
  try {
    using log = Deno.openSync(logFile);
    const saved = { v: VERSION, ending: endingOf(log, index.size), index };
    const text = JSON.stringify(saved, (_, value) => value instanceof Set || value instanceof Map ? [...value] : value);
    Deno.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    Deno.writeTextFileSync(file, text, { mode: 0o600 });
  } catch {
    // See above.
  }
}
