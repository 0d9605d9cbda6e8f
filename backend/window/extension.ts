import * as z from "zod/mini";
import { addressOf, openSocket } from "../../core/protocol/address.ts";
import { describe, failure, type Problem, problemOf } from "../../core/protocol/failure.ts";
import { connectShell } from "../../core/protocol/window.ts";
import { openAddress } from "./browser.ts";
import { Piece, savePiece } from "./download.ts";
import { bringForward, downloadsFolder, hideInTray, setMacMenu } from "./native.ts";
import { Handshake, LAUNCH_VARIABLE, type Report } from "./report.ts";

/** What the window needs of its backend. */
export interface WindowBackend extends AsyncDisposable {
  /** A UI credential, good for a page of that origin. */
  admit(origin: string): string;
  /** The names of the seats whose CLIs run. */
  running(): string[];
}

/** Resolves with undefined if another backend has the data folder and has been shown instead. */
export type StartBackend = (show: () => Promise<void>) => Promise<WindowBackend | undefined>;

interface Launcher {
  ticket: string;
  report(report: Report): void;
  gone: Promise<unknown>;
}

/** A page that has not shown the question about closing after this long has hung, and the next close goes through. */
const HUNG_MS = 5_000;

const MenuItem = z.object({ id: z.string() });
/** The page words them, as only it knows the person's language. */
const TrayLabels = z.object({ show: z.string(), quit: z.string() });

/** Takes the launch's variables out of the environment, which seats would inherit, and connects to the launcher. */
async function reachLauncher(): Promise<Launcher | undefined> {
  const address = addressOf(Deno.env.get(LAUNCH_VARIABLE));
  if (!address) throw failure("not-an-extension", {});
  for (const name of Object.keys(Deno.env.toObject())) if (name.startsWith(LAUNCH_VARIABLE)) Deno.env.delete(name);
  const socket = openSocket(address, "/calls");
  const gone = new Promise((resolve) => socket.onclose = resolve);
  await Promise.race([new Promise((resolve) => socket.onopen = resolve), gone]);
  if (socket.readyState !== WebSocket.OPEN) return undefined;
  const ticket = address.credential.slice(`${address.port}.`.length);
  return { ticket, report: (report) => socket.send(JSON.stringify(report)), gone };
}

/** Runs the backend as the window's extension, until the window, its launcher or `stopped` ends it. */
export async function runExtension(start: StartBackend, stopped: Promise<unknown>): Promise<void> {
  const launcher = await reachLauncher();
  // A shell that finds no web view can be gone before this process is up. The launcher says so.
  if (launcher) await serveWindow(launcher, start, stopped).catch(unlessDisconnected);
}

function unlessDisconnected(error: unknown): void {
  if (problemOf(error).code !== "disconnected") throw error;
}

async function serveWindow(launcher: Launcher, start: StartBackend, stopped: Promise<unknown>): Promise<void> {
  const handshake = Handshake.parse(await new Response(Deno.stdin.readable).json());
  launcher.report({ kind: "started", handshake });

  const ready = Promise.withResolvers<WindowBackend>();
  const quit = Promise.withResolvers<void>();
  const { nlPort: port, nlToken: token, nlExtensionId: extensionId } = handshake;
  const shell = await connectShell({ port, token, extensionId }, (event, data) => {
    ready.promise.then((backend) => react(backend, event, data)).catch(unlessDisconnected);
  });
  const tellPage = (event: string, data: unknown): Promise<unknown> => shell.call("app.broadcast", { event, data });
  let credential: string | undefined;
  let unseenSince: number | undefined;

  async function react(backend: WindowBackend, event: string, data: unknown): Promise<unknown> {
    switch (event) {
      case "address":
        // Any program may win the race for the shell's token, but only our page was opened with the ticket.
        if (data !== launcher.ticket) return;
        if (!credential) launcher.report({ kind: "shown" });
        if (!credential && Deno.build.os === "darwin") setMacMenu(shell).catch(() => {});
        credential ??= backend.admit(`http://127.0.0.1:${port}`);
        return await tellPage("address", credential);
      case "windowClose":
        unseenSince ??= Date.now();
        if (backend.running().length === 0 || Date.now() - unseenSince > HUNG_MS) return quit.resolve();
        await bringForward(shell);
        return await tellPage("close-question", backend.running());
      case "save": {
        const piece = Piece.safeParse(data).data;
        if (piece?.ticket !== launcher.ticket) return;
        const outcome = await downloadsFolder(shell).then((folder) => savePiece(folder, piece)).catch(problemOf);
        return await tellPage("saved", JSON.stringify(outcome));
      }
      case "asking":
        return unseenSince = undefined;
      case "quit":
        return quit.resolve();
      case "tray":
        return await hideInTray(shell, TrayLabels.parse(data));
      case "show":
        return await bringForward(shell);
      case "trayMenuItemClicked":
      case "mainMenuItemClicked":
        return await react(backend, MenuItem.parse(data).id, null);
      case "open":
      case "newWindowRequest":
        return await openAddress(String(data));
    }
  }

  let problem: Problem | undefined;
  const backend = await start(() => bringForward(shell)).catch(async (error) => {
    problem = problemOf(error);
    // After a double click there is no terminal to read it in.
    await shell.call("os.showMessageBox", { title: "Pullcept", content: describe(problem), icon: "ERROR" });
  });
  if (backend) {
    ready.resolve(backend);
    const reason = await Promise.race([shell.closed.then(() => "lost"), quit.promise, launcher.gone, stopped]);
    if (reason === "lost") return await backend[Symbol.asyncDispose]();
  }
  launcher.report({ kind: "quitting", problem });
  await backend?.[Symbol.asyncDispose]();
  await shell.call("app.exit");
}
