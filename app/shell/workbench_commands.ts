import {
  FileDiff,
  FolderOpen,
  FolderTree,
  Globe,
  LayoutPanelLeft,
  MessagesSquare,
  Search,
  SquareTerminal,
} from "lucide";
import type { Command } from "../palette/commands.ts";
import type { Bench } from "../state/bench.ts";
import type { ProjectView } from "../state/project.ts";
import { t } from "../strings/wording.ts";
import type { Columns } from "./columns.ts";

export function workbenchCommands(bench: Bench, project: ProjectView, columns: Columns): Command[] {
  const other = bench.preset() === "workbench" ? "room" : "workbench";
  return [
    { label: t("files.find"), icon: Search, keys: ["Mod+P"], run: () => project.showDialog("find") },
    {
      label: t("pane.newShell"),
      icon: SquareTerminal,
      keys: ["Mod+Shift+X"],
      run: () => bench.show({ kind: "shell", id: crypto.randomUUID() }),
    },
    { label: t("pane.changes"), icon: FileDiff, keys: ["Mod+Shift+G"], run: () => bench.show({ kind: "changes" }) },
    {
      label: t("files.heading"),
      icon: FolderTree,
      keys: ["Mod+Shift+E"],
      run: () => {
        columns.change({ left: "files", leftOpen: true });
        project.setTreeWanted(bench.root() !== null);
      },
    },
    {
      label: t("pane.newBrowser"),
      icon: Globe,
      run: () => bench.show({ kind: "browser", id: crypto.randomUUID(), address: "" }),
    },
    { label: t("project.open"), icon: FolderOpen, run: () => project.showDialog("folder") },
    { label: t(`preset.${other}.switch`), icon: LayoutPanelLeft, run: () => bench.setPreset(other) },
    ...other === "room"
      ? [{ id: "room", label: t("pane.room"), icon: MessagesSquare, run: () => bench.show({ kind: "room" }) }]
      : [],
  ];
}
