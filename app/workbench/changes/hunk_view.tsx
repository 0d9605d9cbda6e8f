import type { JSX } from "@solidjs/web";
import { MessageSquareQuote } from "lucide";
import { createMemo, For, useContext } from "solid-js";
import type { Hunk } from "../../../core/protocol/workspace.ts";
import { Button } from "../../controls/button.tsx";
import { AppContext } from "../../state/app.ts";
import { ProjectContext } from "../../state/project.ts";
import { quoteOf } from "../../state/quote.ts";
import { t } from "../../strings/wording.ts";
import { linesOf, rangeOf } from "./hunk_lines.ts";

/** `selection` is what is selected in the page, if anything. */
export function HunkView(props: { path: string; hunk: Hunk; selection: Range | undefined }): JSX.Element {
  const { bench } = useContext(AppContext);
  const { cite } = useContext(ProjectContext);
  const lines = createMemo(() => linesOf(props.hunk));
  const range = createMemo(() => rangeOf(lines()));
  let body: HTMLDivElement | undefined;

  const selected = createMemo(() => {
    const { selection } = props;
    if (!selection || !body || !selection.intersectsNode(body)) return [];
    const texts = body.querySelectorAll("code");
    // A triple click ends at the very start of the next line.
    const endsBefore = (text: Node): boolean =>
      selection.endOffset === 0 && !!text.parentNode?.contains(selection.endContainer);
    return lines().filter((_, index) =>
      texts[index] && selection.intersectsNode(texts[index]) && !endsBefore(texts[index])
    );
  });

  function send(): void {
    const chosen = selected().length > 0 ? selected() : lines();
    bench.sendToRoom(quoteOf(cite(props.path, rangeOf(chosen)), chosen.map(({ text }) => text).join("\n"), "diff"));
  }

  return (
    <div class="hunk">
      {/* A press must leave the selection as it is. */}
      <div class="hunk-bar" onMouseDown={(event) => event.preventDefault()}>
        <span class="grow">{t(range().includes("-") ? "changes.lines" : "changes.line", { lines: range() })}</span>
        <Button
          look="quiet"
          class={selected().length > 0 ? "ready" : undefined}
          icon={MessageSquareQuote}
          label={t(selected().length > 0 ? "quote.sendSelection" : "quote.send")}
          onClick={send}
        />
      </div>
      <div ref={(element) => (body = element)}>
        <For each={lines()} keyed={false}>
          {(line) => (
            <div class={["diff-line", line().kind]}>
              <span
                class="diff-numbers"
                data-before={line().before}
                data-now={line().kind === "removed" ? undefined : line().now}
                onClick={() => bench.openFile(props.path, line().now)}
              />
              <code data-sign={line().text.charAt(0)}>{line().text.slice(1)}</code>
            </div>
          )}
        </For>
      </div>
    </div>
  );
}
