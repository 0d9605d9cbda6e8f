import * as z from "zod/mini";

// A `root` is the real path of a project's folder. A `path` is relative to it, with `/` on every platform.

export const Entry = z.object({ name: z.string(), folder: z.boolean(), link: z.boolean() });
export type Entry = z.infer<typeof Entry>;

export const FileText = z.object({
  /** With `\n` for every line end and no byte-order mark. Empty for a binary file. */
  text: z.string(),
  /** Names the bytes that were read. A save must give it back. */
  version: z.string(),
  /** Only `text` can be saved. */
  kind: z.enum(["text", "not-utf8", "binary"]),
});
export type FileText = z.infer<typeof FileText>;

/** Text that has not been saved, and the version that it was made from: null if the file was not there. */
export const Unsaved = z.object({ text: z.string(), version: z.nullable(z.string()) });
export type Unsaved = z.infer<typeof Unsaved>;

export const TrashedFile = z.object({
  id: z.string(),
  path: z.string(),
  at: z.string(),
  /** Deleted, the disk's version that a save replaced, or unsaved text that was given up. */
  reason: z.enum(["deleted", "replaced", "discarded"]),
});
export type TrashedFile = z.infer<typeof TrashedFile>;

export const Change = z.object({ path: z.string(), kind: z.enum(["added", "modified", "deleted", "conflict"]) });
export type Change = z.infer<typeof Change>;

export const GitStatus = z.object({
  /** `none` is a folder that is in no repository; `missing` is a machine without git. */
  git: z.enum(["ready", "none", "missing"]),
  /** The branch, or the short id of a detached HEAD. Empty unless git is ready. */
  branch: z.string(),
  /** The id of HEAD or, before the first commit, of the empty tree. Empty unless git is ready. */
  commit: z.string(),
  /** How the files differ from HEAD. */
  changes: z.array(Change),
  /** Ignored files and folders. What lies in such a folder is not listed. */
  ignored: z.array(z.string()),
});
export type GitStatus = z.infer<typeof GitStatus>;

/** What the files are compared with. */
export const Base = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("head") }),
  /** The commit that was checked out then. */
  z.object({ kind: z.literal("time"), at: z.iso.datetime({ offset: true }) }),
  /** The commit at which HEAD left that branch. */
  z.object({ kind: z.literal("branch"), branch: z.string() }),
]);
export type Base = z.infer<typeof Base>;

/** Each of the `lines` starts with "+", "-" or " ". */
export const Hunk = z.object({ oldStart: z.int(), newStart: z.int(), lines: z.array(z.string()) });
export type Hunk = z.infer<typeof Hunk>;

export const Diff = z.object({ hunks: z.array(Hunk), omitted: z.nullable(z.enum(["binary", "large", "lfs"])) });
export type Diff = z.infer<typeof Diff>;

export const Port = z.object({ port: z.int(), program: z.string() });
export type Port = z.infer<typeof Port>;

export const Projects = z.object({
  root: z.nullable(z.string()),
  /** The latest first. */
  recent: z.array(z.string()),
  /** Whether the project follows the selected seat's working directory. */
  follow: z.boolean(),
});
export type Projects = z.infer<typeof Projects>;

export const Preset = z.enum(["room", "workbench"]);
export type Preset = z.infer<typeof Preset>;

/** A user's shell on a terminal. Its `id` is the page's, and outlives the backend in the layout. */
export const Shell = z.object({ id: z.string(), root: z.string(), terminal: z.string(), title: z.string() });
export type Shell = z.infer<typeof Shell>;

/** What `pullcept open` asks the page to show. The path is absolute. */
export const Shown = z.object({ path: z.string(), line: z.optional(z.int()) });
export type Shown = z.infer<typeof Shown>;

export const workspaceEvents = [
  z.object({ type: z.literal("projects"), projects: Projects }),
  /** These changed on disk; null means that anything may have. `.git` stands for the repository's own state. */
  z.object({ type: z.literal("files"), root: z.string(), paths: z.nullable(z.array(z.string())) }),
  /** The project has more folders than the system lets one program watch. */
  z.object({ type: z.literal("watch-partial"), root: z.string() }),
  z.object({ type: z.literal("ports"), root: z.string(), ports: z.array(Port) }),
  z.object({ type: z.literal("shells"), shells: z.array(Shell) }),
  z.object({ type: z.literal("show-path"), shown: Shown }),
] as const;
