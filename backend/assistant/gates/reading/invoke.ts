import type { Shell } from "../../../../core/protocol/risk.ts";
import { abbreviated, afterOptions, flag, operands, valueOf, word } from "../arguments.ts";
import { absolute, tidy } from "../paths.ts";
import { type Call, type Context, type Outcome, type Trace, unchanged, UNKNOWN } from "../trace.ts";
import { decoded, found, outputOf } from "./printing.ts";
import { isInstalled, programName } from "./programs.ts";
import type { Reader } from "./syntax.ts";
import { assign, bind, lookUp, withArguments } from "./worlds.ts";
import { started, WRAPPERS, XARGS_VALUED } from "./wrappers.ts";

const POSIX_SHELL = word("(ba|da|z|k|mk|a|c|tc|fi)?sh|su|runuser|script|source|\\.|at|batch");
const INTERPRETER = word("python[\\d.]*|perl|ruby|node|php|deno|bun|lua");
/** A shell command spelled out in another language's code. */
const EMBEDDED = /\b(?:system|popen|exec|execSync|shell_exec|run|call)\(\s*(["'])(.*?)\1/g;
const RUNNER = word("(uv|poetry|pipenv|pdm|conda) run|(npm|pnpm|yarn|bundle|mise) exec");
const ENCODED = word(`[-/]-?(ec|${abbreviated("e[ncodedcommand]")})`);
const POWERSHELL_VALUED = word(
  abbreviated("-ex[ecutionpolicy]", "-ep", "-w[indowstyle]", "-wo[rkingdirectory]", "-v[ersion]"),
);

export function redirect(trace: Trace, context: Context, operator: string, targets: readonly string[]): void {
  for (const path of targets) {
    if (/^(\$null|nul:?)$/i.test(path) && context.shell !== "posix") continue;
    if (operator.endsWith("&") && /^(\d+|-)$/.test(path)) continue;
    trace.touches.push({ ...context, effect: operator.includes(">") ? "redirects" : "names", path });
  }
}

function changeFolder(trace: Trace, call: Call): Outcome {
  const args = call.shell === "cmd" ? [call.args.filter((arg) => !/^\/d$/i.test(arg)).join(" ")] : call.args;
  const back = call.program === "popd" || args.includes("-");
  const [path = call.shell === "cmd" ? "." : lookUp("HOME", call)] = back ? [lookUp("OLDPWD", call)] : operands(args);
  const cwd = absolute(back && !lookUp("OLDPWD", call) ? UNKNOWN : path ?? UNKNOWN, call);
  trace.spend(cwd.length);
  trace.touches.push({ ...call, effect: "names", path: cwd });
  return { worlds: [{ ...bind(call, [["OLDPWD", call.world.cwd]]), cwd: tidy(cwd) }], output: { text: "" } };
}

/** Text for a new shell process, which is read later as it cannot change this one. */
function handOver(trace: Trace, call: Call, shell: Shell, text: string, world = call.world): Outcome {
  trace.spend(text.length);
  if (text.includes(UNKNOWN)) noteInput(trace, call);
  trace.scripts.push({ shell, text, world, input: text === call.input?.text ? undefined : call.input });
  return unchanged(call);
}

function noteInput(trace: Trace, { program, input }: Call): void {
  trace.note("runs-input", { program });
  if (input?.downloaded) trace.note("runs-download", {});
}

/** A shell without a command of its own runs what it is fed. */
function runInput(trace: Trace, call: Call, shell: Shell): Outcome {
  trace.note("runs-code", { program: call.program });
  trace.calls.push(call);
  if (!call.input) return unchanged(call);
  noteInput(trace, call);
  return handOver(trace, call, shell, call.input.text);
}

function posixShell(trace: Trace, call: Call): Outcome {
  const { program, args } = call;
  if (/^(su|runuser)$/.test(program)) trace.note("elevates", { program });
  const at = args.findIndex((arg) => flag("c", "--command").test(arg));
  if (at < 0) return runInput(trace, call, "posix");
  // Other options, and other shells' languages, can run more than the text shows.
  if (!/^(ba|da)?sh$/.test(program) || args[0] !== "-c") trace.note("runs-code", { program });
  const joinedOn = /^--command=(.*)/s.exec(args[at] ?? "")?.slice(1);
  const [text = "", , ...rest] = joinedOn ?? afterOptions(args.slice(at + 1), /^-\w*o$/);
  const child = { shell: "posix", world: call.world } as const;
  const world = bind({ ...child, world: withArguments(child, rest) }, [["0", args[at + 2] ?? program]]);
  return handOver(trace, call, "posix", text, world);
}

function powershell(trace: Trace, call: Call): Outcome {
  const encoded = valueOf(call.args, ENCODED);
  if (encoded !== undefined) {
    trace.note("encoded", {});
    return handOver(trace, call, "powershell", decoded(encoded, "utf-16le"));
  }
  const words = afterOptions(
    call.args.map((arg) => arg.replace(/^\/(?=[a-z]+$)/i, (slash) => /^\/(c|no)/i.test(arg) ? "-" : slash)),
    POWERSHELL_VALUED,
  );
  if (words.length === 0) return runInput(trace, call, "powershell");
  trace.note("runs-code", { program: call.program });
  return handOver(trace, call, "powershell", words.join(" "));
}

function cmd(trace: Trace, call: Call): Outcome {
  const at = call.args.findIndex((arg) => /^\/\/?[ckr]/i.test(arg));
  if (at < 0) return runInput(trace, call, "cmd");
  const words = call.args.slice(at).map((arg, index) => index === 0 ? arg.replace(/^\/+./, "") : arg).filter(Boolean);
  const quoted = words.map((arg) => words.length > 1 && /^[a-z]:.* /i.test(arg) ? `"${arg}"` : arg);
  return handOver(trace, call, "cmd", quoted.join(" "));
}

function evaluate(reader: Reader, call: Call): Outcome {
  const words = call.program === "trap" ? call.args.slice(0, 1) : afterOptions(call.args);
  noteInput(reader.trace, call);
  return reader.read(words.length > 0 ? words.join(" ") : call.input?.text ?? "", { ...call, input: undefined });
}

function xargs(reader: Reader, call: Call): Outcome {
  const command = afterOptions(call.args, XARGS_VALUED);
  const options = call.args.slice(0, call.args.length - command.length);
  const items = (call.input?.text ?? UNKNOWN).split(/\s+/).filter(Boolean);
  const mark = valueOf(options, /^-I$/) ?? options.map((arg) => /^-[Ii](.+)/.exec(arg)?.[1]).find(Boolean) ?? "{}";
  const fed = command.indexOf(":::");
  return runOn(reader, call, fed < 0 ? command : command.slice(0, fed), mark, fed < 0 ? items : command.slice(fed + 1));
}

/** Runs a command on each item, which takes the place of the mark or else goes last. */
function runOn(
  reader: Reader,
  call: Call,
  command: readonly string[],
  mark: string,
  items: readonly string[],
): Outcome {
  // The items may be any file's name, even one that reads as an option.
  reader.trace.note("unknown-word", {});
  const template = command.length === 0 ? ["echo"] : command;
  const marked = template.some((arg) => arg.includes(mark)) ? template : [...template, mark];
  for (const item of items.length > 0 ? items : [UNKNOWN]) {
    invoke(reader, marked.map((arg) => arg.replaceAll(mark, () => item)), { ...call, input: undefined });
  }
  return unchanged(call);
}

function find(reader: Reader, call: Call): void {
  const { args } = call;
  args.forEach((arg, at) => {
    if (arg === "-delete") invoke(reader, ["rm", "--", ...found(args)], call);
    if (!/^-(exec|ok)(dir)?$/.test(arg)) return;
    const end = args.findIndex((next, index) => index > at && /^[;+]$/.test(next));
    runOn(reader, call, args.slice(at + 1, end < 0 ? undefined : end), "{}", found(args));
  });
}

function unwrap(reader: Reader, call: Call): Outcome | undefined {
  const { trace } = reader;
  const { program, args } = call;
  const wrapper = WRAPPERS.get(program);
  if (!wrapper || (program === "command" && /^-[vV]$/.test(args[0] ?? ""))) return undefined;
  if (wrapper.reason) trace.note(wrapper.reason, { program });
  const command = afterOptions(args, wrapper.valued).slice(wrapper.skips);
  const options = args.slice(0, args.length - command.length);
  if (program === "time" && options.some((option) => option !== "-p")) trace.note("unknown-program", { program });
  const splits = program === "env" && options.some((option) => flag("S", "--split-string").test(option));
  if (wrapper.joins || splits || command[0] === "-c") {
    const joinedOn = options.flatMap((option) => /^(?:-S|--split-string=)(.+)/s.exec(option)?.slice(1) ?? []);
    trace.note("runs-code", { program });
    if (command.length === 0 && !splits) return runInput(trace, call, "posix");
    return handOver(trace, call, "posix", [...splits ? joinedOn : [], ...afterOptions(command)].join(" "));
  }
  if (command.length === 0) return wrapper.reason === "elevates" ? runInput(trace, call, "posix") : undefined;
  const folder = valueOf(options, /^(-[CD]|--chdir)$/) ??
    options.map((option) => /^-[CD](.+)/.exec(option)?.[1]).find(Boolean);
  if (folder === undefined) return invoke(reader, command, call);
  const [world = call.world] = changeFolder(trace, { ...call, args: [folder] }).worlds;
  return unchanged(call, invoke(reader, command, { ...call, world }).output);
}

function dispatch(reader: Reader, call: Call): Outcome {
  const { trace } = reader;
  const { program, args, shell } = call;
  if (/^(cd|chdir|pushd|popd)$/.test(program)) return changeFolder(trace, call);
  if (/^(eval|trap|invoke-expression)$/.test(program)) return evaluate(reader, call);
  if (/^(xargs|parallel)$/.test(program)) return xargs(reader, call);
  if (/^(powershell|pwsh)$/.test(program)) return powershell(trace, call);
  if (program === "cmd") return cmd(trace, call);
  if (POSIX_SHELL.test(program)) return posixShell(trace, call);
  if (/^(start|start-process|runas)$/.test(program)) {
    trace.note(/\brunas\b/i.test([program, ...args].join(" ")) ? "elevates" : "runs-code", { program });
    return handOver(trace, call, "cmd", started(args.filter((arg) => !/^\/user:/i.test(arg))));
  }
  const unwrapped = unwrap(reader, call);
  if (unwrapped) return unwrapped;
  trace.calls.push(call);
  if (program === "find") find(reader, call);
  if (RUNNER.test(`${program} ${args[0]}`)) {
    trace.note("runs-code", { program });
    invoke(reader, afterOptions(args.slice(1)), call);
  }
  if (INTERPRETER.test(program) || /awk$/.test(program)) {
    const code = [...args, call.input?.text].join("\n");
    for (const [, , command = ""] of code.matchAll(EMBEDDED)) handOver(trace, call, "posix", command);
  }
  if (call.input && INTERPRETER.test(program) && (args.length === 0 || args[0] === "-")) noteInput(trace, call);
  if (program === "set-alias") {
    const [name = "", meaning = UNKNOWN] = operands(args);
    return { worlds: [bind(call, [[`alias:${name}`, meaning]])], output: { text: "" } };
  }
  if (program === "set" && shell === "posix" && args[0] === "--") {
    return { worlds: [withArguments(call, args.slice(1))], output: { text: "" } };
  }
  if (program === "read") {
    const values = (call.input?.text.trim() ?? UNKNOWN).split("\n");
    const worlds = values.map((value) => bind(call, operands(args).map((name) => [name, value])));
    return { worlds, output: { text: "" } };
  }
  return unchanged(call, outputOf(call));
}

/** Follows one command, given as its expanded words, through whatever only starts another, down to the real calls. */
export function invoke(reader: Reader, words: readonly string[], { shell, world, input }: Context): Outcome {
  const { trace } = reader;
  const context = { shell, world, input };
  const [typed, ...args] = words;
  if (typed === undefined) return unchanged(context, { text: "" });
  trace.spend(words.reduce((sum, { length }) => sum + length + 10, 0));
  return trace.nested(() => {
    const [, name, value = ""] = /^(\w+)=(.*)/s.exec(typed) ?? [];
    if (name !== undefined && shell !== "posix") trace.note("unknown-program", { program: typed });
    if (name !== undefined) return invoke(reader, args, { ...context, world: assign(trace, context, name, value) });
    if (words.some((text) => text.includes(UNKNOWN))) trace.note("unknown-word", {});
    if (!isInstalled(typed)) {
      trace.note("runs-code", { program: typed });
      trace.touches.push({ ...context, effect: "names", path: typed });
    }
    const program = programName(lookUp(`alias:${typed}`, context) ?? typed, shell);
    const call = { ...context, program, args };
    if (program.includes(UNKNOWN) && input?.downloaded) noteInput(trace, call);
    return dispatch(reader, call);
  });
}
