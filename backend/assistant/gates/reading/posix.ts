import type { Node, Parser } from "web-tree-sitter";
import { type Context, type Outcome, type Stream, type Trace, unchanged, UNKNOWN, type World } from "../trace.ts";
import { invoke, redirect } from "./invoke.ts";
import { isMisread } from "./posix_misreadings.ts";
import { PosixWords } from "./posix_words.ts";
import { readRoughly, type Statement } from "./rough.ts";
import { type Reader, spans, withTree } from "./syntax.ts";
import { assign, bind, inChain, inEach, inPipeline, inTurn, lookUp, withArguments } from "./worlds.ts";

const WORD =
  /^(word|(raw_|ansi_c_|translated_)?string|concatenation|(simple_|arithmetic_)?expansion|(command|process)_substitution|regex|extglob_pattern)$/;
const BRANCH = /^(elif_clause|else_clause|case_item|do_group)$/;
const SILENT = { text: "" };

interface Source {
  readonly text: string;
  readonly ends: ReadonlyMap<number, number>;
}

/** The grammar hangs a redirection on a whole list or pipeline, though it belongs to the last command. */
interface Place extends Context {
  readonly source: Source;
  readonly redirections?: readonly Node[];
}

export class PosixReader implements Reader {
  readonly #functions = new Map<string, string>();
  readonly #running = new Set<string>();

  constructor(readonly trace: Trace, private readonly parser: Parser) {}

  read(text: string, { shell, world, input }: Context): Outcome {
    const context = { shell, world, input };
    return withTree(this.trace, this.parser, text, (root) => {
      const substitutions = root.descendantsOfType(["command_substitution", "process_substitution"]);
      const ends = new Map(substitutions.map((node) => [text.indexOf("(", node.startIndex) - 1, node.endIndex]));
      const outcome = this.#visit(root, { ...context, source: { text, ends } });
      if (!root.hasError && !isMisread(root, text)) return outcome;
      this.trace.note("unparsed", {});
      return readRoughly(this.trace, text, context, (statement, now) => this.#rough(statement, now));
    });
  }

  #rough({ words, redirections }: Statement, context: Context): Outcome {
    const fields = (text: string): string[] => new PosixWords(this, context, text).fields();
    for (const { operator, target } of redirections) redirect(this.trace, context, operator, fields(target));
    return invoke(this, words.flatMap(fields), context);
  }

