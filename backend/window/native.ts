import { join } from "node:path";
import type { ShellConnection } from "../../core/protocol/window.ts";
import { homeFolder } from "../os/folders.ts";

export async function downloadsFolder(shell: ShellConnection): Promise<string> {
  const folder = await shell.call("os.getPath", { name: "downloads" });
  return typeof folder === "string" ? folder : join(homeFolder(), "Downloads");
}

export async function bringForward(shell: ShellConnection): Promise<void> {
  await shell.call("window.show");
  // On Windows, restoring a window that is not minimised would take it out of its maximised state.
  if (await shell.call("window.isMinimized")) await shell.call("window.unminimize");
  await shell.call("window.focus");
}

/** On a desktop with no tray the window is minimised, so that it stays within reach. */
export async function hideInTray(shell: ShellConnection, labels: { show: string; quit: string }): Promise<void> {
  const menuItems = [{ id: "show", text: labels.show }, { id: "quit", text: labels.quit }];
  const inTray = await shell.call("os.setTray", { icon: "/icon.png", menuItems }).then(() => true, () => false);
  await shell.call(inTray ? "window.hide" : "window.minimize");
}

/** On macOS the keys for copy, paste and quit work only through a menu. */
export async function setMacMenu(shell: ShellConnection): Promise<void> {
  const item = (text: string, action: string, shortcut: string): object => ({ text, action, shortcut });
  await shell.call("window.setMainMenu", [
    {
      text: "Pullcept",
      menuItems: [item("Hide", "hide:", "h"), { id: "windowClose", text: "Quit", shortcut: "q" }],
    },
    {
      text: "Edit",
      menuItems: [
        item("Undo", "undo:", "z"),
        item("Redo", "redo:", "Z"),
        item("Cut", "cut:", "x"),
        item("Copy", "copy:", "c"),
        item("Paste", "paste:", "v"),
        item("Select All", "selectAll:", "a"),
      ],
    },
  ]);
}
