import { deepEqual } from "node:assert/strict";
import * as fc from "fast-check";
import { THEMES } from "../../core/themes.ts";
import { Screen } from "./screen.ts";

Deno.test("a program is told the colours of the theme that holds when it asks", () => {
  const answers: string[] = [];
  let theme = THEMES.graphite;
  const screen = new Screen({
    cols: 9,
    rows: 2,
    scrollback: 0,
    theme: () => theme,
    answer: (text) => answers.push(text),
  });
  screen.write(new TextEncoder().encode("\x1b]11;?\x07"));
  theme = { ...THEMES.paper, background: "#f8f2e4", ansi: ["#000000", "#a10203"] };
  screen.write(new TextEncoder().encode("\x1b]11;?\x07\x1b]4;1;?\x07"));
  deepEqual(answers, [
    "\x1b]11;rgb:1010/1111/1414\x1b\\",
    "\x1b]11;rgb:f8f8/f2f2/e4e4\x1b\\",
    "\x1b]4;1;rgb:a1a1/0202/0303\x1b\\",
  ]);
});

Deno.test("each colour of the palette that a list asks for is answered once, and none that it sets", async () => {
  const pair = fc.tuple(fc.nat(300), fc.constantFrom("?", "#102030", "rgb:1/2/3"));
  const property = fc.property(fc.array(pair), (pairs) => {
    const answers: string[] = [];
    const screen = new Screen({ cols: 9, rows: 2, scrollback: 0, answer: (text) => answers.push(text) });
    screen.write(new TextEncoder().encode(`\x1b]4;${pairs.flat().join(";")}\x07`));
    deepEqual(
      answers.map((answer) =>
        Number(/^\x1b]4;(\d+);rgb:[0-9a-f]{4}\/[0-9a-f]{4}\/[0-9a-f]{4}\x1b\\$/.exec(answer)?.[1])
      ),
      pairs.filter(([index, value]) => index < 256 && value === "?").map(([index]) => index),
    );
  });
  await fc.assert(property, { seed: 2 });
});