  #words(place: Place): PosixWords {
    return new PosixWords(this, place, place.source.text, place.source.ends);
  }

  #visit(node: Node, place: Place): Outcome {
    return this.trace.nested(() => {
      const { redirections, ...plain } = place;
      if (node.type === "command") return this.#command(node, plain, redirections ?? []);
      if (node.type === "list") return this.#list(node, place);
      if (node.type === "pipeline") return this.#pipeline(node, place);
      const input = this.#redirect(redirections ?? [], plain);
      return this.#compound(node, { ...plain, input });
    });
  }

  #each(nodes: readonly Node[], place: Place, optional?: (node: Node) => boolean): Outcome {
    return inTurn(this.trace, place, nodes, (node, { world }) => this.#visit(node, { ...place, world }), optional);
  }

  #compound(node: Node, place: Place): Outcome {
    const children = node.namedChildren;
    switch (node.type) {
      case "comment":
        return unchanged(place, SILENT);
      case "redirected_statement":
        return this.#redirected(node, place);
      case "variable_assignment":
        return { worlds: [this.#assign(node, place)], output: SILENT };
      case "function_definition":
        return this.#define(node, place);
      case "for_statement":
        return this.#loop(node, place);
      case "subshell":
        return unchanged(place, this.#each(children, place).output);
      case "if_statement":
        return this.#branches(node, place);
      case "while_statement":
        // A second round shows what the first leaves behind.
        return this.#each([...children, ...children], place, ({ type }) => type === "do_group");
      case "unset_command":
        this.trace.note("unknown-program", { program: "unset" });
        this.#each(children, place);
        return { worlds: [bind(place, children.map(({ text }) => [text, ""]))], output: SILENT };
      case "file_redirect":
        return unchanged(place, this.#redirect([node], place));
    }
    if (WORD.test(node.type)) {
      const value = this.#words(place).value(node.startIndex, node.endIndex);
      if (value.includes(UNKNOWN)) this.trace.note("unknown-word", {});
      if (node.parent?.type === "unary_expression") redirect(this.trace, place, "<", [value]);
      return unchanged(place, SILENT);
    }
    // Arithmetic runs the commands that it finds in a variable's value, and these builtins can give names new meanings.
    const opener = node.firstChild?.type === "test_operator" ? node.firstChild.text : node.firstChild?.type ?? "";
    if (/^(\(\(|\[\[|declare|typeset|local|readonly|-v)$/.test(opener) || node.type === "c_style_for_statement") {
      this.trace.note("unknown-program", { program: opener });
    }
    if (opener === "export" && (children.length === 0 || children.some(({ type }) => type !== "variable_assignment"))) {
      this.trace.note("prints-environment", { program: opener });
    }
    const isOptional = (child: Node): boolean => BRANCH.test(child.type) || child.nextSibling?.type === "&";
    return this.#each(children, place, isOptional);
  }

  /** A long chain is a deep tree, so it is laid flat. What follows `&&` runs only if all before it did. */
  #list(node: Node, { redirections, ...place }: Place): Outcome {
    const links: { operator?: string; node: Node }[] = [];
    let left: Node | null = node;
    for (; left?.type === "list"; left = left.firstChild) {
      if (left.lastChild) links.push({ operator: left.child(1)?.type, node: left.lastChild });
    }
    if (left) links.push({ node: left });
    return inChain(this.trace, place, links.reverse(), (link, world) => {
      return this.#visit(link, { ...place, world, redirections: link.endIndex === node.endIndex ? redirections : [] });
    });
  }

  #pipeline(node: Node, { redirections, ...place }: Place): Outcome {
    return inPipeline(place, node.namedChildren, (part, { input }) => {
      return this.#visit(part, { ...place, input, redirections: part.endIndex === node.endIndex ? redirections : [] });
    });
  }

  /** The grammar puts the rest of a here-document's first line inside its redirection. */
  #redirected(node: Node, place: Place): Outcome {
    const body = node.childForFieldName("body");
    const own = node.namedChildren.filter((child) => child.id !== body?.id);
    const documents = own.filter(({ type }) => type === "heredoc_redirect");
    const redirections = [...own, ...documents.flatMap((document) => document.childrenForFieldName("redirect"))];
    const outcome = body
      ? this.#visit(body, { ...place, redirections })
      : unchanged(place, this.#redirect(redirections, place));
    const rest = documents.flatMap((document) => [
      ...document.namedChildren.filter(({ type }) => type === "pipeline"),
      ...document.childrenForFieldName("right"),
    ]);
    if (rest.length === 0) return outcome;
    return inEach(this.trace, outcome.worlds, (world) => this.#each(rest, { ...place, world, input: outcome.output }));
  }

  /** Records redirections, and returns the input that they leave the command with. */
  #redirect(nodes: readonly Node[], place: Place): Stream | undefined {
    let { input } = place;
    for (const node of nodes) {
      const words = this.#words(place);
      const body = node.namedChildren.find(({ type }) => type === "heredoc_body");
      if (body) {
        const quoted = /['"\\]/.test(node.namedChildren.find(({ type }) => type === "heredoc_start")?.text ?? "");
        input = quoted ? { text: body.text } : words.document(body.startIndex, body.endIndex);
      }
      const [target] = spans(node.namedChildren.filter(({ type }) => type !== "file_descriptor"), place.source.text);
      if (!target || node.type === "heredoc_redirect") continue;
      if (node.type === "herestring_redirect") {
        input = { text: words.value(target.start, target.end), downloaded: words.downloaded };
        continue;
      }
      const operator = node.children.find(({ isNamed }) => !isNamed)?.type ?? ">";
      redirect(this.trace, place, operator, words.fields(target.start, target.end));
      if (operator === "<") input = { text: words.substituted ?? UNKNOWN, downloaded: words.downloaded };
    }
    return input;
  }

  #assign(node: Node, place: Place): World {
    const name = node.childForFieldName("name")?.text ?? "";
    if (name.includes("[")) this.#each(node.namedChildren.slice(0, 1), place);
    const value = node.childForFieldName("value");
    const parts = value?.type === "array" ? value.namedChildren : value ? [value] : [];
    const text = parts.map(({ startIndex, endIndex }) => this.#words(place).value(startIndex, endIndex)).join(" ");
    const before = node.child(1)?.type === "+=" ? lookUp(name, place) ?? UNKNOWN : "";
    if (name.includes("[")) this.trace.note("unknown-word", {});
    return assign(this.trace, place, name, before + text);
  }

  /** The grammar has no node for what follows `then`, which runs as a whole or not at all. */
  #branches(node: Node, place: Place): Outcome {
    const then = node.children.find(({ type }) => type === "then")?.startIndex ?? 0;
    const partOf = ({ type, startIndex }: Node): number =>
      BRANCH.test(type) ? startIndex : startIndex > then ? then : -1;
    const parts = [...Map.groupBy(node.namedChildren, partOf)];
    return inTurn(
      this.trace,
      place,
      parts,
      ([, nodes], { world }) => this.#each(nodes, { ...place, world }),
      ([at]) => at >= 0,
    );
  }

  #loop(node: Node, place: Place): Outcome {
    const name = node.childForFieldName("variable")?.text ?? "";
    const words = this.#words(place);
    const values = spans(node.childrenForFieldName("value"), place.source.text)
      .flatMap(({ start, end }) => words.fields(start, end));
    const body = node.childrenForFieldName("body");
    return inTurn(this.trace, place, values.length > 0 ? values : [UNKNOWN], (value, context) => {
      return this.#each(body, { ...place, world: assign(this.trace, context, name, value) });
    });
  }

  #define(node: Node, place: Place): Outcome {
    const name = node.childForFieldName("name")?.text ?? "";
    const body = node.childForFieldName("body");
    const forks = body?.descendantsOfType("command").some((call) =>
      call.childForFieldName("name")?.text === name &&
      (call.parent?.type === "pipeline" || call.nextSibling?.type === "&")
    );
    if (forks) this.trace.note("fork-bomb", {});
    this.#functions.set(name, place.source.text.slice(body?.startIndex, node.endIndex));
    this.#call(name, [UNKNOWN], place);
    return unchanged(place, SILENT);
  }

  #call(name: string, args: readonly string[], context: Context): Outcome | undefined {
    const body = this.#functions.get(name);
    if (body === undefined || this.#running.has(name)) return undefined;
    this.#running.add(name);
    const outcome = this.read(body, { ...context, world: withArguments(context, args) });
    this.#running.delete(name);
    return outcome;
  }

  #command(node: Node, place: Place, outer: readonly Node[]): Outcome {
    const { text } = place.source;
    const isRedirection = ({ type }: Node): boolean => type.endsWith("_redirect");
    const assignments = node.children.filter(({ type }) => type === "variable_assignment");
    const subshells = node.children.filter(({ type }) => type === "subshell");
    const redirections = [...node.children.filter(isRedirection), ...outer];
    const own = node.children.filter((child) =>
      !isRedirection(child) && !/^(variable_assignment|subshell)$/.test(child.type)
    );
    // Words after a redirection's target are the command's, though the grammar gives them to the redirection.
    const strays = redirections.flatMap((redirection) => [
      ...spans(redirection.childrenForFieldName("destination"), text).slice(1),
      ...spans(redirection.childrenForFieldName("argument"), text),
    ]);
    const words = this.#words(place);
    const fields = [...spans(own, text), ...strays].flatMap(({ start, end }) => words.fields(start, end));
    const redirected = this.#redirect(redirections, place);
    const fed = words.downloaded || words.substituted !== undefined;
    const input = fed ? { text: words.substituted ?? UNKNOWN, downloaded: words.downloaded } : redirected;
    const world = assignments.reduce((world, assignment) => this.#assign(assignment, { ...place, world }), place.world);
    this.#each(subshells, place);

    const [name = "", ...args] = fields;
    for (const [, alias = "", meaning] of name === "alias" ? args.map((arg) => /^(.*?)=(.*)/s.exec(arg) ?? []) : []) {
      this.#functions.set(alias, `${meaning} "$@"`);
    }
    const context = { shell: place.shell, world, input };
    const outcome = this.#call(name, args, context) ?? invoke(this, fields, context);
    return assignments.length > 0 ? { ...outcome, worlds: [place.world, ...outcome.worlds] } : outcome;
  }
}
