import type { Node, Parser } from "web-tree-sitter";
import { operands, valueOf, word } from "../arguments.ts";
import { type Context, type Outcome, type Stream, type Trace, unchanged, UNKNOWN } from "../trace.ts";
import { invoke, redirect } from "./invoke.ts";
import { mayBeMisread, plainlySpelled, powershellFields, readable } from "./powershell_words.ts";
import { readRoughly, type Statement } from "./rough.ts";
import { type Reader, spans, withTree } from "./syntax.ts";
import { assign, bind, inEach, inPipeline, inTurn } from "./worlds.ts";

const VALUE = /^(string_literal|variable)$/;
const GROUP = /^(parenthesized|sub|array|array_literal|hash_literal|script_block)_expression$/;

interface Place extends Context {
  readonly source: string;
}

function textOf(node: Node | null | undefined, { source }: Place): string {
  return node ? source.slice(node.startIndex, node.endIndex) : "";
}

function lines({ text }: Stream): string[] {
  return text.trimEnd().split("\n");
}

export class PowerShellReader implements Reader {
  readonly #functions = new Map<string, { parameters: string[]; body: string }>();

  constructor(readonly trace: Trace, private readonly parser: Parser) {}

  read(typed: string, { shell, world, input }: Context): Outcome {
    const source = plainlySpelled(typed);
    const context = { shell, world, input };
    return withTree(this.trace, this.parser, readable(source), (root) => {
      const outcome = this.#visit(root, { ...context, source });
      if (!root.hasError && !mayBeMisread(source)) return outcome;
      this.trace.note("unparsed", {});
      return readRoughly(this.trace, source, context, (statement, now) => this.#rough(statement, now));
    });
  }

  #rough({ words, redirections }: Statement, context: Context): Outcome {
    const fields = (text: string): string[] => powershellFields(this, context, text);
    for (const { operator, target } of redirections) redirect(this.trace, context, operator, fields(target));
    const [, name, value = ""] = /^\$([\w:]+) ?= ?(.*)/s.exec(words.join(" ")) ?? [];
    if (name === undefined) return invoke(this, words.flatMap(fields), context);
    invoke(this, words.slice(2).flatMap(fields), context);
    return { worlds: [assign(this.trace, context, name, fields(value).join("\n"))], output: { text: "" } };
  }

  #each(nodes: readonly Node[], place: Place): Outcome {
    const isOptional = (node: Node): boolean =>
      node.type === "statement_block" || node.previousSibling?.type === "pipeline_chain_tail";
    return inTurn(this.trace, place, nodes, (node, { world }) => this.#visit(node, { ...place, world }), isOptional);
  }

  #visit(outer: Node, place: Place): Outcome {
    // Each expression comes wrapped in one node for every level of precedence.
    let node = outer;
    while (node.childCount === 1 && node.firstChild?.isNamed && !VALUE.test(node.type) && node.type !== "command") {
      node = node.firstChild;
    }
    return this.trace.nested(() => this.#step(node, place));
  }

  #step(node: Node, place: Place): Outcome {
    const children = node.namedChildren;
    if (VALUE.test(node.type)) {
      const text = powershellFields(this, place, textOf(node, place)).join("\n");
      if (text.includes(UNKNOWN) && !/^\$(_|psitem)$/i.test(node.text.trim())) this.trace.note("unknown-word", {});
      return unchanged(place, { text: `${text}\n` });
    }
    switch (node.type) {
      case "command":
        return this.#command(node, place);
      case "pipeline_chain":
        return inPipeline(place, children, (part, { input }) => this.#visit(part, { ...place, input }));
      case "redirection":
        return this.#redirect(node, place);
      case "assignment_expression":
        return this.#assign(node, place);
      case "foreach_statement": {
        const [variable, values, ...body] = children;
        const items = values ? lines(this.#visit(values, place).output) : [];
        const worlds = items.map((item) => bind(place, [[textOf(variable, place).slice(1), item]]));
        return inEach(this.trace, worlds, (world) => this.#each(body, { ...place, world }));
      }
      case "invokation_expression":
        return this.#method(node, place);
      case "additive_expression":
        return unchanged(place, { text: `${lines(this.#each(children, place).output).join("")}\n` });
      case "hash_entry": {
        // Spelled as the parameter that it becomes when the table is splatted.
        const { text } = this.#each(children, place).output;
        return unchanged(place, { text: `-${textOf(children[0], place).replace(/['"]/g, "")}\n${text}` });
      }
      case "function_statement":
        this.#define(node, place);
        break;
      case "switch_statement":
      case "class_statement":
      case "type_literal":
        this.trace.note("unknown-program", { program: textOf(children[0], place) });
    }
    const outcome = this.#each(children, place);
    const computes = /_expression$|_access$/.test(node.type) && !GROUP.test(node.type);
    return computes ? { ...outcome, output: { ...outcome.output, text: UNKNOWN } } : outcome;
  }

  #define(node: Node, place: Place): void {
    const name = textOf(node.firstNamedChild, place);
    const parameters = node.descendantsOfType("script_parameter")
      .map((parameter) => textOf(parameter.descendantsOfType("variable")[0], place).slice(1));
    const [body] = node.descendantsOfType("script_block_body");
    this.#functions.set(name.toLowerCase(), { parameters, body: textOf(body, place) });
    this.trace.note("unknown-program", { program: name });
  }

  /** The function is out of reach while it runs, so that one which calls itself is followed once. */
  #call([typed = "", ...args]: readonly string[], context: Context): Outcome | undefined {
    const name = typed.toLowerCase();
    const known = this.#functions.get(name);
    if (!known) return undefined;
    const values = operands(args);
    const bound = known.parameters.map((parameter, at): [string, string] => {
      return [parameter, valueOf(args, word(RegExp.escape(`-${parameter}`))) ?? values[at] ?? UNKNOWN];
    });
    this.#functions.delete(name);
    const outcome = this.read(known.body, {
      ...context,
      world: bind(context, [["args", values.join("\n")], ...bound]),
    });
    this.#functions.set(name, known);
    return outcome;
  }

