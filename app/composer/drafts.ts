import { createContext, createEffect, createSignal, onSettled, untrack } from "solid-js";
import type { TopicRef } from "../../core/protocol/room.ts";
import type { App } from "../state/app.ts";
import { createKept } from "../state/kept.ts";
import { afterEdit, type Draft, draftOfFailed, isBlank, joined, NOTHING, postsOf } from "./draft.ts";

const SAVE_MS = 300;

/** What the person has written in each topic and not yet posted. The backend keeps it from one launch to the next. */
export interface Drafts {
  of(topic: string): Draft;
  edit(at: TopicRef, change: (draft: Draft) => Draft): void;
  /** Empties the draft and posts it. If that fails, the draft comes back and the failure is thrown. */
  send(at: TopicRef): Promise<void>;
}

export const DraftsContext = createContext<Drafts>();

/** A draft that the backend could not be given. `whole` says that it includes what the backend has stored. */
interface Held {
  topic: string;
  draft: Draft;
  whole: boolean;
}

export function createDrafts({ call, link, place }: App): Drafts {
  const [kept, keep] = createKept<{ held: Held[] }>(sessionStorage, "drafts", { held: [] });
  const { held } = untrack(kept);
  const drafts = new Map(held.map(({ topic, draft }) => [topic, draft]));
  const [changed, announce] = createSignal(undefined, { equals: false });
  const unsaved = new Set(drafts.keys());
  const loaded = new Set(held.filter(({ whole }) => whole).map(({ topic }) => topic));
  /** The sends since none was on its way, oldest first. One that fails gives its draft. */
  const underway: Promise<Pick<Held, "topic" | "draft"> | undefined>[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const draftOf = (topic: string): Draft => drafts.get(topic) ?? NOTHING;

  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    // Saving one that has not been read yet would overwrite what is stored.
    for (const topic of [...unsaved].filter((each) => loaded.has(each) && untrack(link.address))) {
      unsaved.delete(topic);
      const text = isBlank(draftOf(topic)) ? "" : JSON.stringify(draftOf(topic));
      call("draft.set", { key: `topic:${topic}`, text }).catch(() => unsaved.add(topic));
    }
    keep({ held: [...unsaved].map((topic) => ({ topic, draft: draftOf(topic), whole: loaded.has(topic) })) });
  }

  function put(topic: string, draft: Draft): void {
    drafts.set(topic, draft);
    announce();
    unsaved.add(topic);
    timer ??= setTimeout(save, SAVE_MS);
  }

  /** Only `save` writes under this key, so what is read has its type. */
  async function stored(topic: string): Promise<Draft> {
    const text = await call("draft.get", { key: `topic:${topic}` });
    return text ? JSON.parse(text) : NOTHING;
  }

  const isEmpty = (at: TopicRef): Promise<boolean> =>
    call("topic.get", at).then(({ posts }) => posts === 0, () => true);

  /** An empty topic does not outlive its launch, so the room's next empty topic takes over its draft. */
  async function inherit({ room, topic }: TopicRef): Promise<void> {
    const key = `empty:${room}`;
    const [empty, earlier] = await Promise.all([isEmpty({ room, topic }), call("draft.get", { key })]);
    if (!empty || earlier === topic) return;
    if (earlier && await isEmpty({ room, topic: earlier })) {
      await load(earlier);
      put(topic, joined(draftOf(earlier), draftOf(topic)));
      put(earlier, NOTHING);
      save();
    }
    await call("draft.set", { key, text: topic });
  }

  async function load(topic: string): Promise<void> {
    if (loaded.has(topic)) return;
    const draft = await stored(topic);
    if (loaded.has(topic)) return;
    loaded.add(topic);
    drafts.set(topic, joined(draft, draftOf(topic)));
    announce();
    save();
  }

  createEffect(() => link.address() && place.here(), (here) => {
    if (!here) return;
    save();
    // Without a connection this fails, and is done again with the next.
    Promise.all([here.topic, ...unsaved].map(load)).then(() => inherit(here)).catch(() => {});
  });
  onSettled(() => {
    const ended = new AbortController();
    for (const type of ["blur", "beforeunload", "pagehide"]) addEventListener(type, save, { signal: ended.signal });
    return () => ended.abort();
  });

  return {
    of(topic) {
      changed();
      return draftOf(topic);
    },
    edit: ({ topic }, change) => put(topic, afterEdit(change(draftOf(topic)))),
    async send({ room, topic }) {
      const posts = postsOf(draftOf(topic));
      if (posts.length === 0) return;
      put(topic, NOTHING);
      const sends = posts.map((post) => {
        const sent = call("post.send", { room, topic, ...post });
        underway.push(sent.then(() => undefined, () => ({ topic, draft: draftOfFailed(post) })));
        return sent;
      });
      const last = underway.at(-1);
      const outcomes = await Promise.all(underway);
      if (underway.at(-1) === last) {
        underway.length = 0;
        // Each goes before what is there, so the latest comes back first.
        for (const failed of outcomes.reverse()) {
          if (failed) put(failed.topic, joined(failed.draft, draftOf(failed.topic)));
        }
        save();
      }
      await Promise.all(sends);
    },
  };
}
