import { nameKey } from "./names.ts";

interface Mention {
  name: string;
  start: number;
  end: number;
}

/** A character of a word, in a script that puts spaces between words. `@codexさん` and `请@codex` need none. */
const WORD = String.raw`(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}])[\p{L}\p{N}_]`;

/** An at sign that is not part of an e-mail address, a path or a URL, and is not escaped. */
const AT = new RegExp(String.raw`(?<!${WORD}[.+-]?|[/\\@])[@＠]`, "gu");

/** What makes a name part of something longer: `@codexes`, `@codex.dev`, `@claude-code`, `@types/node`. */
const GOES_ON = new RegExp(String.raw`\p{M}|[./-]?${WORD}`, "uy");

/** Room for the longest name, typed with more spaces or in decomposed letters. */
const LONGEST = 200;

/** The text with each code span and fenced block blanked out, so that every position stays the same. */
function withoutCode(text: string): string {
  const runs = [...text.matchAll(/`+|^ {0,3}~{3,}/gm)].map((run) => ({
    start: run.index,
    end: run.index + run[0].length,
    mark: run[0].trim(),
  }));
  const lastOfKind = new Map(runs.map((run) => [run.mark, run]));
  let result = "";
  let open: string | undefined;
  for (const run of runs) {
    if (open === run.mark) {
      result = result.padEnd(run.end, "`");
      open = undefined;
    } else if (open === undefined && (run.mark.length >= 3 || lastOfKind.get(run.mark) !== run)) {
      result += text.slice(result.length, run.start);
      open = run.mark;
    }
  }
  return open === undefined ? result + text.slice(result.length) : result.padEnd(text.length, "`");
}

function longestName(text: string, start: number, byKey: ReadonlyMap<string, string>): Mention | undefined {
  const keys = [...byKey.keys()];
  let found: Mention | undefined;
  let typed = "";
  for (const character of text.slice(start + 1, start + LONGEST)) {
    typed += character;
    const key = nameKey(typed);
    if (key === "" || character === "\n" || !keys.some((candidate) => candidate.startsWith(key))) break;
    const name = byKey.get(key);
    const end = GOES_ON.lastIndex = start + 1 + typed.length;
    if (name !== undefined && /\S/.test(character) && !GOES_ON.test(text)) found = { name, start, end };
  }
  return found;
}

function findMentions(text: string, names: readonly string[]): Mention[] {
  if (!/[@＠]/.test(text)) return [];
  const byKey = new Map(names.map((name) => [nameKey(name), name]));
  const prose = withoutCode(text);
  return [...prose.matchAll(AT)].flatMap((at) => longestName(prose, at.index, byKey) ?? []);
}

/** Takes each mention of one of `names` out of the text. The longest name wins. */
export function takeMentions(text: string, names: readonly string[]): { text: string; to: string[] } {
  const mentions = findMentions(text, names);
  if (mentions.length === 0) return { text, to: [] };
  const pieces = [text.slice(0, mentions[0]?.start)];
  mentions.forEach((mention, index) => {
    const before = pieces.at(-1) ?? "";
    const after = text.slice(mention.end, mentions[index + 1]?.start);
    const opensLine = before === "" || before.endsWith("\n");
    if (before.endsWith(" ") && /^(\s|$|[,.!?:;])/.test(after)) pieces[pieces.length - 1] = before.slice(0, -1);
    const rest = opensLine ? after.replace(/^[,:、，：]?[ \u3000]*/, "") : after;
    if (rest !== "") pieces.push(rest);
  });
  const left = pieces.join("").replace(/^\n+/, "").trimEnd();
  return { text: left, to: [...new Set(mentions.map(({ name }) => name))] };
}

/** The names that a text begins with, as in `@codex @gemini over to you`. One further on is only talked about. */
export function leadingMentions(text: string, names: readonly string[]): string[] {
  const leading = new Set<string>();
  let end = 0;
  for (const mention of findMentions(text.slice(0, 2000), names)) {
    if (!/^[\s,、]*$/.test(text.slice(end, mention.start))) break;
    leading.add(mention.name);
    end = mention.end;
  }
  return [...leading];
}

/** The mention that is being typed at the caret: where its at sign is, and what follows that so far. */
export function mentionAt(text: string, caret: number): { start: number; query: string } | undefined {
  const line = text.lastIndexOf("\n", caret - 1) + 1;
  const at = [...withoutCode(text).slice(line, caret).matchAll(AT)].at(-1);
  if (at === undefined) return undefined;
  const query = text.slice(line + at.index + 1, caret);
  return query.length > 64 || /^\s/.test(query) ? undefined : { start: line + at.index, query };
}
