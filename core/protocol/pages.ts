import type { Invoke } from "./client.ts";
import type { Post } from "./post.ts";
import type { TopicRef } from "./room.ts";

const PAGE = 2000;

/** A topic's posts after a `seq`, in order, a page at a time. */
export async function* pagesAfter(call: Invoke, at: TopicRef, after: number): AsyncGenerator<Post[]> {
  for (let more = true; more;) {
    const page = await call("post.page", { ...at, after, limit: PAGE });
    yield page.posts;
    [after, more] = [page.posts.at(-1)?.seq ?? after, page.more];
  }
}

/** A topic's last posts, in order. */
export async function lastPosts(call: Invoke, at: TopicRef, count: number): Promise<Post[]> {
  let posts: Post[] = [];
  for (let more = true; more && posts.length < count;) {
    const page = await call("post.page", { ...at, before: posts[0]?.seq, limit: Math.min(PAGE, count - posts.length) });
    [posts, more] = [[...page.posts, ...posts], page.more];
  }
  return posts;
}
