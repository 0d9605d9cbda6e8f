import { resolve } from "node:path";
import { failure } from "../../core/protocol/failure.ts";
import type { Entry, FileText, GitStatus } from "../../core/protocol/workspace.ts";
import type { Platform } from "../os/platform.ts";
import { ifPresent } from "../os/file_failure.ts";
import { listFolder, readText } from "./files/read.ts";
import { saveText } from "./files/save.ts";
import { walkFiles } from "./files/walk.ts";
import { openRepository, type Repository } from "./git/repository.ts";
import { listFiles, readStatus } from "./git/status.ts";
import { isWithin, Scope } from "./scope.ts";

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

  /** Every file that git does not ignore or, without git, that is not in a `node_modules`. Some may be links. */
  async files(): Promise<string[]> {
    const repository = await this.repository().catch(() => "none" as const);
    const listed = typeof repository === "string" ? [] : await listFiles(repository);
    // A repository further up can ignore the whole project.
    return listed.length > 0 ? listed : await walkFiles(this.root);
  }

  /** The file that a mention means: seen from `folder`, from the root, or the only one whose path ends so. */
  async locate(path: string, folder = ""): Promise<string> {
    const near = resolve(this.root, folder, path);
    for (const candidate of isWithin(this.root, near) ? [near, path] : [path]) {
      const real = this.scope.resolve(candidate);
      if (ifPresent(real, Deno.statSync)?.isFile) return this.scope.relative(real);
    }
    const ending = `/${path.replaceAll("\\", "/").replace(/^\.\//, "")}`;
    const [only, ...others] = (await this.files()).filter((file) => file.endsWith(ending));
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
