import { setImmediate as pause } from "node:timers/promises";
import * as z from "zod/mini";
import { failure } from "../../../core/protocol/failure.ts";
import type { FileText } from "../../../core/protocol/workspace.ts";
import { withPlainEnds } from "../../workspace/files/line_ends.ts";
import { checkSize, looseText } from "../../workspace/files/read.ts";
import type { Looked, Project } from "../../workspace/project.ts";
import { isWithin } from "../../workspace/scope.ts";
import { MAX_RESULT } from "../loop/cut.ts";
import { type Tool, tool, type ToolContext } from "../loop/tool.ts";
import { editDiff } from "./edit_diff.ts";
import { matchesIn } from "./matches.ts";
import { holdsPrivateKey, isSecretIn, secretFiles } from "./secret_files.ts";

const MAX_MATCHES = 100;
/** A search reads from the disk for this long before it lets the backend do other work. */
const SLICE_MS = 5;

const MISREAD = "\n[The file is not UTF-8. Each \ufffd stands for bytes that could not be read.]";

const path = z.string().check(z.describe("Relative to the project."));
const folder = z.optional(z.string().check(z.describe("A folder of the project; its root by default.")));
const count = (what: string) => z.optional(z.int().check(z.gte(1), z.describe(what)));

/** The tools that read and edit a project. The app's own `dataFolder` is closed to them, even if it lies inside. */
export function fileTools(project: Project, dataFolder: string): Tool[] {
  const { scope } = project;
  let linked: Promise<Set<string>> | undefined;

  /** The project's name for what a path really leads to. */
  function realName(given: string): string {
    const real = scope.resolve(given);
    if (isWithin(dataFolder, real)) throw failure("outside-project", { path: given, root: scope.root });
    return scope.relative(real);
  }

  /** The one place that reads a file, and that says whether it takes a yes. */
  async function open(given: string): Promise<{ name: string; file: FileText | undefined; secret: boolean }> {
    const known = await (linked ??= secretFiles(project).then((names) => new Set(names)));
    const name = realName(given);
    const file = project.read(name);
    const secret = known.has(name) || isSecretIn(project, name) || isSecretIn(project, given.replaceAll("\\", "/")) ||
      holdsPrivateKey(file?.text ?? "");
    return { name, file, secret };
  }

  async function read(given: string, { ask }: ToolContext): Promise<{ name: string; file: FileText | undefined }> {
    const { name, file, secret } = await open(given);
    if (file?.kind === "binary") throw failure("tool-not-text", { path: name });
    if (file && secret) await ask({ kind: "read", path: name });
    return { name, file };
  }

  /** Few files hold what is wanted, so a plain read comes before the checks that make `open` ten times as slow. */
  async function searchable(name: string, { entry, info }: Looked, wanted: string): Promise<string> {
    try {
      checkSize(name, info.size);
      if (info.isFile && !looseText(Deno.readFileSync(entry)).toLowerCase().includes(wanted)) return "";
      const { file, secret } = await open(name);
      return secret ? "" : file?.text ?? "";
    } catch {
      // It is too large, cannot be read, or is a link that leads out.
      return "";
    }
  }

  return [
    tool("list_files", "List one folder of the project. Folders end in /.", { path: folder }, ({ path = "." }) => {
      return project.list(realName(path)).map(({ name, folder }) => folder ? `${name}/` : name).join("\n");
    }),

    tool(
      "read_file",
      "Read a text file of the project. For one that usually holds secrets, the person is asked first.",
      { path, line: count("The first line to read; 1 by default."), lines: count("How many lines at most.") },
      async ({ path, line = 1, lines = Infinity }, context) => {
        const { name, file } = await read(path, context);
        if (!file) throw failure("path-missing", { path: name });
        const all = context.mask(file.text).split("\n");
        if (line > all.length) return `[The file has only ${all.length} lines.]`;
        let room = MAX_RESULT - 200;
        const shown = all.slice(line - 1, line - 1 + lines).filter((text, at) =>
          (room -= text.length + 1) > 0 || at === 0
        );
        const next = line + shown.length;
        const rest = `\n[The file has ${all.length} lines. Read on with line: ${next}.]`;
        const text = shown.join("\n");
        const misread = file.kind === "not-utf8" && text.includes("\ufffd");
        return text + (misread ? MISREAD : "") + (next <= all.length ? rest : "");
      },
    ),

    tool(
      "search_files",
      "Find a text, in any letter case, in the names and lines of the project's files. It is no pattern. " +
        "Files that git ignores or that usually hold secrets are not read.",
      { text: z.string().check(z.minLength(1)), path: folder },
      async ({ text, path = "." }, { mask, signal }) => {
        const under = realName(path);
        const names = (await project.files()).filter((name) => under === "" || `${name}/`.startsWith(`${under}/`));
        const found: string[] = [];
        const [look, wanted] = [project.looker(), text.toLowerCase()];
        let began = performance.now();
        for (const name of names) {
          if (found.length > MAX_MATCHES) break;
          const looked = look(name);
          if (looked && name.toLowerCase().includes(wanted)) found.push(name);
          const lines = looked ? matchesIn(await searchable(name, looked, wanted), text, MAX_MATCHES, mask) : [];
          found.push(...lines.map((match) => `${name}:${match}`));
          if (performance.now() - began < SLICE_MS) continue;
          await pause(undefined, { signal });
          began = performance.now();
        }
        const more = found.length > MAX_MATCHES ? ["[There are more. Narrow the search.]"] : [];
        return [...found.slice(0, MAX_MATCHES), ...more].join("\n") || "No match.";
      },
    ),

    tool(
      "edit_file",
      "Replace one passage of a file, or make a new file. The person sees the diff and must approve it.",
      {
        path,
        old_text: z.string().check(z.describe("The exact passage, which must occur once. Empty for a new file.")),
        new_text: z.string(),
      },
      async ({ path, old_text, new_text }, context) => {
        const { name, file } = await read(path, context);
        if (file?.kind === "not-utf8") throw failure("file-not-text", { path: name });
        const before = file?.text ?? "";
        const [old, replacement] = [withPlainEnds(old_text), withPlainEnds(new_text)];
        if (old === "" && before !== "") throw failure("tool-edit-exists", { path: name });
        if (old !== "" && !file) throw failure("path-missing", { path: name });
        // The masked text is counted first, or whether a guess matches would give a secret away.
        for (const text of old === "" ? [] : [context.mask(before), before]) {
          const count = text.split(old).length - 1;
          if (count !== 1) throw failure("tool-edit-match", { path: name, count });
        }
        const after = before.replace(old, () => replacement);
        await context.ask({ kind: "edit", path: name, diff: editDiff(before, after) });
        // A link made meanwhile must not lead the edit to a file that the person was not shown.
        if (realName(name) !== name) throw failure("file-changed", { path: name });
        await project.save(name, after, file?.version ?? null);
        return `Saved ${name}.`;
      },
    ),
  ];
}
