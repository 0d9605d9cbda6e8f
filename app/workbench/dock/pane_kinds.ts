import { Bot, Eye, File, FileDiff, Globe, type IconNode, MessagesSquare, SquareTerminal } from "lucide";
import type { Shell } from "../../../core/protocol/workspace.ts";
import type { Pane } from "../../state/bench.ts";
import { t } from "../../strings/wording.ts";
import { nameOf } from "../paths.ts";

/** A new pane joins those of its area. */
export type Area = "room" | "documents" | "terminals";

export const KINDS: Readonly<Record<Pane["kind"], { icon: IconNode; area: Area }>> = {
  room: { icon: MessagesSquare, area: "room" },
  seats: { icon: Bot, area: "terminals" },
  shell: { icon: SquareTerminal, area: "terminals" },
  terminal: { icon: SquareTerminal, area: "terminals" },
  changes: { icon: FileDiff, area: "documents" },
  editor: { icon: File, area: "documents" },
  preview: { icon: Eye, area: "documents" },
  browser: { icon: Globe, area: "documents" },
};

/** Asking twice for the same thing shows the same pane. */
export function idOf(pane: Pane): string {
  const own = "path" in pane ? pane.path : "id" in pane ? pane.id : "terminal" in pane ? pane.terminal : "";
  return `${pane.kind}:${own}`;
}

export function pathOf(pane: Pane): string | undefined {
  return "path" in pane ? pane.path : undefined;
}

export function titleOf(pane: Pane, shells: readonly Shell[]): string {
  switch (pane.kind) {
    case "editor":
    case "preview":
      return nameOf(pane.path);
    case "shell":
      return shells.find(({ id }) => id === pane.id)?.title ?? t("pane.shell");
    case "terminal":
      return pane.title;
    case "browser":
      return pane.address.replace(/^https?:\/\//, "") || t("pane.browser");
    default:
      return t(`pane.${pane.kind}`);
  }
}
