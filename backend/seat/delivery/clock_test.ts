import assert from "node:assert/strict";
import { SystemClock } from "./clock.ts";

Deno.test("a wait, however short, never ends early, and one that is cancelled never ends", async () => {
  const clock = new SystemClock();
  const ended = [];
  const wait = (milliseconds) => {
    const start = clock.now();
    return new Promise((resolve) => clock.after(milliseconds, () => resolve(clock.now() - start >= milliseconds)));
  };
  for (const milliseconds of [0.5, 5]) clock.after(milliseconds, () => ended.push(milliseconds))();
  assert.deepEqual(await Promise.all([0, 0.3, 1, 1.9].map(wait)), [true, true, true, true]);
  await wait(10);
  assert.deepEqual(ended, []);
});
