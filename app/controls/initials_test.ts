import { deepEqual } from "node:assert/strict";
import { initials } from "./initials.ts";

Deno.test("names that begin alike have different initials, and no character is cut in two", () => {
  const names = ["Claude", "codex", "Claude Code", "agent 2", "Q", "設計者", "👩‍💻 dev", "e\u0301mile"];
  deepEqual(names.map(initials), ["CL", "CO", "CC", "A2", "Q", "設", "👩‍💻", "ÉM"]);
});
