import { failure } from "../protocol/failure.ts";
import { quoted } from "./quoted.ts";

/** What stands before the first backslash of a Windows path: a drive, `.` or `..`, alone or as an option's value. */
const PATH_START = /(^|=)([A-Za-z]:|\.{1,2})$/;

/**
 * Splits a line into words as a shell would, without expanding anything. In a Windows path every backslash is kept, so
 * `"C:\My Dir\"` and `\\server\share` are one word each. Throws `quote-unclosed`.
 */
export function splitWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = "";
  let inPath = false;
  for (let at = 0; at < line.length; at++) {
    const character = line.charAt(at);
    if (quote === "" && /\s/.test(character)) {
      if (word !== undefined) words.push(word);
      [word, inPath] = [undefined, false];
    } else if (character === quote || (quote === "" && `"'`.includes(character))) {
      quote = quote === "" ? character : "";
      word ??= "";
    } else if (character !== "\\" || quote === "'") {
      word = (word ?? "") + character;
    } else {
      const tail = word?.slice(-3) ?? "";
      const next = line.slice(at + 1, at + 3);
      const continuation = /^\r?\n/.exec(next)?.[0];
      inPath ||= PATH_START.test(tail) || (/(^|=)$/.test(tail) && /^\\[\w?.]/.test(next));
      const escapes: boolean = !inPath && (quote === "" ? /^[\s"'\\$`;&|<>()]/ : /^["\\$`]/).test(next);
      if (!inPath && continuation) at += continuation.length;
      else word = (word ?? "") + (escapes ? line.charAt(++at) : character);
      inPath ||= quote === "" && !escapes;
    }
  }
  if (quote !== "") throw failure("quote-unclosed", { quote, text: line });
  return word === undefined ? words : [...words, word];
}

function quoteWord(word: string): string {
  if (/^([\p{L}\p{N}_@%+=:,./{}-]+|[A-Za-z]:\\[\p{L}\p{N}_.\\-]*)$/u.test(word)) return word;
  if (/^([^"\\$`]*|[A-Za-z]:\\[^"]*)$/.test(word)) return `"${word}"`;
  return quoted(word, "posix");
}

/** The line that `splitWords` turns into these words. */
export function joinWords(words: readonly string[]): string {
  return words.map(quoteWord).join(" ");
}
