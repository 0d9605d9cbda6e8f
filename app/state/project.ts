import { type Accessor, createContext, createEffect, createMemo, createSignal, type Setter } from "solid-js";
import type { GitStatus, Port } from "../../core/protocol/workspace.ts";
import { t } from "../strings/wording.ts";
import type { App } from "./app.ts";
import { createLive, type Live, touches } from "./live.ts";

type ProjectDialog = "folder" | "find" | "trash";

/** What the tree, the panes and the status line share of the open project. */
export interface ProjectView {
  git: Live<GitStatus>;
  /** Whether git can see any of these changes, which it cannot in an ignored folder. */
  seenByGit(changed: readonly string[]): boolean;
  ports: Accessor<Port[]>;
  lookForPorts(): void;
  /** The file of the pane that was last active. */
  activePath: Accessor<string | undefined>;
  setActivePath: Setter<string | undefined>;
  /** The files that have unsaved text. It is a new set each time that some is stored. */
  unsaved: Accessor<ReadonlySet<string>>;
  setUnsaved: Setter<ReadonlySet<string>>;
  /** What the person last renamed or deleted (`to` is null), for its panes to follow. */
  moved: Accessor<{ from: string; to: string | null } | undefined>;
  setMoved: Setter<{ from: string; to: string | null } | undefined>;
  dialog: Accessor<ProjectDialog | undefined>;
  showDialog: Setter<ProjectDialog | undefined>;
  /** Whether the tree is to take the keyboard, as soon as it is there. */
  treeWanted: Accessor<boolean>;
  setTreeWanted: Setter<boolean>;
  /** `path:lines` as the seats of this topic can find it: in full, if one of them works in another folder. */
  cite(path: string, lines: string): string;
}

export const ProjectContext = createContext<ProjectView>();

/** Nothing is watched or asked while `inView` is false. */
export function createProjectView(app: App, inView: Accessor<boolean>): ProjectView {
  const { bench, call, link, present, status } = app;
  const root = createMemo(() => inView() ? bench.root() : null);
  const [ports, setPorts] = createSignal<Port[]>([]);
  const [activePath, setActivePath] = createSignal<string>();
  const [unsaved, setUnsaved] = createSignal<ReadonlySet<string>>(new Set());
  const [moved, setMoved] = createSignal<{ from: string; to: string | null }>();
  const [dialog, showDialog] = createSignal<ProjectDialog>();
  const [treeWanted, setTreeWanted] = createSignal(false);

  function lookForPorts(): void {
    const asked = root();
    // The list is a convenience, and the next look may do better.
    if (asked) call("project.ports", { root: asked }).then((found) => asked === root() && setPorts(found), () => {});
  }

  createEffect(() => ({ watched: root(), address: link.address() }), ({ watched, address }) => {
    setPorts([]);
    if (!watched || !address) return;
    status.watch(call("workbench.watch", { on: true }));
    const stop = link.listen((event) => {
      if (event.type === "ports" && event.root === watched) setPorts(event.ports);
      if (event.type === "watch-partial") status.say({ tone: "plain", text: t("project.partial") });
    });
    addEventListener("focus", lookForPorts);
    return () => {
      stop();
      removeEventListener("focus", lookForPorts);
      // A lost connection has stopped watching by itself.
      call("workbench.watch", { on: false }).catch(() => {});
    };
  });
  // An agent starts or stops a server within a turn, so its change of state is the moment to look.
  const activity = createMemo(() => [root(), !link.address(), ...app.seats().map(({ state }) => state)].join());
  createEffect(activity, lookForPorts);

  const seenByGit = (changed: readonly string[]): boolean =>
    changed.some((path) => !git.value()?.ignored.some((folder) => path !== folder && touches([folder], path)));
  const git: Live<GitStatus> = createLive(link, () => {
    const asked = root();
    return asked ? () => call("git.status", { root: asked }) : undefined;
  }, seenByGit);

  return {
    git,
    seenByGit,
    ports,
    lookForPorts,
    activePath,
    setActivePath,
    unsaved,
    setUnsaved,
    moved,
    setMoved,
    dialog,
    showDialog,
    treeWanted,
    setTreeWanted,
    cite: (path, lines) => `\`${present().every(({ cwd }) => cwd === root()) ? "" : `${root()}/`}${path}:${lines}\``,
  };
}
