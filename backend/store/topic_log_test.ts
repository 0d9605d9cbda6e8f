import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { LogFolder } from "./log_folder.ts";
import { testFolder } from "./test_folder.ts";

const post = (seq, text = `post ${seq}`) => ({
  type: "post",
  id: `id-${String(seq).padStart(6, "0")}`,
  seq,
  at: "2027-01-01T00:00:00.000Z",
  role: "cli",
  from: "ci",
  to: [],
  text,
  wakes: ["a"],
});
const line = (record) => `${JSON.stringify({ v: 1, ...record })}\n`;
const seqs = (posts) => [...posts].filter(({ type }) => type === "post").map(({ seq }) => seq);

function setUp(content) {
  const folder = testFolder();
  const logs = new LogFolder(folder.path);
  const file = logs.logPath("main", "t");
  if (content !== undefined) {
    logs.addRoom("main");
    Deno.writeTextFileSync(file, content);
  }
  return { ...folder, file, index: logs.indexPath("main", "t"), open: () => logs.open("main", "t") };
}

Deno.test("a topic leaves nothing on disk before its first post, and then keeps what came before it", async () => {
  using topic = setUp();
  const log = topic.open();
  await log.append({ type: "session", account: "a", session: "s" });
  ok(!existsSync(topic.file));
  await log.append(post(1));
  await log.close();
  equal(topic.open().state.sessions.get("a"), "s");
});

Deno.test("a log that ends in half a record loses only that, reports it, and takes a new post", async () => {
  using topic = setUp(line(post(1)) + line(post(2)).slice(0, 40));
  const log = topic.open();
  await log.append(post(2, "new"));
  await log.close();
  const again = topic.open();
  deepEqual([...again.backward()].map(({ text }) => text), ["new", "post 1"]);
  deepEqual(again.damage, { file: topic.file, lines: 1, first: 2 });
});

Deno.test("foreign and repeated lines cost only themselves; a byte-order mark, CRLF and blank lines cost nothing", () => {
  const lines = [
    `\ufeff${line(post(1))}`,
    "\n",
    "null\n",
    line(post(2)),
    line(post(1)),
    "\0\0\0\n",
    line(post(3)).trim(),
  ];
  using topic = setUp(lines.join("").replaceAll("\n", "\r\n"));
  const log = topic.open();
  deepEqual([seqs(log.forward(0)), seqs(log.backward())], [[1, 2, 3], [3, 2, 1]]);
  deepEqual([log.damage.lines, log.damage.first], [3, 3]);
});

Deno.test("a foreign line with a `v` of its own does not pass for a newer version", () => {
  using topic = setUp(line(post(1)) + '{"v":2,"type":3}\n' + line(post(2)));
  const log = topic.open();
  deepEqual([seqs(log.forward(0)), log.damage.lines], [[1, 2], 1]);
});

Deno.test("a log from a newer version is refused and left as it is", () => {
  const content = line(post(1)) + line({ ...post(2), v: 2 });
  using topic = setUp(content);
  throws(topic.open, /newer Pullcept/);
  equal(Deno.readTextFileSync(topic.file), content);
});

Deno.test("an index spares reading the log, and one that is lost, damaged or outdated loses nothing", async () => {
  using topic = setUp();
  const log = topic.open();
  await log.append(...Array.from({ length: 500 }, (_, index) => post(index + 1)));
  await log.close();
  const saved = Deno.readTextFileSync(topic.index);

  Deno.writeTextFileSync(topic.index, saved.replace('"title":"post 1"', '"title":"from the index"'));
  deepEqual(topic.open().state, { ...log.state, title: "from the index" });
  for (const damaged of [saved.slice(0, 100), "{}", saved.replace('"v":1', '"v":2')]) {
    Deno.writeTextFileSync(topic.index, damaged);
    deepEqual(topic.open().state, log.state);
  }
  Deno.writeTextFileSync(topic.file, line(post(1)));
  equal(topic.open().state.posts, 1);
});

Deno.test("any post of a log is found by its number and by its id, whatever the lengths of the lines", async () => {
  const lengths = fc.array(fc.oneof(fc.nat(50), fc.nat(30_000)), { minLength: 1, maxLength: 40 });
  await fc.assert(
    fc.property(lengths, fc.nat(41), (lengths, at) => {
      const posts = lengths.map((length, index) => post(index + 1, "日".repeat(length)));
      using topic = setUp(posts.map((each) => line(each) + line({ type: "title", title: each.text })).join(""));
      const log = topic.open();
      deepEqual(seqs(log.backward(at)), seqs(posts).filter((seq) => seq < at).reverse());
      deepEqual(seqs(log.forward(at)), seqs(posts).filter((seq) => seq > at));
      deepEqual(log.post(at), posts[at - 1]);
      deepEqual(log.postWithId(post(at).id), posts[at - 1]);
    }),
    { seed: 1, numRuns: 60 },
  );
});
