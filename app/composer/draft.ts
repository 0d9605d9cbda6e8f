import { newId } from "../../core/id.ts";

interface Content {
  text: string;
  /** Files that have been uploaded for it. */
  attachments: { id: string; name: string }[];
}

export interface Outgoing extends Content {
  id: string;
}

export interface Draft extends Content {
  /** The failed posts that it begins with. Any of them may be stored all the same, so each keeps its id. */
  failed?: Outgoing[];
}

export const NOTHING: Draft = { text: "", attachments: [] };

export function isBlank({ text, attachments }: Content): boolean {
  return text.trim() === "" && attachments.length === 0;
}

export function joined(first: Draft, second: Draft): Draft {
  if (isBlank(first) || isBlank(second)) return isBlank(first) ? second : first;
  return {
    text: `${first.text}\n${second.text}`,
    attachments: [...first.attachments, ...second.attachments],
    failed: [...first.failed ?? [], ...second.failed ?? []],
  };
}

export function draftOfFailed(post: Outgoing): Draft {
  return { text: post.text, attachments: post.attachments, failed: [post] };
}

/** The failed posts that still stand unchanged at the start of a draft, and what follows them. */
function split({ text, attachments, failed = [] }: Draft): { unchanged: Outgoing[]; rest: Content } {
  const unchanged = [];
  for (const post of failed) {
    const others = attachments.filter((file) => !post.attachments.some(({ id }) => id === file.id));
    const hasFiles = attachments.length - others.length === post.attachments.length;
    if (!hasFiles || !`${text}\n`.startsWith(`${post.text}\n`)) continue;
    unchanged.push(post);
    [text, attachments] = [text.slice(post.text.length + 1), others];
  }
  return { unchanged, rest: { text, attachments } };
}

/** A failed post that was changed or deleted is forgotten, so that the same words later are a new post. */
export function afterEdit(draft: Draft): Draft {
  return { ...draft, failed: split(draft).unchanged };
}

/** The posts that a draft is sent as, in order. */
export function postsOf(draft: Draft): Outgoing[] {
  const { unchanged, rest } = split(draft);
  return isBlank(rest) ? unchanged : [...unchanged, { ...rest, id: newId() }];
}
