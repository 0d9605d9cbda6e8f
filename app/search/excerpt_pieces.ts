import type { Hit } from "../../core/protocol/calls/search.ts";

/** The groups are what goes: a fence, a web link's brackets and address, and bold's stars. Code must stay as it is. */
const MARKUP = /(```[\w+-]* ?)|(\[)[^[\]]+(\]\(https?:[^\s)]+\))|(?<![\w/*])(\*\*)[^\s*/,)][^*]*(\*\*)(?!\w)/dg;

/** An excerpt without its noisiest Markdown, cut so that every second piece is a found word. */
export function excerptPieces({ excerpt, ranges }: Pick<Hit, "excerpt" | "ranges">): string[] {
  const units = excerpt.split("");
  for (const { indices = [] } of excerpt.matchAll(MARKUP)) {
    const marks = indices.slice(1).filter((span) => span !== undefined);
    if (marks.some(([start, end]) => ranges.some(([from, to]) => from < end && start < to))) continue;
    for (const [start, end] of marks) units.fill("", start, end);
  }
  return [0, ...ranges.flat()].map((cut, index, cuts) => units.slice(cut, cuts[index + 1]).join(""));
}
