import type { Terminal } from "@xterm/xterm";
import { chordOf, onMac } from "../palette/keys.ts";

/**
 * Ctrl+V pastes, and Ctrl+C copies while something is selected, as in Windows Terminal; both also work with Shift.
 * macOS has the Command key for this, so there the program gets every Ctrl key.
 */
export function bindClipboardKeys(terminal: Terminal): void {
  if (onMac()) return;
  terminal.attachCustomKeyEventHandler((event) => {
    const chord = event.type === "keydown" && chordOf(event, false)?.replace("Shift+", "");
    // The browser then sends a paste event, which xterm takes.
    if (chord === "Mod+V") return false;
    if (chord !== "Mod+C" || !(event.shiftKey || terminal.hasSelection())) return true;
    event.preventDefault();
    if (terminal.hasSelection()) navigator.clipboard.writeText(terminal.getSelection());
    terminal.clearSelection();
    return false;
  });
}
