import assert from "node:assert/strict";
import * as fc from "fast-check";
import { renderMarkdown } from "./markdown.ts";

Deno.test("a Windows path keeps its backslashes, and a file name is no link", () => {
  assert.equal(renderMarkdown("C:\\src\\.claude\\_x and main.rs"), "<p>C:\\src\\.claude\\_x and main.rs</p>\n");
});

Deno.test("a name between double underscores keeps them", () => {
  assert.equal(renderMarkdown("**see** __init__.py"), "<p><strong>see</strong> __init__.py</p>\n");
});

Deno.test("a link to a line of a file is one button, and its label stays text", () => {
  const button = (label: string) =>
    `<p><button type="button" data-path="src/資料.ts" data-line="60">${label}</button> x</p>\n`;
  assert.equal(renderMarkdown("[`a.ts:60`](src/資料.ts:60) x"), button("a.ts:60"));
  assert.equal(renderMarkdown("[<b>](src/資料.ts#L60-L62) x"), button("&lt;b&gt;"));
});

Deno.test("a line of a log that looks like a link definition stays", () => {
  assert.match(renderMarkdown("[error]: https://example.com/build"), /\[error\]:/);
});

Deno.test("no text makes an element that loads or runs anything", () => {
  const pieces = [
    ..."<>\"'`[]()!*\n |-",
    "<script>",
    "<img src=x onerror=a()>",
    "![a](http://example.com/a.png)",
    "[a](javascript:a())",
    "[a](data:text/html,x)",
    "[a](/path)",
    "<file:///etc/hosts>",
    "https://example.com/",
    "```",
  ];
  const allowed =
    /^<\/?(p|br|hr|em|strong|ul|ol|li|pre|blockquote|table|thead|tbody|tr|th|td|a|code)( class="[^"<>]*"| href="https?:[^"<>]*"( title="[^"<>]*")?)?>$/;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), (parts) => {
      for (const [tag] of renderMarkdown(parts.join("")).matchAll(/<[^>]*>/g)) assert.match(tag, allowed);
    }),
    { seed: 1, numRuns: 500 },
  );
});
