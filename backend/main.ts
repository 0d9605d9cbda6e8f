import type { Caller, Handlers } from "../core/protocol/call.ts";
import type { Calls } from "../core/protocol/calls.ts";
import type { Invoke } from "../core/protocol/client.ts";
import type { Emit } from "../core/protocol/events.ts";
import { messageOf } from "../core/protocol/failure.ts";
import { type Theme, type ThemeChoice, themeName, THEMES } from "../core/themes.ts";
import { AssistantOnDemand } from "./assistant/on_demand.ts";
import { importHandlers } from "./import/handlers.ts";
import { MemoryTrim } from "./os/memory_trim.ts";
import { openPlatform } from "./os/open_platform.ts";
import { pluginHandlers } from "./plugins/handlers.ts";
import { Plugins } from "./plugins/plugins.ts";
import { postHandlers } from "./room/post_handlers.ts";
import { Posting } from "./room/posting.ts";
import { roomHandlers } from "./room/room_handlers.ts";
import { Rooms } from "./room/rooms.ts";
import { searchHandlers } from "./search/handlers.ts";
import { Search } from "./search/search.ts";
import { seatHandlers } from "./seat/handlers.ts";
import { Seats } from "./seat/seats.ts";
import { accountHandlers } from "./server/account_handlers.ts";
import { appHandlers } from "./server/app_handlers.ts";
import { Credentials } from "./server/credentials.ts";
import { dispatch } from "./server/dispatch.ts";
import { listen } from "./server/server.ts";
import { Subscribers } from "./server/subscribers.ts";
import { Accounts } from "./store/accounts.ts";
import { Attachments } from "./store/attachments.ts";
import type { DataLock } from "./store/data_lock.ts";
import { LogFolder } from "./store/log_folder.ts";
import { Preferences } from "./store/preferences.ts";
import { Trash } from "./store/trash.ts";
import { tableHandlers } from "./table/handlers.ts";
import { Tables } from "./table/tables.ts";
import { Terminals } from "./terminal/terminals.ts";
import { openBrowser } from "./window/browser.ts";
import { windowHandlers } from "./window/handlers.ts";
import { workspaceHandlers } from "./workspace/handlers.ts";
import { Attention } from "./workspace/watch/attention.ts";
import { Workspace } from "./workspace/workspace.ts";

export interface ServeOptions {
  /** By default a free one. */
  port?: number;
  /** What `app.show` does. By default it opens the browser. */
  show?(): Promise<void>;
}

/** Disposing it stops every seat, finishes every write and frees the data folder. */
export interface Backend extends AsyncDisposable {
  /** Runs a call in this process, as the command line. */
  call: Invoke;
  /** Its links and UI credentials. */
  credentials: Credentials;
  seats: Seats;
}

function report(error: unknown): void {
  console.error(`pullcept: ${messageOf(error)}`);
}

/**
 * Builds the backend of a locked data folder, and takes over the lock, also where it fails. Without `serve` it listens
 * nowhere and starts nothing, which is how a command uses it.
 */
export async function startBackend(lock: DataLock, serve?: ServeOptions): Promise<Backend> {
  // Parts are disposed in the reverse of this order.
  await using parts = new AsyncDisposableStack();
  const dataFolder = parts.use(lock).folder;
  const subscribers = new Subscribers();
  const trim = parts.use(new MemoryTrim());
  const emit: Emit = (event) => {
    trim.soon();
    subscribers.emit(event);
  };
  const credentials = new Credentials();
  const accounts = await Accounts.open(dataFolder, emit);
  const preferences = parts.use(new Preferences(dataFolder));
  const platform = parts.use(openPlatform(dataFolder));
  const logs = new LogFolder(dataFolder);
  const attachments = new Attachments(dataFolder, logs);
  const search = parts.use(new Search({ dataFolder, accounts, emit, background: serve !== undefined }));
  const announce: Emit = (event) => {
    search.notice(event);
    emit(event);
  };
  const stored = search.changed.bind(search);
  const rooms = parts.use(new Rooms({ logs, attachments, accounts, preferences, emit: announce, stored, report }));
  const posting = new Posting(rooms);
  const theme = (): ThemeChoice => preferences.settings.theme;
  const terminalTheme = (): Theme => THEMES[themeName(theme(), preferences.settings.systemScheme)];
  const terminals = new Terminals(platform, () => preferences.settings.scrollback, terminalTheme);
  const seats: Seats = parts.use(
    new Seats({
      dataFolder,
      platform,
      terminals,
      rooms,
      accounts,
      emit,
      credentials,
      builtIn: () => assistant.seating(),
    }),
  );
  const plugins = parts.use(new Plugins({ dataFolder, platform, accounts, emit, posting }));
  const tables = new Tables(rooms, posting, seats);
  const workspace = parts.use(new Workspace({ dataFolder, platform, terminals, emit, seats: () => seats.list() }));
  const attention = parts.use(new Attention(workspace, emit));
  const assistant: AssistantOnDemand = parts.use(
    new AssistantOnDemand({
      ...{ dataFolder, platform, terminals, rooms, accounts, emit, posting, plugins, workspace },
      findPosts: (request) => search.findAll(request),
    }),
  );
  const show = serve?.show ?? (() => openBrowser(credentials.link()));

  const handlers: Handlers<Calls> = {
    ...appHandlers({ dataFolder, rooms, seats, preferences, credentials, show }),
    ...accountHandlers(accounts, seats, platform.sealer),
    ...roomHandlers(rooms, new Trash(dataFolder, logs)),
    ...postHandlers(rooms, posting, (request) => search.findAll(request)),
    ...searchHandlers(search, rooms),
    ...seatHandlers(seats, rooms),
    ...tableHandlers(tables),
    ...pluginHandlers(plugins),
    ...assistant.handlers,
    ...importHandlers({ rooms, accounts, plugins, sealer: platform.sealer }),
    ...windowHandlers(platform),
    ...workspaceHandlers({ dataFolder, workspace, attention, emit, port: () => credentials.port }),
  };
  const caller: Caller = { role: "cli" };

  if (serve) {
    const hook = seats.hook.bind(seats);
    parts.use(listen(serve.port ?? 0, { credentials, handlers, subscribers, terminals, hook, theme }));
    // Before the seats stop, or a table would take that for its seats leaving.
    parts.use(tables);
    lock.publish(credentials.grant(caller).credential);
    // Reading the login shell's environment can take a second, so the first Start should not be the one to ask.
    platform.userEnvironment().catch(report);
    plugins.startEnabled().catch(report);
    trim.soon();
  }

  const owned = parts.move();
  const context = { caller, signal: new AbortController().signal, subscribe: () => {} };
  return {
    call: (name, input) => dispatch(handlers, name, input, context),
    credentials,
    seats,
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
