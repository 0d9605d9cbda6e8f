import type { Post } from "../protocol/post.ts";
import { inertMarkdown } from "./inert_markdown.ts";
import { plainText } from "./text.ts";

export type ExportFormat = "md" | "jsonl";

/** Each value as one line of JSON. The control characters that JSON allows as they are get escaped too. */
export function jsonLines(values: readonly unknown[]): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return values.map((value) => `${JSON.stringify(value)}\n`).join("").replace(/[\x7f-\x9f\u2028\u2029]/g, escape);
}

/** Who spoke, to whom and when, in local time. */
export function postHeading(post: Pick<Post, "at" | "from" | "role" | "to" | "done" | "conclusion">): string {
  const { at, from, role, to, done, conclusion } = post;
  const time = new Date(at);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19).replace("T", " ");
  const marks = [role, ...done ? ["done"] : [], ...conclusion ? [`conclusion: ${conclusion}`] : []];
  return `${local ?? at} ${from} (${marks.join(", ")})${to.length > 0 ? ` → ${to.join(", ")}` : ""}`;
}

/** One line of text that Markdown shows as it is. */
function escapeLine(text: string): string {
  return plainText(text).replaceAll("\n", " ").replace(/[\\`*_#&|~]/g, "\\$&")
    // A backslash would not do for these: after a bare address, a renderer can take it for part of the address.
    .replaceAll("<", "&lt;").replaceAll("[", "&#91;");
}

/** A post is a quotation, so that a heading in it cannot pass for another post's. */
function asMarkdown(post: Post): string {
  const safe = inertMarkdown(plainText(post.text).trimEnd());
  const files = post.attachments.map(({ name }) => `Attached: ${escapeLine(name)}\n\n`);
  return `### ${escapeLine(postHeading(post))}\n\n${safe.replace(/^/gm, "> ")}\n\n${files.join("")}`;
}

export interface ExportedTopic {
  title: string;
  pages: AsyncIterable<Post[]>;
}

/** A room's topics as the pieces of one file. `pullcept import` reads the JSON Lines back. */
export async function* exportText(
  format: ExportFormat,
  room: string,
  topics: Iterable<ExportedTopic>,
): AsyncGenerator<string> {
  if (format === "md") yield `# ${room}\n\n`;
  for (const { title, pages } of topics) {
    if (format === "md") yield `## ${escapeLine(title)}\n\n`;
    for await (const page of pages) {
      yield format === "md" ? page.map(asMarkdown).join("") : jsonLines(page.map((post) => ({ v: 1, ...post, title })));
    }
  }
}