  #redirect(node: Node, place: Place): Outcome {
    const [, operator = "", target = ""] = /^(.?>+&?)\s*(.*)/s.exec(textOf(node, place).trim()) ?? [];
    // The grammar leaves out a target that it does not take for a file's name, such as `-a`.
    const paths = powershellFields(this, place, target);
    redirect(this.trace, place, operator, paths.length > 0 ? paths : [UNKNOWN]);
    return unchanged(place);
  }

  #assign(node: Node, place: Place): Outcome {
    const [target, operator, ...value] = node.namedChildren;
    const { text } = this.#each(value, place).output;
    const [, name] = /^\$((?:env:|global:|script:)?\w+)$/i.exec(textOf(target, place).trim()) ?? [];
    if (name === undefined) this.trace.note("unknown-program", { program: textOf(target, place) });
    if (name === undefined && target) this.#visit(target, place);
    const world = assign(this.trace, place, name ?? "", operator?.text === "=" ? text.trimEnd() : UNKNOWN);
    return { worlds: [world], output: { text: "" } };
  }

  /** A method is judged as a program, named like `io.directory::delete` or `::downloadstring`. */
  #method(node: Node, place: Place): Outcome {
    const [owner, ...rest] = node.namedChildren;
    const type = owner?.type === "type_literal" ? textOf(owner, place).slice(1, -1).replace(/^system\./i, "") : "";
    const input = owner && !type ? this.#visit(owner, place).output : undefined;
    const member = rest.find((child) => child.type === "member_name");
    this.#each(member ? [member] : [], place);
    const values = rest.filter((child) => child !== member).flatMap((list) =>
      list.firstNamedChild?.namedChildren ?? []
    );
    const args = values.flatMap((value) => lines(this.#visit(value, place).output));
    return invoke(this, [`${type}::${textOf(member, place)}`, ...args], { ...place, input });
  }

  #command(node: Node, place: Place): Outcome {
    const parts = node.namedChildren.flatMap((child) =>
      /^command_(elements|name_expr)$/.test(child.type) ? child.namedChildren : [child]
    ).filter((part) => part.type !== "command_invokation_operator" && textOf(part, place).trim() !== "");
    for (const part of parts.filter(({ type }) => type === "redirection")) this.#redirect(part, place);
    const words = parts.filter(({ type }) => type !== "redirection");
    // The grammar takes `(a).Method(b)` among arguments for separate words.
    const fetches = /\)\.download(string|data)\(/i.test(textOf(node, place));
    const isGroup = (part: Node): boolean => /^(@?\(|\{|\[|\$[\w:]+[.[].*\()/s.test(part.text);
    let downloaded = fetches;
    const groups = words.filter(isGroup).map((part) => {
      const items = part.text.startsWith("{") && place.input ? lines(place.input) : [UNKNOWN];
      const worlds = items.map((item) => bind(place, [["_", item], ["PSItem", item]]));
      const { output } = inEach(this.trace, worlds, (world) => this.#visit(part, { ...place, world }));
      downloaded ||= output.downloaded === true;
      return { start: part.startIndex, fields: part.text.startsWith("{") ? ["{}"] : lines(output) };
    });
    const plain = spans(words.filter((part) => !isGroup(part)), place.source)
      .map(({ start, end }) => ({ start, fields: powershellFields(this, place, place.source.slice(start, end)) }));
    const fields = [...groups, ...plain].sort((a, b) => a.start - b.start).flatMap((part) => part.fields);
    const input = downloaded ? { text: UNKNOWN, downloaded } : place.input;
    const context = { shell: place.shell, world: place.world, input };
    return this.#call(fields, context) ?? invoke(this, fields, context);
  }
}
