import { join, resolve } from "node:path";
import { failure } from "../../core/protocol/failure.ts";
import type { Entry, FileText, GitStatus } from "../../core/protocol/workspace.ts";
import type { Platform } from "../os/platform.ts";
import { ifPresent } from "../os/file_failure.ts";
import { type Find, finder } from "./files/finder.ts";
import { mentionedFiles } from "./files/mentioned.ts";
import { listFolder, readText } from "./files/read.ts";
import { saveText } from "./files/save.ts";
import { walkFiles } from "./files/walk.ts";
import { openRepository, type Repository } from "./git/repository.ts";
import { listPaths, listSubmodules, readStatus } from "./git/status.ts";
import { isWithin, Scope } from "./scope.ts";

/** A file or a link, and its real place. */
export interface Looked {
  entry: string;
  info: Deno.FileInfo;
}

/** A folder that the person works in. It holds no resource, and every path goes through its scope. */
export class Project {
  readonly scope: Scope;
  readonly #platform: Platform;

  constructor(folder: string, platform: Platform) {
    this.scope = new Scope(folder);
    this.#platform = platform;
  }

  get root(): string {
    return this.scope.root;
  }

  list(path: string): Entry[] {
    return listFolder(this.scope, path);
  }

  /** Gives undefined for a missing file. */
  read(path: string): FileText | undefined {
    return readText(this.scope, path);
  }

  /** See `saveText`. */
  save(path: string, text: string, version: string | null): Promise<string> {
    return saveText(this.scope, path, text, version);
  }

  repository(): Promise<Repository | "none" | "missing"> {
    return openRepository(this.#platform, this.root);
  }

  /**
   * Every file that git does not ignore or, in a submodule and without git, that is not in a `node_modules`. Some may
   * be links, and some no files at all: see `looker`.
   */
  async files(): Promise<string[]> {
    const repository = await this.repository().catch(() => "none" as const);
    if (typeof repository === "string") return await walkFiles(this.root);
    const [listed, submodules] = await Promise.all([listPaths(repository), listSubmodules(repository)]);
    // A repository further up can ignore the whole project.
    if (listed.length === 0) return await walkFiles(this.root);
    const inner = submodules.filter((path) => listed.includes(path)).map(async (path) => {
      const folder = join(this.root, path);
      const isOwn = await Deno.realPath(folder).then((real) => real === folder, () => false);
      return isOwn ? (await walkFiles(folder)).map((file) => `${path}/${file}`) : [];
    });
    return listed.concat(...await Promise.all(inner));
  }

  /** Looks at the paths of one listing by `files`. Gives undefined for one that has gone, is a folder or lies outside. */
  looker(): (path: string) => Looked | undefined {
    const entryOf = this.scope.entries();
    return (path) => {
      try {
        const entry = entryOf(path);
        const info = Deno.lstatSync(entry);
        return info.isDirectory ? undefined : { entry, info };
      } catch {
        return undefined;
      }
    };
  }

  /** Finds among the files that there are now. */
  async finder(): Promise<Find> {
    const look = this.looker();
    return finder(await this.files(), (path) => look(path) !== undefined);
  }

  /** The file that a mention means: seen from `folder`, from the root, or the only one whose path ends so. */
  async locate(path: string, folder = ""): Promise<string> {
    const near = resolve(this.root, folder, path);
    for (const candidate of isWithin(this.root, near) ? [near, path] : [path]) {
      const real = this.scope.resolve(candidate);
      if (ifPresent(real, Deno.statSync)?.isFile) return this.scope.relative(real);
    }
    const [only, ...others] = mentionedFiles(path, this.root, await this.files()).filter(this.looker());
    if (only === undefined || others.length > 0) throw failure(only ? "path-ambiguous" : "path-missing", { path });
    return only;
  }

  /** Throws `git-failed` for a repository that git refuses. */
  async status(): Promise<GitStatus> {
    const repository = await this.repository();
    if (typeof repository === "string") return { git: repository, branch: "", commit: "", changes: [], ignored: [] };
    return await readStatus(repository);
  }
}
