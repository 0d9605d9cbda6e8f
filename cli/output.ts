import { jsonLines } from "../core/rules/export.ts";
import { plainText } from "../core/rules/text.ts";

/** Writes to standard output as it is. */
export async function write(text: string): Promise<void> {
  try {
    for (let bytes = new TextEncoder().encode(text); bytes.length > 0;) {
      bytes = bytes.subarray(await Deno.stdout.write(bytes));
    }
  } catch (error) {
    // The reader has seen enough, as `head` does.
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    throw error;
  }
}

/** Prints lines to standard output, without anything in them that a terminal would act on. */
export function print(...lines: string[]): Promise<void> {
  return write(lines.map((line) => `${plainText(line)}\n`).join(""));
}

export function printJson(values: readonly unknown[]): Promise<void> {
  return write(jsonLines(values));
}

/** Prints JSON Lines, or else each value as a row, in columns. */
export async function printRows<Value>(
  values: readonly Value[],
  json: boolean,
  row: (value: Value) => string[],
): Promise<void> {
  if (json) return await printJson(values);
  const { default: widthOf } = await import("string-width");
  const rows = values.map(row);
  const widths = rows[0]?.map((_, at) => rows.reduce((most, cells) => Math.max(most, widthOf(cells[at] ?? "")), 0));
  const padded = (cell: string, at: number): string => cell + " ".repeat((widths?.[at] ?? 0) - widthOf(cell));
  await print(...rows.map((cells) => cells.map(padded).join("  ").trimEnd()));
}

/** Says something on standard error. */
export function remark(text: string): void {
  console.error("%s", plainText(text));
}
