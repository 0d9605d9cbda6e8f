import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import * as z from "zod/mini";
import type { Handlers } from "../../core/protocol/call.ts";
import type { workspaceCalls } from "../../core/protocol/calls/workspace.ts";
import type { Emit } from "../../core/protocol/events.ts";
import { failure } from "../../core/protocol/failure.ts";
import { Preset, type Shown, Unsaved } from "../../core/protocol/workspace.ts";
import { ifPresent } from "../os/file_failure.ts";
import { createEntry, renameEntry } from "./files/arrange.ts";
import { readBytes, versionOf } from "./files/read.ts";
import { FileTrash } from "./files/trash.ts";
import { changesSince } from "./git/changes.ts";
import { diffFile } from "./git/diff.ts";
import { type Repository, workTreeOf } from "./git/repository.ts";
import { listBranches } from "./git/status.ts";
import { loopbackUrl, probe } from "./probe.ts";
import { isWithin } from "./scope.ts";
import type { Attention } from "./watch/attention.ts";
import type { Workspace } from "./workspace.ts";

const MAX_FOUND = 50;

export interface WorkspaceHandlerParts {
  dataFolder: string;
  workspace: Workspace;
  attention: Attention;
  emit: Emit;
  /** The backend's own, if it listens. */
  port(): number | undefined;
}

export function workspaceHandlers(parts: WorkspaceHandlerParts): Handlers<typeof workspaceCalls> {
  const { workspace, attention, emit } = parts;
  const { records, shells } = workspace;
  const trash = new FileTrash(parts.dataFolder, records);
  let shown: Shown | null = null;

  async function repositoryOf(root: string): Promise<Repository> {
    const repository = await workspace.at(root).repository();
    if (typeof repository !== "string") return repository;
    throw failure("git-failed", { detail: repository === "none" ? "there is none here" : "git is not installed" });
  }

  /** A page hears of changes to whatever it has read, even in an ignored folder. */
  function watchFolderOf(root: string, path: string): void {
    attention.watch?.include(dirname(workspace.at(root).scope.resolve(path)));
  }

  return {
    "workbench.state": () => ({
      preset: records.get(["preset"], Preset) ?? "room",
      projects: workspace.projects,
      shells: shells.list(),
      shown,
    }),
    "workbench.preset": ({ preset }) => records.set(["preset"], preset),
    "workbench.show": (asked) => {
      if (parts.port() === undefined) throw failure("no-backend", {});
      emit({ type: "show-path", shown: shown = asked });
    },
    "workbench.watch": ({ on }, { signal }) => attention.set(signal, on),
    "layout.get": ({ root }) => ({
      layout: records.get(["layout", root], z.string()) ?? null,
      unsaved: records.names("unsaved", root),
    }),
    "layout.set": ({ root, layout }) => records.set(["layout", root], layout),

    "project.open": ({ folder, follow }) => void workspace.open(folder, follow),
    "project.follow": ({ follow }) => workspace.setFollow(follow),
    "project.reveal": ({ path }) => {
      shown = null;
      const real = ifPresent(path, Deno.realPathSync);
      if (!real) throw failure("path-missing", { path });
      if (Deno.statSync(real).isDirectory) return { root: workspace.open(real, false).root, path: null };
      const current = workspace.project?.root;
      const folder = current && isWithin(current, real) ? current : workTreeOf(dirname(real)) ?? dirname(real);
      const { root, scope } = workspace.open(folder, false);
      return { root, path: scope.relative(real) };
    },
    "project.ports": ({ root }) => workspace.ports(workspace.at(root)),

    "files.list": ({ root, path }) => {
      const project = workspace.at(root);
      attention.watch?.include(project.scope.resolve(path));
      return project.list(path);
    },
    "files.find": async ({ root, query }) => {
      const project = workspace.at(root);
      return await attention.watch?.find(query, MAX_FOUND) ?? (await project.finder())(query, MAX_FOUND);
    },
    "files.locate": ({ root, path, folder }) => workspace.at(root).locate(path, folder),
    "files.create": ({ root, path, folder }) => createEntry(workspace.at(root).scope, path, folder),
    "files.rename": ({ root, path, to }) => renameEntry(workspace.at(root).scope, path, to),
    "files.delete": ({ root, path }) => trash.delete(workspace.at(root).scope, path),
    "files.trash": ({ root }) => trash.list(workspace.at(root).scope),
    "files.restore": ({ root, id }) => trash.restore(workspace.at(root).scope, id),
    "files.empty-trash": ({ root }) => trash.empty(workspace.at(root).scope),

    "file.read": ({ root, path }) => {
      watchFolderOf(root, path);
      return workspace.at(root).read(path) ?? null;
    },
    "file.version": ({ root, path }) => {
      watchFolderOf(root, path);
      const bytes = readBytes(workspace.at(root).scope, path);
      return bytes ? versionOf(bytes) : null;
    },
    "file.base64": ({ root, path }) => {
      watchFolderOf(root, path);
      const bytes = readBytes(workspace.at(root).scope, path);
      if (!bytes) throw failure("path-missing", { path });
      return Buffer.from(bytes).toString("base64");
    },
    "file.save": async ({ root, path, text, version, replacing }) => {
      const project = workspace.at(root);
      // Text for a path that leads outside must not be kept below.
      project.scope.resolve(path);
      const replaced = replacing && readBytes(project.scope, path);
      if (replaced) await trash.keep(project.scope, path, replaced, "replaced");
      // If the save is refused or cut short, the text is still here.
      records.set(["unsaved", root, path], { text, version: replacing ? null : version });
      const saved = await project.save(path, text, version);
      if (records.get(["unsaved", root, path], Unsaved)?.text === text) records.set(["unsaved", root, path], undefined);
      return saved;
    },
    "unsaved.get": ({ root, path }) => records.get(["unsaved", root, path], Unsaved) ?? null,
    "unsaved.set": ({ root, path, unsaved }) => records.set(["unsaved", root, path], unsaved ?? undefined),
    "unsaved.discard": async ({ root, path, text }) => {
      await trash.keep(workspace.at(root).scope, path, new TextEncoder().encode(text), "discarded");
      records.set(["unsaved", root, path], undefined);
    },

    "git.status": ({ root }) => workspace.at(root).status(),
    "git.branches": async ({ root }) => listBranches(await repositoryOf(root)),
    "git.changes": async ({ root, base }) => changesSince(await repositoryOf(root), base),
    "git.diff": async ({ root, commit, path }) =>
      diffFile(await repositoryOf(root), workspace.at(root).scope, commit, path),

    "shell.open": ({ root, id }) => shells.open(id, workspace.at(root).root),
    "shell.close": ({ id }) => shells.close(id),

    "browser.probe": async ({ address, pagePort }) => {
      const url = loopbackUrl(address, [parts.port() ?? pagePort, pagePort]);
      return { url: url.href, answer: await probe(url, pagePort) };
    },
  };
}
