import type { JSX } from "@solidjs/web";
import { ChevronDown, ChevronRight, CircleAlert, File, FileSymlink } from "lucide";
import { createEffect, createMemo, createSignal, createUniqueId, For, onSettled, Show, useContext } from "solid-js";
import { Icon } from "../../controls/icon.tsx";
import { AppContext } from "../../state/app.ts";
import { ProjectContext } from "../../state/project.ts";
import { t } from "../../strings/wording.ts";
import { ChangeMark } from "../change_mark.tsx";
import { folderOf } from "../paths.ts";
import { marksOf } from "./marks.ts";
import type { Row, Tree } from "./tree.ts";

const ROW_PX = 26;
const SPARE_ROWS = 8;

interface TreeViewProps {
  tree: Tree;
  rows: Row[];
  selected: string | undefined;
  onSelect(path: string | undefined): void;
  onRename(row: Row): void;
  onDelete(row: Row): void;
  onMenu(event: MouseEvent, row: Row | undefined): void;
}

/** Only the rows in view are in the page. */
export function TreeView(props: TreeViewProps): JSX.Element {
  const { bench } = useContext(AppContext);
  const { git, treeWanted, setTreeWanted } = useContext(ProjectContext);
  const marks = createMemo(() => marksOf(git.value()));
  const [view, setView] = createSignal({ top: 0, height: innerHeight });
  const first = createMemo(() => Math.max(0, Math.floor(view().top / ROW_PX) - SPARE_ROWS));
  const drawn = createMemo(() => props.rows.slice(first(), first() + view().height / ROW_PX + 2 * SPARE_ROWS));
  const at = createMemo(() => props.rows.findIndex((row) => row.path === props.selected));
  const selectedId = createUniqueId();
  let scroller: HTMLDivElement | undefined;

  const measure = (): void => void (scroller && setView({ top: scroller.scrollTop, height: scroller.clientHeight }));
  onSettled(() => {
    const observer = new ResizeObserver(measure);
    if (scroller) observer.observe(scroller);
    return () => observer.disconnect();
  });
  createEffect(treeWanted, (wanted) => {
    if (!wanted) return;
    scroller?.focus();
    setTreeWanted(false);
  });
  createEffect(createMemo(() => at() >= 0 && props.selected), (selected) => {
    if (!scroller || !selected) return;
    const top = at() * ROW_PX;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + ROW_PX - scroller.clientHeight));
  });

  function activate(row: Row): void {
    props.onSelect(row.path);
    if (row.folder) props.tree.setOpen(row.path, !row.open);
    else bench.openFile(row.path);
  }

  function press(event: KeyboardEvent): void {
    const row = props.rows[at()];
    const go = (index: number): void => props.onSelect((props.rows[index] ?? row)?.path);
    if (event.key === "ArrowDown") go(at() + 1);
    else if (event.key === "ArrowUp") go(Math.max(0, at() - 1));
    else if (event.key === "Home") go(0);
    else if (event.key === "End") go(props.rows.length - 1);
    else if (!row) return;
    else if (event.key === "Enter" || event.key === " ") activate(row);
    else if (event.key === "ArrowRight") row.folder && !row.open ? activate(row) : go(at() + Number(row.open));
    else if (event.key === "ArrowLeft") row.open ? activate(row) : props.onSelect(folderOf(row.path) || row.path);
    else if (event.key === "F2") props.onRename(row);
    else if (event.key === "Delete" || (event.key === "Backspace" && event.metaKey)) props.onDelete(row);
    else return;
    event.preventDefault();
  }

  function openMenu(event: MouseEvent, row: Row | undefined): void {
    event.stopPropagation();
    props.onSelect(row?.path);
    props.onMenu(event, row);
  }

  return (
    <div
      ref={(element) => (scroller = element)}
      class="tree"
      role="tree"
      tabindex="0"
      aria-label={t("files.heading")}
      aria-activedescendant={at() >= 0 ? selectedId : undefined}
      style={{ "--row": `${ROW_PX}px` }}
      onScroll={measure}
      onKeyDown={press}
      // The menu key reports no button.
      onContextMenu={(event) => openMenu(event, event.button === 2 ? undefined : props.rows[at()])}
    >
      <div style={{ height: `${props.rows.length * ROW_PX}px`, "padding-top": `${first() * ROW_PX}px` }}>
        <For each={drawn()} keyed={(row) => row.path}>
          {(row) => (
            <div
              id={row().path === props.selected ? selectedId : undefined}
              class={["tree-row", { ignored: marks().isIgnored(row().path) }]}
              role="treeitem"
              aria-level={row().depth + 1}
              aria-expanded={row().folder ? row().open ? "true" : "false" : undefined}
              aria-selected={row().path === props.selected ? "true" : "false"}
              data-change={marks().changeOf(row().path)}
              title={row().fault ?? row().path}
              style={{ "--depth": row().depth }}
              onClick={() => activate(row())}
              onContextMenu={(event) => openMenu(event, row())}
            >
              <Show when={row().folder} fallback={<Icon of={row().link ? FileSymlink : File} />}>
                <Icon of={row().fault ? CircleAlert : row().open ? ChevronDown : ChevronRight} />
              </Show>
              <bdi class="clip grow">{row().name}</bdi>
              <Show when={!row().folder && marks().changeOf(row().path)}>{(kind) => <ChangeMark kind={kind()} />}</Show>
            </div>
          )}
        </For>
      </div>
    </div>
  );
}
