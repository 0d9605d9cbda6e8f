import type { StoredPost } from "../../core/protocol/log_record.ts";
import { nameKey } from "../../core/rules/names.ts";
import { plainText } from "../../core/rules/text.ts";
import type { Query } from "./messages.ts";
import { fold, searchedText } from "./words.ts";

/** A piece is up to four letters, or two of the characters from U+3000 on, which begin with those of CJK. */
const PIECE_WEIGHT = 4;
const FIRST_HEAVY_BYTE = 0xe3;
const SPACE = 0x20;

/** The most bytes of pieces that one byte of text makes: it is in ten of them, and four begin with it. */
const GROWTH = 14;

/** More pieces than this narrow the candidates no further, and each costs a lookup. */
const PIECES_OF_A_WORD = 6;

/** All printable ASCII, so that FTS5 splits at spaces alone. It takes every other character for a letter already. */
export const TERM_CHARACTERS = String.fromCharCode(...Array.from({ length: 94 }, (_, index) => index + 33));

/**
 * Writes the pieces of a text's words to `out`, with a space after each, and gives where they end. Those that begin with
 * one character come together, shortest first. It works on UTF-8, as a string for each piece would cost a build as much
 * time as SQLite does.
 */
function writePieces(text: Uint8Array, out: Uint8Array, size: number): number {
  for (let start = 0; start < text.length; start += bytesOf(text[start] ?? 0)) {
    for (let end = start, weight = 0, first; (first = text[end] ?? SPACE) > SPACE;) {
      weight += first < FIRST_HEAVY_BYTE ? 1 : 2;
      if (weight > PIECE_WEIGHT) break;
      end += bytesOf(first);
      for (let at = start; at < end; at++) out[size++] = text[at] ?? 0;
      out[size++] = SPACE;
    }
  }
  return size;
}

/** The length of the UTF-8 character that begins with this byte. */
function bytesOf(first: number): number {
  return first < 0x80 ? 1 : Math.clz32(~first << 24);
}

/** It is longer than any piece, so no text can pass for it. */
function tag(kind: "room" | "account" | "name", value: string): string {
  return `${kind}=${new TextEncoder().encode(value).toHex()}`;
}

/** Gives the terms under which a post is filed, which hold until its next call. Keep it for one batch. */
export function termMaker(): (room: string, post: StoredPost) => Uint8Array {
  const encoder = new TextEncoder();
  const speakers = new Map<string, Uint8Array>();
  let [text, terms] = [new Uint8Array(), new Uint8Array()];
  return (room, post) => {
    const { from, account } = post;
    const tags = speakers.getOrInsertComputed(
      `${room} ${account} ${from}`,
      () => encoder.encode(`${tag("room", room)} ${tag("name", nameKey(from))} ${tag("account", account ?? "")} `),
    );
    const folded = fold(plainText(searchedText(post)));
    if (text.length < folded.length * 3) text = new Uint8Array(folded.length * 3);
    const { written } = encoder.encodeInto(folded, text);
    if (terms.length < tags.length + written * GROWTH) terms = new Uint8Array(tags.length + written * GROWTH);
    terms.set(tags);
    return terms.subarray(0, writePieces(text.subarray(0, written), terms, tags.length));
  };
}

/** A few of a word's longest pieces, spread over it. */
function telltales(word: string): string[] {
  const text = new TextEncoder().encode(word);
  const out = new Uint8Array(text.length * GROWTH);
  const pieces = new TextDecoder().decode(out.subarray(0, writePieces(text, out, 0) - 1)).split(" ");
  const longest = pieces.filter((_, index) => Array.from(pieces[index + 1] ?? "").length <= 1);
  const whole = longest.filter((piece, index) => !longest[index - 1]?.includes(piece));
  const stride = Math.ceil(whole.length / PIECES_OF_A_WORD);
  return whole.filter((_, index) => index % stride === 0 || index === whole.length - 1);
}

export function quoted(term: string): string {
  return `"${term.replaceAll('"', '""')}"`;
}

/** A post goes by its account's name and, where it has no account or that is gone, by the name that it had then. */
function spokenBy(speaker: string, accounts: Query["accounts"]): string {
  const any = (some: Query["accounts"]): string => some.map(({ id }) => quoted(tag("account", id))).join(" OR ");
  const own = accounts.filter(({ id, name }) => id === speaker || nameKey(name) === nameKey(speaker));
  const label = quoted(tag("name", nameKey(speaker))) + (accounts.length > 0 ? ` NOT (${any(accounts)})` : "");
  return own.length > 0 ? `(${any(own)} OR (${label}))` : `(${label})`;
}

/** The FTS5 expression that every hit meets. Some other posts meet it too, as it says nothing of the pieces' order. */
export function expressionOf({ words, room, speaker, accounts }: Query): string {
  const terms = [...new Set(words.flatMap(telltales)), ...room === undefined ? [] : [tag("room", room)]];
  return [...terms.map(quoted), ...speaker === undefined ? [] : [spokenBy(speaker, accounts)]].join(" AND ");
}
