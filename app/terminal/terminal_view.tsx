import type { JSX } from "@solidjs/web";
import { MessageSquareQuote, Search } from "lucide";
import { createEffect, createSignal, Show, untrack, useContext } from "solid-js";
import { createAnswer } from "../controls/answer.tsx";
import { Button } from "../controls/button.tsx";
import { Fault } from "../controls/notice.tsx";
import { chordOf, onMac } from "../palette/keys.ts";
import { AppContext } from "../state/app.ts";
import { lineRange, quoteOf } from "../state/quote.ts";
import { t } from "../strings/wording.ts";
import { createTerminalLook } from "../styles/terminal_look.ts";
import { FindBar } from "./find_bar.tsx";
import type { View } from "./view.ts";
import "./terminal_pane.css";

interface TerminalViewProps {
  terminal: string;
  name: string;
  /** Where its program works, if not in the project's folder. */
  folder?: string;
  /** Whether another tab covers it. */
  hidden?: boolean;
  /** It takes the keyboard whenever this becomes something new and truthy. */
  focus?: unknown;
  onFocused?(): void;
}

export function TerminalView(props: TerminalViewProps): JSX.Element {
  const { bench, host, link, snapshot } = useContext(AppContext);
  const library = createAnswer(() => import("./view.ts"));
  const [view, setView] = createSignal<View>();
  const [selected, setSelected] = createSignal(false);
  const [finding, setFinding] = createSignal(false);
  const look = createTerminalLook(() => snapshot().settings);
  let parent: HTMLDivElement | undefined;

  createEffect(library.value, (loaded) => {
    if (!loaded || !parent) return;
    const opened = loaded.openView(parent, {
      scrollback: untrack(snapshot).settings.scrollback,
      look: untrack(look),
      openLink: host.openExternal,
      openFile: (path, line) => bench.openMention(path, line, props.folder),
      onSelection: setSelected,
    });
    setView(opened);
    return opened.dispose;
  });
  createEffect(
    () => ({ opened: view(), address: link.address(), terminal: props.terminal }),
    ({ opened, address, terminal }) => address && opened?.attach(address, terminal),
  );
  createEffect(look, (latest) => untrack(view)?.restyle(latest));
  createEffect(() => props.hidden ? undefined : view(), (opened) => opened?.accelerate());
  createEffect(() => props.focus ? view() : undefined, (opened) => {
    opened?.focus();
    if (opened) props.onFocused?.();
  });

  function quote(): void {
    const chosen = view()?.takeSelection();
    if (!chosen) return;
    const source = t("quote.terminal", {
      name: t("terminal.of", { name: props.name }),
      lines: lineRange(chosen.first, chosen.last),
    });
    bench.sendToRoom(quoteOf(source, chosen.text));
  }

  /** Ctrl+F is the program's, and Ctrl+Shift+F searches the rooms. */
  function press(event: KeyboardEvent): void {
    if (chordOf(event, onMac()) !== (onMac() ? "Mod+F" : "Mod+Shift+S")) return;
    event.preventDefault();
    setFinding(true);
  }

  return (
    <div class="terminal-view" role="group" aria-label={t("terminal.of", { name: props.name })} onKeyDown={press}>
      <Fault text={library.fault()} />
      <div ref={(element) => (parent = element)} class="terminal-screen" />
      <div class={["terminal-tools", { needed: selected() || finding() }]}>
        <Show
          when={finding() && view()}
          fallback={
            <>
              <Show when={selected()}>
                <Button look="quiet" icon={MessageSquareQuote} label={t("quote.send")} onClick={quote} />
              </Show>
              <Button look="icon" icon={Search} label={t("terminal.find")} onClick={() => setFinding(true)} />
            </>
          }
        >
          {(opened) => <FindBar view={opened()} onClose={() => setFinding(false)} />}
        </Show>
      </div>
    </div>
  );
}
