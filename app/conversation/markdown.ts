import markdownIt from "markdown-it";
import { fileMentions } from "../state/file_mention.ts";

// A backslash is kept as it is written, because it is far more often part of a Windows path than an escape.
// A link definition and a heading's underline would each make a line of a pasted log vanish.
const markdown = markdownIt({ html: false, breaks: true, linkify: true, maxNesting: 20 })
  .disable(["image", "escape", "reference", "lheading"]);
markdown.validateLink = (url) => /^(https?|mailto):/i.test(url);
// Without a scheme, "main.rs" and "README.md" would be taken for hosts.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** Text as HTML in which each `path:line` is a button. */
function withFileButtons(text: string): string {
  const { escapeHtml } = markdown.utils;
  let [html, done] = ["", 0];
  for (const { path, line, start, end } of fileMentions(text)) {
    html += `${escapeHtml(text.slice(done, start))}<button type="button" data-path="${escapeHtml(path)}" ` +
      `data-line="${line}">${escapeHtml(text.slice(start, end))}</button>`;
    done = end;
  }
  return html + escapeHtml(text.slice(done));
}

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
