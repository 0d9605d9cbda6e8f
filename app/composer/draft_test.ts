import { deepEqual, equal, notEqual } from "node:assert/strict";
import * as fc from "fast-check";
import { afterEdit, draftOfFailed, isBlank, joined, NOTHING, postsOf } from "./draft.ts";

const post = (id, text, attachments = []) => ({ id, text, attachments });

Deno.test("failed posts that came back as one draft go out again as they were, each under its id", async () => {
  const content = fc.record({
    text: fc.string({ unit: fc.constantFrom(..."a \n"), maxLength: 4 }),
    file: fc.boolean(),
  });
  const property = fc.property(fc.array(content, { maxLength: 5 }), (contents) => {
    const posts = contents.map(({ text, file }, n) => post(`p${n}`, text, file ? [{ id: `f${n}`, name: "f" }] : []))
      .filter((each) => !isBlank(each));
    deepEqual(postsOf(posts.map(draftOfFailed).reduce(joined, NOTHING)), posts);
  });
  await fc.assert(property, { seed: 9 });
});

Deno.test("a line written under a failed post is a post of its own", () => {
  const posts = postsOf(afterEdit({ ...draftOfFailed(post("p", "first")), text: "first\nmore" }));
  deepEqual(posts.map(({ text }) => text), ["first", "more"]);
  equal(posts[0].id, "p");
});

Deno.test("a failed post that was changed, deleted and typed again, or lost its file, is a new post", () => {
  const failed = draftOfFailed(post("p", "yes", [{ id: "f", name: "f" }]));
  const retyped = afterEdit({ ...afterEdit({ ...failed, text: "" }), text: "yes" });
  for (const draft of [afterEdit({ ...failed, text: "yes!" }), retyped, afterEdit({ ...failed, attachments: [] })]) {
    const posts = postsOf(draft);
    deepEqual(posts.map(({ text }) => text), [draft.text]);
    notEqual(posts[0].id, "p");
  }
});
