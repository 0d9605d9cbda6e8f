import { deepEqual, equal } from "node:assert/strict";
import { openSocket } from "../../core/protocol/address.ts";
import { needsNudge, NUDGE } from "../../core/protocol/nudge.ts";
import { App } from "../support/app.ts";
import { until } from "../support/until.ts";

Deno.test("a frame is nudged by its length in bytes", () => {
  const frames = ["a".repeat(1024), "a".repeat(1025), "日".repeat(341), "日".repeat(342)];
  deepEqual(frames.map(needsNudge), [false, true, false, true]);
});

Deno.test("a nudge is answered again and again until the call comes, and the call is answered", async () => {
  await using app = await App.start();
  const socket = openSocket(app.address, "/calls");
  const frames = [];
  socket.onmessage = ({ data }) => frames.push(data);
  await new Promise((resolve) => socket.onopen = resolve);
  socket.send(NUDGE);
  await until("it has been answered three times", () => frames.length >= 3);
  socket.send(JSON.stringify({ id: 1, name: "seat.list", input: {} }));
  equal(await until("the call is answered", () => frames.find((frame) => frame !== NUDGE)), '{"id":1,"output":[]}');
  socket.close();
});
