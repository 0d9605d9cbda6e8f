import { newId } from "../../core/id.ts";
import { ATTACHMENT_PIECE_BYTES } from "../../core/limits.ts";
import { type Address, addressOf } from "../../core/protocol/address.ts";
import { Failure, failure, type Problem } from "../../core/protocol/failure.ts";
import { base64Of } from "../../core/protocol/upload.ts";
import { connectShell, EXTENSION_ID } from "../../core/protocol/window.ts";
import { Sequence } from "../../core/sequence.ts";
import { t } from "../strings/wording.ts";
import type { Host } from "./contract.ts";
import { keepTicket, keptTicket, takeTicket } from "./ticket.ts";
import { askAboutClosing, tellOfRestart } from "./window_dialogs.tsx";

const TOKEN_KEY = "pullcept.shell";

/**
 * The shell gives its token to the first who asks, and never again. Its script is read and not run, because the shell
 * does not escape the paths in it: one apostrophe in the user's name would make it a syntax error.
 */
async function shellToken(): Promise<string> {
  const token = sessionStorage.getItem(TOKEN_KEY) ??
    /NL_TOKEN='([^']*)'/.exec(await (await fetch("/__neutralino_globals.js")).text())?.[1] ?? "";
  sessionStorage.setItem(TOKEN_KEY, token);
  return token;
}

/** The remembered place may be on a monitor that has since been unplugged. */
function isOffScreen(): boolean {
  // The web view of macOS does not know its window's place.
  if (outerWidth === 0) return false;
  const { availLeft = 0, availTop = 0, availWidth, availHeight }: Screen & { availLeft?: number; availTop?: number } =
    screen;
  return screenX + outerWidth <= availLeft || screenX >= availLeft + availWidth ||
    screenY + outerHeight <= availTop || screenY >= availTop + availHeight;
}

export async function windowHost(): Promise<Host> {
  keepTicket(takeTicket() || keptTicket());
  let answer = Promise.withResolvers<Address>();
  let saved = Promise.withResolvers<string>();
  const saves = new Sequence();
  let asking = false;
  let credential: string | undefined;

  const shell = await connectShell({ port: location.port, token: await shellToken() }, (event, data) => {
    if (event === "extClientConnect") askForAddress();
    // The extension decides about closing. While it is down, no agent runs.
    if (event === "windowClose") tell("ping").catch(() => shell.call("app.exit")).catch(() => {});
    if (event === "extClientDisconnect") saved.resolve(JSON.stringify(failure("disconnected", {}).problem));
    if (event === "saved") saved.resolve(String(data));
    if (event === "close-question" && Array.isArray(data)) answerCloseQuestion(data);
    const address = event === "address" ? addressOf(String(data)) : undefined;
    if (!address) return;
    // A new backend is up within a second, too soon for the person to have seen that the old one was gone.
    if (credential && credential !== address.credential) tellOfRestart();
    credential = address.credential;
    answer.resolve(address);
  });
  const tell = (event: string, data?: unknown): Promise<unknown> =>
    shell.call("extensions.dispatch", { extensionId: EXTENSION_ID, event, data });

  function askForAddress(): void {
    // An extension that is not there yet is asked when it connects.
    tell("address", keptTicket()).catch(() => {});
  }

  async function answerCloseQuestion(names: string[]): Promise<void> {
    await tell("asking");
    if (asking) return;
    asking = true;
    const choice = await askAboutClosing(names);
    asking = false;
    if (choice) await tell(choice, { show: t("tray.show"), quit: t("tray.quit") });
  }

  async function pickFolder(start: string): Promise<string | undefined> {
    const folder = String(await shell.call("os.showFolderDialog", { defaultPath: start }));
    // The shell drops a last slash, without which "C:" is not the drive's root.
    return folder.replace(/^[a-z]:$/i, "$&/") || undefined;
  }

  async function save(name: string, file: Blob): Promise<string> {
    const id = newId();
    for (let end = ATTACHMENT_PIECE_BYTES;; end += ATTACHMENT_PIECE_BYTES) {
      const [base64, last] = [await base64Of(file.slice(end - ATTACHMENT_PIECE_BYTES, end)), end >= file.size];
      saved = Promise.withResolvers();
      await tell("save", { ticket: keptTicket(), id, name, base64, last });
      const outcome: string | Problem = JSON.parse(await saved.promise);
      if (typeof outcome !== "string") throw new Failure(outcome);
      if (last) return outcome;
    }
  }

  // A web view opens a file that is dropped on it in place of the page, and this window has no way back.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (event.dataTransfer?.types.some((kind) => kind === "Files" || kind === "text/uri-list")) {
        event.preventDefault();
      }
    });
  }
  if (isOffScreen()) shell.call("window.center");
  return {
    address(): Promise<Address> {
      answer = Promise.withResolvers();
      askForAddress();
      return Promise.race([answer.promise, shell.closed.then(() => Promise.reject(failure("disconnected", {})))]);
    },
    // On Linux the shell's dialog needs zenity, and without it answers as if the person had cancelled.
    pickFolder: navigator.userAgent.includes("Linux") ? undefined : pickFolder,
    openExternal: (url) => void tell("open", url),
    setTitle: (title) => void shell.call("window.setTitle", { title }),
    notify(title, body) {
      // Linux desktops read tags in a notification.
      const content = body.replaceAll("<", "‹").replaceAll(">", "›");
      shell.call("os.showNotification", { title, content }).catch(() => {});
    },
    save: (name, file) => saves.run(() => save(name, file)),
  };
}
