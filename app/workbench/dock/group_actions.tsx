import type { JSX } from "@solidjs/web";
import type { DockviewApi, DockviewGroupPanel } from "dockview";
import {
  ChevronDown,
  Columns2,
  FileDiff,
  Globe,
  Maximize2,
  Minimize2,
  Plus,
  Rows2,
  Search,
  SquareTerminal,
} from "lucide";
import { createSignal, onSettled, Show, useContext } from "solid-js";
import { Button } from "../../controls/button.tsx";
import { AppContext } from "../../state/app.ts";
import { ProjectContext } from "../../state/project.ts";
import { t } from "../../strings/wording.ts";
import { createMenu, type MenuItem } from "../menu.tsx";
import { folderOf } from "../paths.ts";
import { paneOf } from "./arrange.ts";
import { KINDS, pathOf, titleOf } from "./pane_kinds.ts";

/** The buttons at the end of a row of tabs. */
export function GroupActions({ dock, group }: { dock: DockviewApi; group: DockviewGroupPanel }): JSX.Element {
  const { bench } = useContext(AppContext);
  const { showDialog } = useContext(ProjectContext);
  const [maximised, setMaximised] = createSignal(false);
  const [crowded, setCrowded] = createSignal(false);
  const menu = createMenu();
  onSettled(() => {
    const note = (): void => void setMaximised(group.api.isMaximized());
    const listener = dock.onDidMaximizedGroupChange(note);
    note();
    return () => listener.dispose();
  });
  onSettled(() => {
    const row = group.element.querySelector(".dv-tabs-container");
    if (!row) return;
    const note = (): void => void setCrowded(row.scrollWidth > row.clientWidth);
    const resized = new ResizeObserver(note);
    resized.observe(row);
    const listener = dock.onDidLayoutChange(note);
    return () => {
      resized.disconnect();
      listener.dispose();
    };
  });

  const tabs = (): MenuItem[] =>
    group.panels.map((panel) => {
      const pane = paneOf(panel);
      const hint = folderOf(pathOf(pane) ?? "");
      return { label: titleOf(pane, bench.shells()), icon: KINDS[pane.kind].icon, hint, run: () => bench.show(pane) };
    });

  const split = (position: "right" | "bottom"): void => group.activePanel?.api.moveTo({ group, position });
  const items = (): MenuItem[] => [
    {
      label: t("pane.newShell"),
      icon: SquareTerminal,
      run: () => bench.show({ kind: "shell", id: crypto.randomUUID() }),
    },
    { label: t("files.find"), icon: Search, run: () => showDialog("find") },
    { label: t("pane.changes"), icon: FileDiff, run: () => bench.show({ kind: "changes" }) },
    {
      label: t("pane.newBrowser"),
      icon: Globe,
      run: () => bench.show({ kind: "browser", id: crypto.randomUUID(), address: "" }),
    },
    ...group.size > 1
      ? [
        { label: t("pane.splitRight"), icon: Columns2, apart: true, run: () => split("right") },
        { label: t("pane.splitDown"), icon: Rows2, run: () => split("bottom") },
      ]
      : [],
  ];

  return (
    <div class="group-actions">
      <Show when={crowded()}>
        <Button look="icon" icon={ChevronDown} label={t("pane.all")} onClick={(event) => menu.open(event, tabs())} />
      </Show>
      <Button
        look="icon"
        icon={Plus}
        label={t("pane.more")}
        onClick={(event) => {
          group.api.setActive();
          menu.open(event, items());
        }}
      />
      <Button
        look="icon"
        icon={maximised() ? Minimize2 : Maximize2}
        label={t(maximised() ? "pane.restore" : "pane.maximise")}
        onClick={() => maximised() ? group.api.exitMaximized() : group.api.maximize()}
      />
      {menu.view}
    </div>
  );
}
