import { insert, type JSX } from "@solidjs/web";
import { createDockview, type DockviewApi, type GroupPanelPartInitParameters } from "dockview";
import { createComponent, createRoot, createSignal, type Owner, runWithOwner, untrack } from "solid-js";
import { paneOf } from "./arrange.ts";
import { createFrame, type DockedFrame } from "./frames.ts";
import { GroupActions } from "./group_actions.tsx";
import { PaneContent } from "./pane_content.tsx";
import { pathOf } from "./pane_kinds.ts";
import { Tab } from "./tab.tsx";
import "dockview/dist/styles/dockview.css";
import "./dock.css";

export interface OpenDock {
  dock: DockviewApi;
  /** By the id of the pane. */
  frames: ReadonlyMap<string, DockedFrame>;
}

/** Makes an empty dock whose tabs and panes are components under `owner`. */
export function openDock(parent: HTMLElement, root: string | null, owner: Owner | null): OpenDock {
  const frames = new Map<string, DockedFrame>();
  const [paths, setPaths] = createSignal<readonly string[]>([]);

  function part<Parameters>(
    draw: (parameters: Parameters) => JSX.Element,
  ): { element: HTMLElement; init(parameters: Parameters): void; dispose(): void } {
    const element = Object.assign(document.createElement("div"), { className: "dock-part" });
    let dispose: (() => void) | undefined;
    return {
      element,
      init: (parameters) =>
        runWithOwner(owner, () =>
          createRoot((end) => {
            dispose = end;
            insert(element, untrack(() => draw(parameters)));
          })),
      dispose: () => dispose?.(),
    };
  }

  function frameOf({ api, params }: GroupPanelPartInitParameters): DockedFrame {
    const known = frames.get(api.id);
    const frame = known?.api === api ? known : createFrame(api, params.pane);
    frames.set(api.id, frame);
    return frame;
  }

  const dock: DockviewApi = createDockview(parent, {
    theme: { name: "pullcept", className: "dock-theme" },
    // A frame would load again, and a scroll position be lost, each time that its element left the page.
    defaultRenderer: "always",
    defaultTabComponent: "tab",
    // They would read out a pane's id, in English.
    announcements: false,
    disableFloatingGroups: true,
    disableTabsOverflowList: true,
    scrollbars: "native",
    createComponent: () =>
      part((given: GroupPanelPartInitParameters) => createComponent(PaneContent, { root, frame: frameOf(given) })),
    createTabComponent: () =>
      part((given: GroupPanelPartInitParameters) => createComponent(Tab, { frame: frameOf(given), paths })),
    createRightHeaderActionComponent: (group) => part(() => createComponent(GroupActions, { dock, group })),
  });
  dock.onDidRemovePanel(({ id }) => frames.delete(id));
  dock.onDidLayoutChange(() => setPaths(dock.panels.flatMap((panel) => pathOf(paneOf(panel)) ?? [])));
  // The dock's own Delete would close the room too, and a file without asking about its unsaved text.
  parent.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!(key === "Delete" || key === "Backspace") || !(target instanceof Element && target.matches(".dv-tab"))) return;
    event.stopPropagation();
    target.querySelector<HTMLElement>(".close-tab")?.click();
  }, { capture: true });
  dock.layout(parent.clientWidth, parent.clientHeight);
  return { dock, frames };
}
