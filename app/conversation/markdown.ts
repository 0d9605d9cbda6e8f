import markdownIt from "markdown-it";
import { type FileMention, fileMentions } from "../state/file_mention.ts";

const WEB = /^(https?|mailto):/i;

/** The line of a file that a link leads to, as in `src/a.ts:60` and `src/a.ts#L60-L62`. */
function fileOf(url: string): FileMention | undefined {
  const target = markdown.normalizeLinkText(url).replace(/#L(\d+)[-LC\d]*$/, ":$1");
  return WEB.test(url) ? undefined : fileMentions(target).find(({ start, end }) => end - start === target.length);
}

// A backslash is kept as it is written, because it is far more often part of a Windows path than an escape.
// A link definition and a heading's underline would each make a line of a pasted log vanish.
const markdown = markdownIt({ html: false, breaks: true, linkify: true, maxNesting: 20 })
  .disable(["image", "escape", "reference", "lheading"]);
markdown.validateLink = (url) => WEB.test(url) || fileOf(url) !== undefined;
// Without a scheme, "main.rs" and "README.md" would be taken for hosts.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

const { escapeHtml } = markdown.utils;

function buttonFor({ path, line }: FileMention): string {
  return `<button type="button" data-path="${escapeHtml(path)}" data-line="${line}">`;
}

/** Text as HTML in which each `path:line` is a button. */
function withFileButtons(text: string): string {
  let [html, done] = ["", 0];
  for (const mention of fileMentions(text)) {
    const { start, end } = mention;
    html += `${escapeHtml(text.slice(done, start))}${buttonFor(mention)}${escapeHtml(text.slice(start, end))}</button>`;
    done = end;
  }
  return html + escapeHtml(text.slice(done));
}

// A link to a file becomes one button, with its label as plain text.
markdown.core.ruler.push("file_links", ({ tokens }) => {
  let file: FileMention | undefined;
  for (const token of tokens.flatMap(({ children }) => children ?? [])) {
    if (token.type === "link_open") file = fileOf(String(token.attrGet("href")));
    if (!file) continue;
    const ends = token.type === "link_close";
    token.content = token.type === "link_open" ? buttonFor(file) : ends ? "</button>" : escapeHtml(token.content);
    token.type = "html_inline";
    if (ends) file = undefined;
  }
});

// Two underscores are far more often part of a name, as in __init__.py, than a way to write bold.
markdown.renderer.rules.strong_open = (tokens, index) => tokens[index]?.markup === "__" ? "__" : "<strong>";
markdown.renderer.rules.strong_close = (tokens, index) => tokens[index]?.markup === "__" ? "__" : "</strong>";
markdown.renderer.rules.text = (tokens, index) => withFileButtons(tokens[index]?.content ?? "");
markdown.renderer.rules.code_inline = (tokens, index) =>
  `<code>${withFileButtons(tokens[index]?.content ?? "")}</code>`;

/** Markdown as HTML that is safe to insert: raw HTML stays text, and nothing in it loads or runs anything. */
export function renderMarkdown(text: string): string {
  return markdown.render(text);
}
