import { join } from "node:path";
import type { Account } from "../../../core/protocol/account.ts";
import { SERVER_NAME } from "../../../core/protocol/address.ts";
import { fill } from "../../../core/wording.ts";
import { selfCommand } from "../../os/self.ts";
import type { Entry } from "../registration/changes.ts";
import { mergeFileOption } from "./file_option.ts";
import { mergeOverrides } from "./overrides.ts";
import { globOf, shellLine } from "./quoting.ts";
import type { SessionLine } from "./session.ts";
import { fillValue, type Placeholders } from "./template.ts";

interface Surroundings {
  cwd: string;
  env: Readonly<Record<string, string>>;
  /** Where the files of this launch go. */
  folder: string;
  hookUrl: string;
  dataFolder: string;
}

/** All that starting a CLI takes. Making one reads the user's own settings, and writes nothing. */
export interface Plan {
  command: string;
  args: string[];
  /** What is added to the environment. */
  env: Record<string, string>;
  files: { path: string; text: string }[];
  workspace: { file: string; entries: Entry[] }[];
  /** What goes ahead of the first paste. */
  preface: string;
  /** The user's own program for the end of a turn, whose place ours has taken. */
  ownNotify: string[];
}

function selfWords(...args: string[]): string[] {
  const self = selfCommand(...args);
  return [self.program, ...self.args];
}

export function planLaunch(line: SessionLine, account: Pick<Account, "character">, around: Surroundings): Plan {
  const { launch } = line.adapter;
  const character = account.character.trim();
  const characterFile = join(around.folder, "character.txt");
  const logs = join(around.dataFolder, "logs");
  const mcp = selfCommand("mcp");
  const placeholders: Placeholders = {
    texts: {
      mcp_program: mcp.program,
      hook_url: around.hookUrl,
      hook_line: shellLine(selfWords("hook")),
      logs_folder: logs,
      attachments_glob: `${globOf(logs)}/*/*.files/**`,
      character,
      character_file: characterFile,
    },
    lists: { mcp_args: mcp.args },
  };

  // What follows `--` is not an option, so ours go before it.
  const end = line.args.includes("--") ? line.args.indexOf("--") : line.args.length;
  let args = [...line.args.slice(0, end), ...launch.args.map((word) => fill(word, placeholders.texts))];
  const files = [{ path: characterFile, text: character }];
  for (const option of launch.files) {
    const { text, rest } = mergeFileOption(option, args, { cwd: around.cwd, placeholders });
    const name = option.flag.replace(/^-+/, "").replace(/\W/g, "-");
    const path = join(around.folder, `${name}.${typeof option.content === "string" ? "txt" : "json"}`);
    args = text === "" ? rest : [...rest, option.flag, path];
    if (text !== "") files.push({ path, text });
  }
  const overridden = launch.overrides &&
    mergeOverrides(launch.overrides, args, { ...around, placeholders, character, notify: selfWords("hook") });

  const words = [...line.head, ...overridden?.args ?? args, ...line.args.slice(end)];
  const [command = "", ...rest] = words[0] === SERVER_NAME ? selfWords(...words.slice(1)) : words;
  const pasted = overridden?.leftOut || launch.pasteCharacter === "always" ||
    (launch.pasteCharacter === "on-resume" && line.kind !== "new");
  return {
    command,
    args: rest,
    env: Object.fromEntries(Object.entries(launch.env).map(([name, value]) => [name, fill(value, placeholders.texts)])),
    files,
    workspace: launch.workspace.map(({ file, entries }) => ({
      file,
      entries: entries.map((entry) => ({ ...entry, value: fillValue(entry.value, placeholders) })),
    })),
    preface: pasted && character ? `[${SERVER_NAME}] The person has given you this character:\n${character}\n\n` : "",
    ownNotify: overridden?.ownNotify ?? [],
  };
}
