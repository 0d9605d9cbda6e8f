import type { JSX } from "@solidjs/web";
import { createMemo, Show, untrack } from "solid-js";
import { RoomPane } from "../../conversation/room_pane.tsx";
import { deferred } from "../../state/deferred.tsx";
import { TerminalPane } from "../../terminal/terminal_pane.tsx";
import { TerminalView } from "../../terminal/terminal_view.tsx";
import { BrowserPane } from "../browser/browser_pane.tsx";
import { ChangesPane } from "../changes/changes_pane.tsx";
import type { Frame } from "../frame.ts";
import { NoProject } from "../project/no_project.tsx";
import { ShellPane } from "../shells/shell_pane.tsx";

const EditorPane = deferred(async () => (await import("../editor/editor_pane.tsx")).EditorPane);
const PreviewPane = deferred(async () => (await import("../preview/preview_pane.tsx")).PreviewPane);

function draw(root: string | null, frame: Frame): JSX.Element {
  const pane = untrack(frame.pane);
  if (pane.kind === "room") {
    return (
      <div class="pane">
        <RoomPane leading={null} />
      </div>
    );
  }
  if (pane.kind === "seats") {
    return (
      <div class="pane">
        <TerminalPane />
      </div>
    );
  }
  if (pane.kind === "terminal") {
    return (
      <div class="pane">
        <TerminalView terminal={pane.terminal} name={pane.title} hidden={!frame.visible()} />
      </div>
    );
  }
  if (pane.kind === "browser") return <BrowserPane id={pane.id} frame={frame} />;
  if (root === null) {
    return (
      <div class="pane">
        <NoProject />
      </div>
    );
  }
  if (pane.kind === "shell") return <ShellPane root={root} id={pane.id} frame={frame} />;
  if (pane.kind === "editor") return <EditorPane root={root} path={pane.path} frame={frame} />;
  if (pane.kind === "preview") return <PreviewPane root={root} path={pane.path} />;
  return <ChangesPane root={root} />;
}

/** A pane is made when it is first seen, and then kept while other tabs cover it. */
export function PaneContent(props: { root: string | null; frame: Frame }): JSX.Element {
  const seen = createMemo<boolean>((before) => before || props.frame.visible());
  return (
    <Show when={seen()}>
      {untrack(() => draw(props.root, props.frame))}
    </Show>
  );
}
