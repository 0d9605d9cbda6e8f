import { type Context, UNKNOWN } from "../trace.ts";
import { closing, matchAt, type Reader } from "./syntax.ts";
import { lookUp } from "./worlds.ts";

const TOKEN =
  /<#[^]*?(?:#>|$)|#.*|@'\n[^]*?(?:\n'@|$)|@"\n[^]*?(?:\n"@|$)|((?:`.|\$\{[^}]*\}?|'[^']*'?|"(?:`[^]|[^"`])*"?|[^\s;&|(){}<>`])+)/g;
const TOKEN_OR_REDIRECTION = new RegExp(`${TOKEN.source}|>(?![\\s&>])`, "g");
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\n": "" };
const CONSTANTS = /^(true|false|null)$/i;

/** PowerShell takes typographic quotes and dashes for the plain ones, and the grammar misses `>file` and `1>`. */
export function plainlySpelled(typed: string): string {
  return typed.replace(/[‘-‛]/g, "'").replace(/[“-„]/g, '"').replace(/[–-―]/g, "-").replace(/\r\n?/g, "\n")
    .replace(TOKEN_OR_REDIRECTION, (token, _, at: number, text: string) => {
      if (token === "1" && text[at + 1] === ">") return " ";
      return token === ">" ? "> " : token;
    });
}

function withoutStrings(bare = ""): string {
  return bare.replace(/'[^']*'|"(?:`[^]|[^"`])*"/g, "'");
}

/** Whether the grammar may read a text otherwise than PowerShell does. */
export function mayBeMisread(source: string): boolean {
  // A continued line that has nothing on it ends the command.
  if (/`\n[ \t]*[\n#]/.test(source)) return true;
  return source.matchAll(TOKEN).some(({ 0: token, 1: bare, index }) => {
    if (token.startsWith("<#")) return true;
    if (token.startsWith("#")) return /\S/.test(source.charAt(index - 1));
    if (source[index + token.length] === ">" && !/^[\d*]$/.test(token)) return true;
    // The word holds a comment, a here-string, `--%` or an escape, starts like an assignment or ends like a member.
    return /#|@'|--%|`|^=[^$'\d]|^[$'].*\.$/.test(withoutStrings(bare));
  });
}

/**
 * The same text with each bare word that the grammar rejects, such as `$HOME\x`, `--a=b` or `--`, spelled in letters.
 * All keeps its place, so the words are then read from the original.
 */
export function readable(source: string): string {
  return source.replace(TOKEN, (token, bare: string | undefined, at: number) => {
    const isKey = /^\w+=/.test(token) && /[{;\n][ \t]*$/.test(source.slice(Math.max(0, at - 40), at));
    if (isKey) return token;
    const unquoted = withoutStrings(bare);
    const isCode = /^[[,]|^\$[\w:]+[-+]?=|[$@]$|^\/=?$/.test(unquoted) && unquoted !== "/";
    return !isCode && /^--|^-\w+[:=]|[\\/`~]|^\w.*['=]|^\w+,$|^@\w+$|^\.\.$/.test(unquoted)
      ? "x".repeat(token.length)
      : token;
  });
}

/** The arguments that a word becomes: a list gives several, and so does `-Path:value`. */
export function powershellFields(reader: Reader, context: Context, word: string): string[] {
  const [, verbatim] = /^@'\n(.*)\n'@$/s.exec(word) ?? [];
  if (verbatim !== undefined) return [verbatim];
  const [, document] = /^@"\n(.*)\n"@$/s.exec(word) ?? [];
  if (/^@\w+$/.test(word)) return (lookUp(word.slice(1), context) ?? UNKNOWN).split("\n");
  const source = document ?? word;
  const fields: string[] = [];
  let text = "";
  let quoted = document !== undefined;
  for (let at = 0; at < source.length;) {
    const string = quoted ? null : matchAt(/'((?:''|[^'])*)'?/y, source, at);
    const variable = matchAt(/\$(?:\{([^}]*)\}|(\w+(?::\w+)?))/y, source, at);
    const character = source.charAt(at);
    let next = at + (string ?? variable ?? [character])[0].length;
    let part = character;
    if (string) part = string[1]?.replaceAll("''", "'") ?? "";
    else if (variable) {
      const name = variable[1] ?? variable[2] ?? "";
      const [member = ""] = (quoted ? null : matchAt(/(?:\.\w+|\[[^\]]*\])+/y, source, next)) ?? [];
      const value = /^(\.(fullname|path))?$/i.test(member) ? lookUp(name, context) : undefined;
      if (member.includes("(")) reader.read(member.slice(member.indexOf("("), -1), context);
      part = CONSTANTS.test(name) ? `$${name.toLowerCase()}` : value ?? UNKNOWN;
      next += member.length;
    } else if (source.startsWith("$(", at) || (!quoted && /^@?[({]/.test(source.slice(at, at + 2)))) {
      const open = /[({]/.test(character) ? at : at + 1;
      next = closing(source, open);
      part = reader.read(source.slice(open + 1, next - 1), context).output.text.trimEnd();
    } else if (character === "`") {
      const escaped = source.charAt(next++);
      part = (at > 0 && quoted ? ESCAPES[escaped] : undefined) ?? escaped.trim();
    } else if (character === '"' && document === undefined) [quoted, part] = [!quoted, ""];
    else if (!quoted && (character === "," || (character === ":" && /^-\w+$/.test(text)))) {
      fields.push(text);
      [text, part] = ["", ""];
    }
    reader.trace.spend(part.length);
    text += part;
    at = next;
  }
  const home = lookUp("HOME", context) ?? UNKNOWN;
  return [...fields, text].flatMap((field) => /^\$\w+$/.test(word) ? field.split("\n") : [field])
    .map((field) => field.trim().replace(/^~(?=[\\/]|$)/, () => home)).filter((field) => field !== "");
}
