import { plainText } from "./text.ts";

const WINDOW_POSTS = 12;
const WINDOW_CHARACTERS = 8000;
const POST_CHARACTERS = 4000;

/** Moves a cut that would fall inside a surrogate pair to just before it. */
export function wholeCharacterAt(text: string, at: number): number {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

/** A text of at most 4,000 characters: if need be its two ends, around a line that says what is missing. */
function cutInTheMiddle(text: string): string {
  if (text.length <= POST_CHARACTERS) return text;
  const end = (POST_CHARACTERS - 100) / 2;
  const [from, to] = [wholeCharacterAt(text, end), wholeCharacterAt(text, text.length - end)];
  return `${text.slice(0, from)}\n[… ${to - from} characters left out; read_room_history has them …]\n${
    text.slice(to)
  }`;
}

/** The posts that a seat is shown of those that did not wake it: the last 12 or 8,000 characters, each one cut. */
export function takeWindow<Post extends { text: string }>(latestFirst: Iterable<Post>): Post[] {
  const window: Post[] = [];
  let characters = 0;
  for (const post of latestFirst) {
    const text = cutInTheMiddle(plainText(post.text));
    characters += text.length;
    if (characters > WINDOW_CHARACTERS) break;
    window.unshift({ ...post, text });
    if (window.length === WINDOW_POSTS) break;
  }
  return window;
}
