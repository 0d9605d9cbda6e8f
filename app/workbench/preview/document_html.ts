import markdownIt from "markdown-it";

const markdown = markdownIt({ html: false, linkify: true });
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// An image gets its source only once it has been read from the project, so a document can load nothing by itself.
markdown.renderer.rules.image = (tokens, index) => {
  const { escapeHtml } = markdown.utils;
  const token = tokens[index];
  return `<img data-source="${escapeHtml(String(token?.attrGet("src")))}" alt="${escapeHtml(token?.content ?? "")}">`;
};

/** A Markdown file as HTML that is safe to insert. Its links must be followed by the caller, never by the page. */
export function documentHtml(text: string): string {
  return markdown.render(text);
}

/** The path in the project that a link of the document at `from` means, or undefined if it leads elsewhere. */
export function linkedPath(link: string, from: string): string | undefined {
  const base = `project://root/${from.split("/").map(encodeURIComponent).join("/")}`;
  try {
    const url = new URL(link, base);
    return url.protocol === "project:" && url.host === "root" ? decodeURIComponent(url.pathname.slice(1)) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a link such as `#2-set-up` means this heading. Sites differ in what they make of all but its letters. */
export function namesHeading(link: string, heading: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return letters(markdown.normalizeLinkText(link)) === letters(heading);
}
