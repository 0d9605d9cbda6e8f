import path, { basename, dirname, join, relative, resolve, sep } from "node:path";
import { failure } from "../../core/protocol/failure.ts";
import { fileFailure, ifPresent } from "../os/file_failure.ts";

const MAX_LINKS = 40;

/** To Windows these are a device, a hidden stream, or another spelling of some other name. */
const NOT_A_WINDOWS_NAME = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)|[:<>"|?*]|[. ]$/i;

/** Whether `inner` is `outer` or lies in it, by their spelling alone. */
export function isWithin(outer: string, inner: string, paths = path): boolean {
  const between = paths.relative(outer, inner);
  return between.split(paths.sep)[0] !== ".." && !paths.isAbsolute(between);
}

/** The absolute spelling of a path, or a failure for one that must not even be looked up. */
export function spell(root: string, given: string, paths = path): string {
  if (given.includes("\0")) throw failure("bad-path", { path: given });
  const absolute = paths.resolve(root, given);
  if (paths.sep === "/") return absolute;
  const drive = paths.parse(absolute).root;
  // Merely looking at \\host\share sends the user's credentials to that host.
  if (drive.startsWith("\\\\") && !isWithin(root, absolute, paths)) {
    throw failure("outside-project", { path: given, root });
  }
  if (absolute.slice(drive.length).split(paths.sep).some((name) => NOT_A_WINDOWS_NAME.test(name))) {
    throw failure("bad-path", { path: given });
  }
  return absolute;
}

/** A project's folder as a boundary. Paths may be relative to it or absolute, and need not exist. */
export class Scope {
  /** The folder's real path. */
  readonly root: string;

  constructor(folder: string) {
    try {
      this.root = Deno.realPathSync(folder);
    } catch (error) {
      throw fileFailure(folder, error);
    }
  }

  /**
   * The real path that reading or writing `given` would reach. Use it in place of `given`.
   * Throws `outside-project` or `bad-path`.
   */
  resolve(given: string): string {
    const real = this.#follow(spell(this.root, given), { left: MAX_LINKS, given });
    if (!isWithin(this.root, real)) throw failure("outside-project", { path: given, root: this.root });
    return real;
  }

  /** Like `resolve`, but a link at the end is itself the thing meant, as in renaming it. Never the root. */
  entry(given: string): string {
    const absolute = spell(this.root, given);
    if (absolute === this.root) throw failure("bad-path", { path: given });
    return join(this.resolve(dirname(absolute)), basename(absolute));
  }

  /** `entry` for the many paths of one listing, which looks each folder up once. Do not keep it for long. */
  entries(): (path: string) => string {
    const folders = new Map<string, string>();
    return (path) => join(folders.getOrInsertComputed(dirname(path), (folder) => this.resolve(folder)), basename(path));
  }

  /** The project's name for a real path inside it, with `/` on every platform. */
  relative(real: string): string {
    return relative(this.root, real).replaceAll(sep, "/");
  }

  /** Goes name by name, as the system's own lookup fails at a missing target and would visit any host. */
  #follow(absolute: string, links: { left: number; given: string }): string {
    if (absolute === this.root || dirname(absolute) === absolute) return absolute;
    const folder = this.#follow(dirname(absolute), links);
    const here = join(folder, basename(absolute));
    const info = ifPresent(here, Deno.lstatSync);
    if (!info) return here;
    // The real path also settles letter case and Windows' short names.
    if (!info.isSymlink) return ifPresent(here, Deno.realPathSync) ?? here;
    if (links.left-- === 0) throw failure("bad-path", { path: links.given });
    const target = Deno.readLinkSync(here).replace(/^\\\\\?\\(?=\w:)/, "");
    // A `..` in the target applies to where the names before it really lead.
    const { root } = path.parse(target);
    return target.slice(root.length).split(sep).reduce(
      (at, name) => name === ".." ? dirname(at) : this.#follow(spell(this.root, join(at, name)), links),
      resolve(folder, root),
    );
  }
}
