import type { JSX } from "@solidjs/web";
import { File } from "lucide";
import { createEffect, createSignal, createUniqueId, For, onSettled, useContext } from "solid-js";
import { Answered, createAnswer } from "../../controls/answer.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { Icon } from "../../controls/icon.tsx";
import { AppContext } from "../../state/app.ts";
import { ProjectContext } from "../../state/project.ts";
import { t } from "../../strings/wording.ts";
import { folderOf, nameOf } from "../paths.ts";
import "./files.css";

const LINE = /:(\d*)(:\d*)?\s*$/;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

export function QuickOpen(props: { root: string; onClose: () => void }): JSX.Element {
  const { bench, call } = useContext(AppContext);
  const { activePath } = useContext(ProjectContext);
  const [typed, setTyped] = createSignal("");
  const [active, setActive] = createSignal(0);
  const listId = createUniqueId();
  let latest: Promise<string[]>;
  let field: HTMLInputElement | undefined;
  const found = createAnswer(() => latest = find(typed()));

  /** A line alone is one of the file in view, and a pasted path may be a full one. */
  function find(text: string): Promise<string[]> {
    const { root } = props;
    const path = text.replace(LINE, "");
    const inView = text && !path && activePath();
    if (inView) return Promise.resolve([inView]);
    return call("files.find", { root, query: path.startsWith(root) ? path.slice(root.length + 1) : path });
  }

  onSettled(() => queueMicrotask(() => field?.focus()));
  createEffect(
    active,
    (index) => void document.getElementById(`${listId}-${index}`)?.scrollIntoView({ block: "nearest" }),
  );

  function open(path: string | undefined): void {
    if (path === undefined) return;
    bench.openFile(path, Number(LINE.exec(typed())?.[1]) || undefined);
    props.onClose();
  }

  function press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    const count = found.value()?.length || 1;
    if (step) setActive((index) => (index + step + count) % count);
    // The list may still show the answer to an earlier key. A failure is shown there.
    else if (event.key === "Enter") latest.then((paths) => open(paths[active()]), () => {});
    else return;
    event.preventDefault();
  }

  return (
    <Dialog casual title={t("files.find")} class="quick-open" onClose={props.onClose}>
      <input
        ref={(element) => (field = element)}
        role="combobox"
        aria-label={t("files.find")}
        aria-expanded="true"
        aria-controls={listId}
        aria-activedescendant={`${listId}-${active()}`}
        placeholder={t("files.find.placeholder")}
        spellcheck="false"
        maxlength={1000}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setActive(0);
        }}
        onKeyDown={press}
      />
      <Answered answer={found}>
        {(paths) => (
          <ul id={listId} role="listbox" aria-label={t("files.heading")}>
            <For each={paths()} keyed={false} fallback={<li class="blank">{t("files.find.none")}</li>}>
              {(path, index) => (
                <li
                  id={`${listId}-${index}`}
                  class="row"
                  role="option"
                  aria-selected={index === active() ? "true" : "false"}
                  onClick={() => open(path())}
                >
                  <Icon of={File} />
                  <bdi class="clip">{nameOf(path())}</bdi>
                  <bdi class="hint clip grow">{folderOf(path())}</bdi>
                </li>
              )}
            </For>
          </ul>
        )}
      </Answered>
    </Dialog>
  );
}
