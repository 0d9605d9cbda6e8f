import { deepEqual, equal, ok } from "node:assert/strict";
import { MemoryLogs } from "../../tests/support/memory_logs.ts";
import { readInbox, unseenPosts } from "./inbox.ts";
import { OpenTopic } from "./open_topic.ts";

/** A topic of 1,000 posts, which counts the posts that are read from its log. */
function counted(wakes) {
  const log = new MemoryLogs(() => {}).open("main", "t");
  for (let seq = 1; seq <= 1000; seq++) {
    log.append({
      type: "post",
      id: `p${seq}`,
      seq,
      at: "",
      role: "cli",
      from: "ci",
      to: [],
      text: "x",
      wakes: wakes(seq),
    });
  }
  const tally = { read: 0 };
  const count = (post) => (tally.read++, post);
  const counting = {
    ...log,
    post: (seq) => count(log.post(seq)),
    backward: (before) => Iterator.from(log.backward(before)).map(count),
  };
  return { tally, topic: new OpenTopic("main", "t", counting, { accounts: { byId: (id) => ({ id }) } }) };
}

Deno.test("the first part of a long inbox is made without reading the rest of it", () => {
  const { topic, tally } = counted((seq) => seq === 3 || seq === 500 ? [] : ["a"]);
  const { waking, upTo } = readInbox(topic, "a", { maxBytes: 1100 });
  deepEqual([waking.map(({ seq }) => seq), upTo], [[1, 2, 4, 5, 6], 6]);
  ok(tally.read < 20, `${tally.read} posts were read`);
});

Deno.test("the floor does not read again what it has found clear", () => {
  const { topic, tally } = counted((seq) => seq === 7 ? ["a"] : []);
  deepEqual([...unseenPosts(topic, "a", 998)].map(({ seq }) => seq), [7, 1000, 999]);
  equal(tally.read, 4);
});
