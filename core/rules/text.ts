import stripAnsi from "strip-ansi";

/** Text without colour codes or control characters, other than line feed and tab. Every kind of break becomes `\n`. */
export function plainText(text: string): string {
  return stripAnsi(text.toWellFormed())
    .replace(/\r{1,2}\n|[\r\v\f\x85\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "");
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** The start of a text as one line of at most `length` characters. */
export function firstWords(text: string, length: number): string {
  const line = plainText(text.trimStart().slice(0, length * 50)).trim().replace(/\s+/g, " ");
  if (line.length <= length) return line;
  const characters: string[] = [];
  for (const { segment } of new Intl.Segmenter().segment(line.slice(0, length * 12))) {
    if (characters.push(segment) > length) break;
  }
  return characters.length <= length ? characters.join("") : `${characters.slice(0, length - 1).join("").trimEnd()}…`;
}
