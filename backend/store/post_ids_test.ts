import { equal } from "node:assert/strict";
import { KEPT_IDS, PostIds } from "./post_ids.ts";

Deno.test("new and recent ids are judged without reading the log, and old ones by reading it once", () => {
  const posts = Array.from({ length: 5 * KEPT_IDS }, (_, seq) => ({ id: String(seq).padStart(9, "0"), seq }));
  let reads = 0;
  const ids = new PostIds("", () => (reads++, posts));
  for (const post of posts) {
    equal(ids.seqOf(post.id), undefined);
    ids.add(post);
  }
  equal(ids.seqOf(posts.at(-KEPT_IDS).id), 4 * KEPT_IDS);
  equal(reads, 0);
  for (const seq of [0, KEPT_IDS, 1]) equal(ids.seqOf(posts[seq].id), seq);
  equal(reads, 1);
});
