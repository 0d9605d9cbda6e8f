import { equal } from "node:assert/strict";
import * as fc from "fast-check";
import { documentHtml, linkedPath } from "./document_html.ts";

Deno.test("an image beside a document is found, whatever it and its folder are called", async () => {
  const name = fc.string({ unit: fc.constantFrom(..."a 日é+(),@~"), minLength: 1 }).map((text) => `a${text}a`);
  await fc.assert(
    fc.property(name, fc.constantFrom("docs", "50% #1?"), (image, folder) => {
      const [, source = ""] = /data-source="(.*?)"/.exec(documentHtml(`![](<./${image}>)`)) ?? [];
      equal(linkedPath(source, `${folder}/a.md`), `${folder}/${image}`);
    }),
    { seed: 6 },
  );
});

Deno.test("a link cannot lead above the project, and one to elsewhere is no path", () => {
  equal(linkedPath("../../../a.md#top", "docs/b.md"), "a.md");
  for (const link of ["https://a.test/a.md", "//a.test/a.md", "file:///a.md"]) {
    equal(linkedPath(link, "b.md"), undefined);
  }
});
