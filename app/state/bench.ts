import { type Accessor, createEffect, createMemo, createSignal, onSettled, type Setter, untrack } from "solid-js";
import type { Output } from "../../core/protocol/calls.ts";
import type { AppEvent } from "../../core/protocol/events.ts";
import type { Preset, Projects, Shell, Shown } from "../../core/protocol/workspace.ts";
import { createFollowed } from "./followed.ts";
import type { Link } from "./link.ts";
import type { Status } from "./status.ts";

/** What a tab of the workbench shows. It is stored in the layout. */
export type Pane =
  | { kind: "room" | "seats" | "changes" }
  | { kind: "shell"; id: string }
  /** A terminal that something else has opened, and will dispose of. */
  | { kind: "terminal"; terminal: string; title: string }
  | { kind: "editor" | "preview"; path: string }
  | { kind: "browser"; id: string; address: string };

/** A pane that is to be shown once the dock of its project is there. */
interface Request {
  root: string | null;
  pane: Pane;
  line?: number;
}

/** What the whole page knows of the workbench. The panes themselves load only with the Workbench preset. */
export interface Bench {
  /** Undefined until it has been read. */
  preset: Accessor<Preset | undefined>;
  setPreset(preset: Preset): void;
  projects: Accessor<Projects | undefined>;
  root: Accessor<string | null>;
  shells: Accessor<Shell[]>;
  requests: Accessor<readonly Request[]>;
  setRequests: Setter<readonly Request[]>;
  show(pane: Pane): void;
  /** Shows a file of the project: an image as a preview, anything else in the editor. */
  openFile(path: string, line?: number): void;
  /** Opens what a post or a terminal calls `path`. `folder` is where its writer works. */
  openMention(path: string, line: number, folder?: string): void;
  /** Text on its way to the composer, which takes it and sets this to "". */
  quoted: Accessor<string>;
  setQuoted: Setter<string>;
  sendToRoom(text: string): void;
}

type State = Output<"workbench.state">;

const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i;

function apply(state: State, event: AppEvent): State {
  if (event.type === "projects") return { ...state, projects: event.projects, shown: null };
  return event.type === "shells" ? { ...state, shells: event.shells } : state;
}

/** `followed` is the folder that the project follows, where it does: the selected seat's, else the room's. */
export function createBench(link: Link, status: Status, followed: Accessor<string>): Bench {
  const state = createFollowed(link, () => null, () => link.call("workbench.state", {}), apply);
  const [chosen, choose] = createSignal<Preset>();
  const [requests, setRequests] = createSignal<readonly Request[]>([]);
  const [quoted, setQuoted] = createSignal("");
  const preset = createMemo(() => chosen() ?? state.value()?.preset ?? (state.fault() ? "room" : undefined));
  const projects = createMemo(() => state.value()?.projects);
  const root = createMemo(() => projects()?.root ?? null);

  function setPreset(next: Preset): void {
    if (next === untrack(preset)) return;
    choose(next);
    status.watch(link.call("workbench.preset", { preset: next }));
  }

  function request(wanted: Request): void {
    setPreset("workbench");
    setRequests((all) => [...all, wanted]);
  }

  function openIn(project: string | null, path: string, line?: number): void {
    request({ root: project, pane: { kind: IMAGE.test(path) ? "preview" : "editor", path }, line });
  }

  async function reveal({ path, line }: Shown): Promise<void> {
    const found = await link.call("project.reveal", { path });
    if (found.path === null) setPreset("workbench");
    else openIn(found.root, found.path, line);
  }

  onSettled(() => link.listen((event) => event.type === "show-path" && status.watch(reveal(event.shown))));
  createEffect(createMemo(() => state.value()?.shown), (shown) => void (shown && status.watch(reveal(shown))));
  createEffect(state.fault, (text) => void (text && status.say({ tone: "bad", text })));
  createEffect(createMemo(() => projects()?.follow && !state.value()?.shown && followed()), (folder) => {
    // A seat whose folder has gone says so itself.
    if (folder) link.call("project.open", { folder, follow: true }).catch(() => {});
  });

  return {
    preset,
    setPreset,
    projects,
    root,
    shells: createMemo(() => state.value()?.shells ?? []),
    requests,
    setRequests,
    show: (pane) => request({ root: untrack(root), pane }),
    openFile: (path, line) => openIn(root(), path, line),
    openMention(path, line, folder): void {
      const project = root() ?? "";
      status.watch(link.call("files.locate", { root: project, path, folder }).then((at) => openIn(project, at, line)));
    },
    quoted,
    setQuoted,
    sendToRoom(text): void {
      if (preset() === "workbench") request({ root: root(), pane: { kind: "room" } });
      setQuoted((before) => before + text);
    },
  };
}
