import type { DockviewPanelApi } from "dockview";
import { createSignal } from "solid-js";
import type { Pane } from "../../state/bench.ts";
import type { Frame } from "../frame.ts";

export interface DockedFrame extends Frame {
  api: DockviewPanelApi;
  ask(line: number | undefined): void;
}

/** Its listeners end with the panel. */
export function createFrame(api: DockviewPanelApi, first: Pane): DockedFrame {
  const [visible, setVisible] = createSignal(api.isVisible);
  const [asked, ask] = createSignal<{ line?: number }>();
  const [closing, setClosing] = createSignal(false);
  const [pane, setPane] = createSignal(first);
  api.onDidVisibilityChange(({ isVisible }) => setVisible(isVisible));
  return {
    api,
    visible,
    asked,
    // The dock uncovers a pane in the next frame, and until then it cannot take the keyboard.
    ask: (line) => void requestAnimationFrame(() => ask({ line })),
    closing,
    setClosing,
    pane,
    update(next): void {
      setPane(next);
      api.updateParameters({ pane: next });
    },
    close: () => api.close(),
  };
}
