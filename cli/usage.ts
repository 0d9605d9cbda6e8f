import { wordFirst } from "./word_first.ts";

/** Each command's lines of the help. */
const USAGE = {
  "": ["[--browser]                       open the window, or the browser"],
  serve: ["serve [--port N]                  run the backend alone, and print its link"],
  account: [
    "account add NAME [--cwd DIR] [--env NAME[=VALUE]]... [--resume LINE] -- COMMAND [ARG]...",
    "account list",
    "account remove NAME",
  ],
  seat: ["seat start|stop|screen NAME [--room ROOM]", "seat list"],
  room: [
    "room post ROOM [--from LABEL] [--to NAME]... [--topic ID] [--attach FILE]... [--] TEXT...   (- reads standard input)",
    "room show ROOM [--topic ID] [--last N] [--follow]",
    "room list",
    "room export ROOM [--format md|jsonl]",
    "room delete ROOM --yes",
    "room pause ROOM",
    "room continue ROOM [--turns N]",
  ],
  table: ['table ROOM --seat NAME... [--turns N] [--] QUESTION...     ("" as ROOM makes a new room)'],
  search: ["search [--room ROOM] [--from NAME] [--since DATE] [--until DATE] [--limit N] [--] WORDS..."],
  import: ["import PATH                       read an export, or the original Pullcept's or MulmoTerminal's data"],
  open: ["open PATH[:LINE]                  show a folder or a file in the running app"],
  risk: ["risk [--shell posix|powershell|cmd] [--cwd DIR] -- COMMAND     judge a command without running it"],
  doctor: ["doctor                            check each link of the round trip"],
  mcp: ["mcp                               the room's MCP server, which seats start by themselves"],
};

/** The lines of the command, or of its action, that the arguments begin with; else all. */
export function usageOf(args: readonly string[]): string {
  const [command, ...rest] = args;
  const [action = ""] = wordFirst(rest);
  const own = Object.entries(USAGE).find(([name]) => name !== "" && name === command)?.[1];
  const line = own?.find((line) => line.split(" ")[1]?.split("|").includes(action));
  const lines = (line ? [line] : own ?? Object.values(USAGE).flat()).map((line) => `  pullcept ${line}`);
  return ["Usage:", ...lines, "", "--json prints JSON Lines. --port N names the backend's port."].join("\n");
}

/** Wrong usage. The command ends with status 2. */
export class UsageError extends Error {}
