import { basename, join, relative } from "node:path";
import type { Emit } from "../../../core/protocol/events.ts";
import { isDraft } from "../files/draft.ts";
import type { Find } from "../files/finder.ts";
import { childrenOf, UNWALKED } from "../files/walk.ts";
import { ignoredAmong } from "../git/status.ts";
import type { Project } from "../project.ts";
import { isWithin } from "../scope.ts";
import { inotifyWatcher } from "./inotify.ts";
import { recursiveWatcher } from "./recursive.ts";
import type { Watcher } from "./watcher.ts";

/** One save is several events. */
const GATHER_MS = 30;
const MAX_PATHS = 1000;

/** The files in git's own folder that say what HEAD, the index and the branches are. */
const GIT_STATE = /^(HEAD|index|packed-refs|(logs|refs|reftable|info)([/\\].*)?)$/;

/** Tells pages what changes in a project. On Linux, an ignored folder is watched only once a page has looked into it. */
export class ProjectWatch implements Disposable {
  readonly #project: Project;
  readonly #emit: Emit;
  readonly #watcher: Watcher;
  #changed: Set<string> | null = new Set();
  #appeared: string[] = [];
  #gitFolder: string;
  #gathering: ReturnType<typeof setTimeout> | undefined;
  #finder: Promise<Find> | undefined;
  #finderStale = false;
  #disposed = false;

  constructor(project: Project, emit: Emit) {
    this.#project = project;
    this.#emit = emit;
    this.#gitFolder = join(project.root, ".git");
    const watcher = Deno.build.os === "linux" ? inotifyWatcher : recursiveWatcher;
    this.#watcher = watcher((path, folder) => this.#note(path, folder));
    this.#watcher.add(project.root);
    this.#cover([""]);
  }

  /** Takes the real path of a folder. */
  include(folder: string): void {
    this.#watcher.add(folder);
  }

  /** After a change, the files are listed again when a search begins, and not at each of its keys. */
  async find(query: string, most: number): Promise<string[]> {
    if (query === "" && this.#finderStale) [this.#finder, this.#finderStale] = [undefined, false];
    this.#finder ??= this.#project.finder().catch((error) => {
      this.#finder = undefined;
      throw error;
    });
    return (await this.#finder)(query, most);
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    clearTimeout(this.#gathering);
    this.#watcher[Symbol.dispose]();
  }

  #note(changed: string | null, folder = false): void {
    if (changed !== null && isDraft(basename(changed))) return;
    const { scope } = this.#project;
    const inGit = changed !== null && changed !== this.#gitFolder && isWithin(this.#gitFolder, changed);
    if (inGit && !GIT_STATE.test(relative(this.#gitFolder, changed))) return;
    const path = changed === null ? null : inGit ? ".git" : scope.relative(changed);
    if (path === null || this.#changed?.size === MAX_PATHS) this.#changed = null;
    else this.#changed?.add(path);
    // Lost events, a new repository or new ignore rules can each change which folders count.
    if (path === null || changed === this.#gitFolder || path.endsWith(".gitignore")) this.#appeared.push("");
    else if (folder && !path.split("/").some((name) => UNWALKED.has(name))) this.#appeared.push(path);
    this.#gathering ??= setTimeout(() => this.#tell(), GATHER_MS);
  }

  #tell(): void {
    const paths = this.#changed && [...this.#changed];
    this.#gathering = undefined;
    this.#finderStale = true;
    this.#changed = new Set();
    if (this.#appeared.length > 0) this.#cover([...new Set(this.#appeared.splice(0))]);
    this.#emit({ type: "files", root: this.#project.root, paths });
  }

  /** Watches folders and those under them, a level at a time so that git is asked once for each level. */
  async #cover(folders: string[]): Promise<void> {
    const { root } = this.#project;
    const opened = await this.#project.repository().catch(() => "none" as const);
    const repository = typeof opened === "string" ? undefined : opened;
    if (this.#disposed) return;
    if (repository) {
      this.#gitFolder = repository.gitFolder;
      for (const name of ["", "logs", "reftable"]) this.#watcher.add(join(repository.gitFolder, name));
    }
    if (this.#watcher.recursive) return;
    let covered = false;
    for (let level = folders; level.length > 0;) {
      const ignored = await (repository && ignoredAmong(repository, level).catch(() => undefined));
      const wanted = level.filter((folder) => folder === "" || !ignored?.has(folder));
      level = [];
      for (const folder of wanted) {
        if (this.#disposed) return;
        if (!this.#watcher.add(join(root, folder))) {
          return this.#emit({ type: "watch-partial", root });
        }
        covered = true;
        for (const next of (await childrenOf(root, folder)).folders) level.push(next);
      }
    }
    if (!covered || this.#disposed) return;
    // Files may have changed in a folder before its watch began.
    this.#changed = null;
    this.#gathering ??= setTimeout(() => this.#tell(), GATHER_MS);
  }
}
