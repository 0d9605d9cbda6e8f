import type { JSX } from "@solidjs/web";
import { X } from "lucide";
import { type Accessor, createEffect, createMemo, onSettled, Show, useContext } from "solid-js";
import { Icon } from "../../controls/icon.tsx";
import { AppContext } from "../../state/app.ts";
import { ProjectContext } from "../../state/project.ts";
import { t } from "../../strings/wording.ts";
import { folderOf, nameOf } from "../paths.ts";
import type { DockedFrame } from "./frames.ts";
import { KINDS, pathOf, titleOf } from "./pane_kinds.ts";

/** `paths` are those of all the files that have a tab. */
export function Tab({ frame, paths }: { frame: DockedFrame; paths: Accessor<readonly string[]> }): JSX.Element {
  const { bench } = useContext(AppContext);
  const project = useContext(ProjectContext);
  const title = createMemo(() => titleOf(frame.pane(), bench.shells()));
  const path = createMemo(() => pathOf(frame.pane()));
  const hasNamesake = createMemo(() =>
    path() && paths().some((other) => other !== path() && nameOf(other) === title())
  );
  const unsaved = createMemo(() => frame.pane().kind === "editor" && project.unsaved().has(path() ?? ""));
  let label: HTMLDivElement | undefined;
  onSettled(() => {
    const reveal = (): void => void (frame.visible() && label?.scrollIntoView({ block: "nearest", inline: "nearest" }));
    const resized = frame.api.onDidDimensionsChange(reveal);
    // The row also narrows when the button for all tabs appears.
    const narrowed = new ResizeObserver(reveal);
    const row = frame.api.group.element.querySelector(".dv-tabs-container");
    if (row) narrowed.observe(row);
    reveal();
    return () => {
      resized.dispose();
      narrowed.disconnect();
    };
  });
  createEffect(title, (text) => frame.api.setTitle(text));

  /** Left on the tab, the keyboard's next Backspace would close it. */
  function enter(): void {
    frame.api.setActive();
    frame.ask(undefined);
  }

  function close(event: MouseEvent): void {
    event.preventDefault();
    event.stopPropagation();
    if (frame.pane().kind === "room") return;
    if (!unsaved()) return frame.close();
    frame.api.setActive();
    frame.setClosing(true);
  }

  return (
    <div
      ref={(element) => (label = element)}
      class="pane-tab"
      title={path() ?? title()}
      onClick={enter}
      onAuxClick={(event) => event.button === 1 && close(event)}
    >
      <Icon of={KINDS[frame.pane().kind].icon} />
      <bdi class="clip">{title()}</bdi>
      <Show when={hasNamesake()}>
        <bdi class="hint clip">{nameOf(folderOf(path() ?? ""))}</bdi>
      </Show>
      <Show when={unsaved()}>
        <span class="unsaved-mark" role="img" aria-label={t("pane.unsaved")} />
      </Show>
      <Show when={frame.pane().kind !== "room"}>
        {/* A tab cannot hold a control. From the keyboard, Delete closes it. */}
        <span
          class="close-tab"
          aria-hidden="true"
          title={t("pane.close", { name: title() })}
          // The dock would otherwise bring the tab forward first, which starts what it shows.
          ref={(cross) => cross.addEventListener("pointerdown", (event) => event.preventDefault())}
          onClick={close}
        >
          <Icon of={X} />
        </span>
      </Show>
    </div>
  );
}
