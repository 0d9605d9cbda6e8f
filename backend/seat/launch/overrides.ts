import { join, resolve } from "node:path";
import { parse, stringify, TomlError } from "smol-toml";
import * as z from "zod/mini";
import { failure } from "../../../core/protocol/failure.ts";
import { ifPresent } from "../../os/file_failure.ts";
import { withParents } from "../../os/with_parents.ts";
import type { Overrides } from "../adapters/adapter.ts";
import { homeIn } from "./environment.ts";
import { takeOptions } from "./options.ts";
import { fillValue, type Placeholders } from "./template.ts";

interface Context {
  cwd: string;
  env: Readonly<Record<string, string>>;
  placeholders: Placeholders;
  character: string;
  /** Our program for the `notify` setting, with its arguments. */
  notify: readonly string[];
}

const Text = z.catch(z.string(), "");
const Command = z.catch(z.array(z.string()), []);

function readSettings(path: string): Record<string, unknown> {
  try {
    return parse(new TextDecoder().decode(ifPresent(path, Deno.readFileSync)), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw failure("file-syntax", { file: path, line: error.line, detail: error.message.replace(/\n[^]*/, "") });
  }
}

/** Whether a project's settings, in this folder or above it, name the setting that takes the character. */
function projectInstructs({ file, character }: Overrides, folder: string, usersFile: string): boolean {
  return withParents(folder).map((each) => join(each, file.folder, file.name)).some((path) => {
    try {
      return path !== usersFile && Deno.readTextFileSync(path).includes(character);
    } catch {
      // What we cannot read, the CLI cannot either.
      return false;
    }
  });
}

function keyOf(setting: string): string {
  return setting.replace(/=[^]*/, "").trim();
}

/** As the CLI reads it: what is not TOML is a plain string, less the quotes around it. */
function valueOf(setting: string): unknown {
  const written = setting.replace(/^[^=]*=/, "").trim();
  try {
    return parse(`value = ${written}`).value;
  } catch {
    return written.replace(/^["']+|["']+$/g, "");
  }
}

function settingOf(key: string, value: unknown): string {
  return stringify({ value }).trimEnd().replace("value = ", () => `${key}=`);
}

/**
 * Our settings as arguments. Two of them would hide the user's own, from the file or the line, so those are kept. Only
 * the CLI knows whether it trusts a project's instructions, so beside those the character is `leftOut`.
 */
export function mergeOverrides(
  overrides: Overrides,
  args: readonly string[],
  context: Context,
): { args: string[]; ownNotify: string[]; leftOut: boolean } {
  const { file, flags, profileFlags } = overrides;
  const { cwd, env } = context;
  const folder = resolve(cwd, env[file.variable] || join(homeIn(env), file.folder));
  const leftOut = context.character !== "" && projectInstructs(overrides, cwd, join(folder, file.name));
  const character = leftOut ? "" : context.character;

  const replaced = character ? [overrides.notify, overrides.character] : [overrides.notify];
  const { taken, rest } = takeOptions(args, flags, (setting) => replaced.includes(keyOf(setting)));
  const names = [file.name, ...takeOptions(args, profileFlags).taken.map(({ value }) => `${value}.${file.name}`)];
  const own = Object.fromEntries([
    ...names.flatMap((name) => Object.entries(readSettings(join(folder, name)))),
    ...taken.map(({ value }) => [keyOf(value), valueOf(value)]),
  ]);

  const instructions = [Text.parse(own[overrides.character]), character].filter(Boolean).join("\n\n");
  const settings = [
    ...Object.entries(overrides.values).map(([key, value]) => settingOf(key, fillValue(value, context.placeholders))),
    settingOf(overrides.notify, context.notify),
    ...(character ? [settingOf(overrides.character, instructions)] : []),
  ];
  return {
    args: [...rest, ...settings.flatMap((setting) => [flags[0], setting])],
    ownNotify: Command.parse(own[overrides.notify]),
    leftOut,
  };
}
