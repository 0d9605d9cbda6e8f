import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import { messageOf } from "../core/protocol/failure.ts";
import { UsageError } from "./usage.ts";
import { wordFirst } from "./word_first.ts";

const SHARED = { json: { type: "boolean" }, port: { type: "string" } } as const;

type Config<Options> = { args: string[]; options: typeof SHARED & Options; allowPositionals: true };

export interface Arguments<Options extends ParseArgsOptionsConfig> {
  values: ReturnType<typeof parseArgs<Config<Options>>>["values"];
  /** The words that are not options. */
  words: string[];
  json: boolean;
  port: number | undefined;
}

/** An option's value as a whole number within bounds. */
export function wholeNumber(option: string, value: string | undefined, least: number, most = 1e9): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new UsageError(`--${option} takes a whole number from ${least} to ${most}, not "${value}".`);
}

/**
 * Reads a command's options, beside `--json` and `--port`. `names` are the words that it needs, in order; a last name
 * that ends in "..." takes all the rest, and one in brackets may be left out.
 */
export function readArguments<const Options extends ParseArgsOptionsConfig>(
  args: string[],
  options: Options,
  ...names: string[]
): Arguments<Options> {
  // No option has a space in its name, so a last word such as "- a list item" is text.
  if (/^-[^=]*\s/.test(args.at(-1) ?? "") && !args.includes("--")) args = args.toSpliced(-1, 0, "--");
  let parsed;
  try {
    parsed = parseArgs<Config<Options>>({ args, options: { ...SHARED, ...options }, allowPositionals: true });
  } catch (error) {
    const unknown = /^Unknown option '(.*?)'/.exec(messageOf(error))?.[1];
    throw new UsageError(
      unknown ? `"${unknown}" is not an option. If it is text, put -- before it.` : messageOf(error),
    );
  }
  const { values, positionals: words } = parsed;
  const missing = names[words.length];
  if (missing !== undefined && !missing.startsWith("[")) {
    throw new UsageError(`${missing.replace("...", "")} is missing.`);
  }
  const extra = names.at(-1)?.endsWith("...") ? undefined : words[names.length];
  if (extra !== undefined) throw new UsageError(`"${extra}" was not expected.`);
  const shared: Partial<Record<string, unknown>> = values;
  const port = typeof shared.port === "string" ? wholeNumber("port", shared.port, 0, 65_535) : undefined;
  return { values, words, json: shared.json === true, port };
}

export type Command = (args: string[]) => Promise<void>;

/** Runs the action that the first word names, as in `room post`. */
export function runAction(args: string[], actions: Readonly<Record<string, Command>>): Promise<void> {
  const [name, ...rest] = wordFirst(args);
  const action = name !== undefined && Object.hasOwn(actions, name) ? actions[name] : undefined;
  if (action) return action(rest);
  const choices = Object.keys(actions).join(", ");
  throw new UsageError(name === undefined ? `Say one of: ${choices}.` : `"${name}" is not one of: ${choices}.`);
}
