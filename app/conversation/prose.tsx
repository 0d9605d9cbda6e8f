import { insert, type JSX } from "@solidjs/web";
import { createMemo, createSignal, onSettled, Show, useContext } from "solid-js";
import { plainText } from "../../core/rules/text.ts";
import { Button } from "../controls/button.tsx";
import { AppContext } from "../state/app.ts";
import { numeral, t } from "../strings/wording.ts";
import { CopyButton } from "./copy_button.tsx";
import { renderMarkdown } from "./markdown.ts";
import "./prose.css";

function CodeBlock(props: { code: string; language: string | undefined }): JSX.Element {
  const [coloured, setColoured] = createSignal<Node[]>();
  onSettled(() => {
    const { code, language } = props;
    if (!language) return;
    // Code that cannot be coloured is still there to read.
    import("../syntax/highlight.ts").then(({ highlight }) => highlight(code, language))
      .then((nodes) => nodes && setColoured([...nodes.childNodes]), () => {});
  });
  return (
    <>
      <pre tabindex="0"><code>{coloured() ?? props.code}</code></pre>
      <CopyButton label={t("post.copyCode")} text={props.code} />
    </>
  );
}

function rendered(text: string): HTMLElement {
  const prose = Object.assign(document.createElement("div"), { className: "prose", innerHTML: renderMarkdown(text) });
  for (const code of prose.querySelectorAll("pre > code")) {
    const block = Object.assign(document.createElement("div"), { className: "code-block" });
    const language = /^language-(.+)/.exec(code.className)?.[1]?.toLowerCase();
    code.parentElement?.replaceWith(block);
    insert(block, <CodeBlock code={code.textContent.replace(/\n$/, "")} language={language} />);
  }
  // The window has no status bar to show where a link leads.
  for (const link of prose.querySelectorAll("a")) link.title = link.href;
  for (const table of prose.querySelectorAll("table")) table.tabIndex = 0;
  return prose;
}

/** A longer text is a log or a dump, and parsing and wrapping it could stall the page for many seconds. */
export const LONGEST_MARKDOWN = 32_000;
const EXCERPT = 4000;

function Verbatim(props: { text: string }): JSX.Element {
  const [whole, setWhole] = createSignal(false);
  return (
    <div class="prose">
      <pre class="verbatim" tabindex="0">{whole() ? props.text : `${props.text.slice(0, EXCERPT)}…`}</pre>
      <Show when={!whole()}>
        <Button
          look="link"
          label={t("post.whole", { characters: numeral(props.text.length) })}
          onClick={() => setWhole(true)}
        />
      </Show>
    </div>
  );
}

/** What somebody wrote, as Markdown. `folder` is where they work. */
export function Prose(props: { text: string; folder?: string }): JSX.Element {
  const { bench, host } = useContext(AppContext);
  const written = createMemo(() => props.text);
  const text = createMemo(() => plainText(written()));

  function followLink(event: MouseEvent): void {
    const link = event.target instanceof Element && event.target.closest("a");
    const file = event.target instanceof HTMLElement ? event.target.dataset : {};
    if (!link && file.path && event.button === 0) bench.openMention(file.path, Number(file.line), props.folder);
    if (!link) return;
    event.preventDefault();
    if (event.button < 2) host.openExternal(link.href);
  }

  return (
    <div onClick={followLink} onAuxClick={followLink}>
      <Show when={text().length <= LONGEST_MARKDOWN} fallback={<Verbatim text={text()} />}>
        {rendered(text())}
      </Show>
    </div>
  );
}
