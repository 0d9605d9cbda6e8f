import * as z from "zod/mini";
import { SERVER_NAME } from "../../../core/protocol/address.ts";

export const ADAPTER_VERSION = 1;

function compiles(source: string): boolean {
  try {
    new RegExp(source, "u");
    return true;
  } catch {
    return false;
  }
}

const pattern = (flags = "") =>
  z.optional(z.pipe(
    z.string().check(z.refine(compiles, "this is not a regular expression")),
    z.transform((source) => new RegExp(source, `u${flags}`)),
  ));
const Words = z._default(z.array(z.string()), []);
const JsonObject = z.record(z.string(), z.json());

/** An option whose value is a file that the app writes. The user's own value, in either form, is merged into it. */
const FileOption = z.strictObject({
  flag: z.string(),
  content: z.union([z.string(), JsonObject]),
  absorbs: z.prefault(z.strictObject({ inline: Words, file: Words }), {}),
});
export type FileOption = z.output<typeof FileOption>;

/** Settings that are passed as `<flag> key=<TOML value>`, over those of a TOML file in the user's home. */
const Overrides = z.strictObject({
  flags: z.tuple([z.string()], z.string()),
  file: z.strictObject({ variable: z.string(), folder: z.string(), name: z.string() }),
  /** The options that name a profile, whose file `<profile>.<name>` lies over that one. */
  profileFlags: Words,
  values: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
  /** The setting that takes the character, after the user's own text. */
  character: z.string(),
  /** The setting that names a program to run after each turn. The user's own is run too. */
  notify: z.string(),
});
export type Overrides = z.output<typeof Overrides>;

const Launch = z.strictObject({
  args: Words,
  env: z._default(z.record(z.string(), z.string()), {}),
  files: z._default(z.array(FileOption), []),
  overrides: z.optional(Overrides),
  /** Entries of JSON files in the working directory, kept there while the seat runs. */
  workspace: z._default(
    z.array(z.strictObject({
      file: z.string(),
      /** Names the CLI's home, where that is not the user's. In either, this file is the user's own settings. */
      homeVariable: z.optional(z.string()),
      entries: z.array(z.strictObject({ path: z.array(z.string()), value: z.json(), append: z.optional(z.boolean()) })),
    })),
    [{
      // The same for every seat in a folder: the server inherits the credential from the CLI's environment.
      file: ".mcp.json",
      entries: [{ path: ["mcpServers", SERVER_NAME], value: { command: "{mcp_program}", args: "{mcp_args}" } }],
    }],
  ),
  /** When the character goes ahead of the first paste, for want of a better way. */
  pasteCharacter: z._default(z.enum(["always", "on-resume", "never"]), "always"),
});

const Session = z.strictObject({
  start: Words,
  resume: Words,
  /** Added to every line that resumes a session, the user's own included. */
  whenResumed: Words,
  /** Arguments with which the user chooses the session, so that the app leaves it alone. */
  chosenBy: Words,
  /** What the CLI prints when it has no such session. */
  missing: pattern("im"),
});

const Hooks = z.strictObject({
  /** Where a payload holds each of these. */
  fields: z.strictObject({ event: z.string(), session: z.string(), prompt: z.string(), answer: z.string() }),
  /** What the events mean. The CLI is not ready before `loaded`; `answered` comes after a turn's end, with its answer. */
  events: z.record(z.string(), z.enum(["loaded", "started", "ended", "failed", "answered"])),
  /** What the CLI gives in place of an answer. */
  noAnswer: z.optional(z.string()),
});
export type Hooks = z.output<typeof Hooks>;

const Screen = z.strictObject({
  box: z.optional(z.strictObject({
    prompt: z.pipe(pattern(), z.instanceof(RegExp, { error: "an input box needs its prompt" })),
    border: z.pipe(pattern(), z.instanceof(RegExp, { error: "an input box needs its border" })),
    shell: pattern(),
    hint: pattern(),
    /** Text below the box that shows it to be some other input. */
    foreign: pattern("m"),
    /** Text below the box while a turn runs. */
    busy: pattern("m"),
  })),
  /** Characters that the CLI scatters for show. They count as blanks. */
  decoration: pattern("g"),
  /** The last line before the cursor, where it asks the person something. */
  question: pattern("i"),
  dialog: pattern("im"),
  menu: pattern("im"),
  /** Its first group is the error that ended the last turn. */
  error: pattern("m"),
  limit: pattern("im"),
});
export type ScreenPatterns = z.output<typeof Screen>;

/** Where `<sign><name>` makes the CLI attach what one of these folders holds under that name. */
const Mentions = z.strictObject({ sign: z.string().check(z.minLength(1)), folders: z.array(z.string()) });
export type Mentions = z.output<typeof Mentions>;

const Typing = z.strictObject({
  /** What the CLI would act on in a paste. Each match gets a backslash before it. */
  disarm: pattern("g"),
  mentions: z.optional(Mentions),
  /** With the paste, or this many milliseconds after the paste shows. */
  enter: z._default(z.union([z.literal("with-paste"), z.int().check(z.gte(0), z.lte(2000))]), 0),
  interrupt: z._default(z.string(), "\x1b"),
  /** The keys that empty the box, for a CLI that puts an interrupted prompt back into it. */
  erase: z.optional(z.string()),
});

/** What we know about one CLI: how to launch it, and how to read its state. docs/adapters.md describes each field. */
export const Adapter = z.strictObject({
  v: z.literal(ADAPTER_VERSION),
  id: z.string().check(z.regex(/^[a-z0-9][a-z0-9-]*$/, 'use a-z, 0-9 and "-"')),
  name: z.string().check(z.minLength(1)),
  /** The names of its program and its npm package. The first is what is offered. */
  commands: z.array(z.string().check(z.minLength(1))),
  launch: z.prefault(Launch, {}),
  session: z.prefault(Session, {}),
  /** Whether the CLI reports its state by OSC 7501, so that its first report is waited for. */
  signals: z._default(z.boolean(), false),
  title: z.optional(z.strictObject({ idle: pattern(), working: pattern(), blocked: pattern() })),
  hooks: z.optional(Hooks),
  screen: z.prefault(Screen, {}),
  typing: z.prefault(Typing, {}),
});
export type Adapter = z.output<typeof Adapter>;

/** An adapter as it is written. */
export type AdapterFile = z.input<typeof Adapter>;
