import assert from "node:assert/strict";
import * as fc from "fast-check";
import { StateReports } from "./signals.ts";

Deno.test("a task's state counts only while that task is blocked", () => {
  const reports = new StateReports();
  const payloads = ["state=idle", "state=working:id=a", "state=blocked:id=b", "state=done", "state=clear:id=b", "x"];
  assert.deepEqual(
    payloads.map((payload) => reports.take(payload)?.state),
    ["idle", undefined, "blocked", "blocked", "done", undefined],
  );
});

Deno.test("an error comes with its message", () => {
  assert.deepEqual(new StateReports().take("state=error:app=x:msg=5aOK44KM44GfIQ=="), {
    state: "error",
    message: "壊れた!",
  });
});

Deno.test("a report reads the same whatever the order of its fields, and whatever others it has", () => {
  const state = fc.constantFrom("idle", "done", "working", "blocked", "error");
  const other = fc.stringMatching(/^x[^:]{0,20}$/);
  const report = fc.tuple(state, fc.string({ unit: "grapheme", minLength: 1 }), fc.array(other))
    .chain(([state, message, others]) => {
      const fields = [`state=${state}`, `msg=${new TextEncoder().encode(message).toBase64()}`, ...others];
      const signal = state === "error" ? { state, message } : { state };
      return fc.tuple(fc.constant(signal), fc.shuffledSubarray(fields, { minLength: fields.length }));
    });
  fc.assert(
    fc.property(report, ([signal, fields]) => assert.deepEqual(new StateReports().take(fields.join(":")), signal)),
    { seed: 1 },
  );
});
