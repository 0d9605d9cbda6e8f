import type { Node } from "web-tree-sitter";

function hasGap({ children }: Node, text: string, gap: RegExp): boolean {
  return children.some((child, at) => at > 0 && gap.test(text.slice(children[at - 1]?.endIndex, child.startIndex)));
}

/** Next to a backslash, the grammar can pass over the end of a line or an escaped space. */
function skipsSomething(node: Node, text: string): boolean {
  return hasGap(node, text, /(?<!\\)\n|\\[ \t]/) || /^\\[ \t]/.test(text.slice(node.endIndex, node.endIndex + 2));
}

/** By a node's type, how to tell that the grammar has read it otherwise than bash does. */
const SIGNS: Readonly<Record<string, (node: Node, text: string) => boolean>> = {
  word: ({ startIndex }, text) => text[startIndex] === "\n",
  // A `#` inside a word.
  comment: ({ startIndex }, text) => /\\\s$|[^ \t\n;&|(]$/.test(text.slice(Math.max(0, startIndex - 2), startIndex)),
  // A `$` by itself takes the next line's first word for its name.
  simple_expansion: (node) => /\s/.test(node.text.trimStart()),
  // In `a=1 2>&1 rm x` the command becomes part of the redirection.
  variable_assignment: (node, text) =>
    hasGap(node, text, /\s/) ||
    (node.parent?.type !== "command" && /^[ \t]*(\d*[<>]|&>)/.test(text.slice(node.endIndex, node.endIndex + 200))),
  // In `[ a > b ]` the `>` is a redirection.
  test_command: (node) => node.firstChild?.type === "[" && /[<>]/.test(node.text),
  command: skipsSomething,
  redirected_statement: skipsSomething,
  file_redirect: skipsSomething,
  herestring_redirect: skipsSomething,
  heredoc_start: (node) => /[$`<>;&|()]/.test(node.text),
};

export function isMisread(root: Node, text: string): boolean {
  return root.descendantsOfType(Object.keys(SIGNS)).some((node) => SIGNS[node.type]?.(node, text));
}
