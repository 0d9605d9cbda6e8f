import { messageOf } from "../core/protocol/failure.ts";
import manifest from "../deno.json" with { type: "json" };
import { bypassProxyForLoopback } from "../mcp/proxy.ts";
import { print, remark } from "./output.ts";
import { UsageError, usageOf } from "./usage.ts";
import { wordFirst } from "./word_first.ts";

type Loader = () => Promise<{ run(args: string[]): Promise<void> }>;

/** Each command loads only what it needs. The last three are started by the app itself. */
const COMMANDS: Readonly<Record<string, Loader>> = {
  "": () => import("./commands/open.ts"),
  serve: () => import("./commands/serve.ts"),
  account: () => import("./commands/account.ts"),
  seat: () => import("./commands/seat.ts"),
  room: () => import("./commands/room.ts"),
  table: () => import("./commands/table.ts"),
  search: () => import("./commands/search.ts"),
  import: () => import("./commands/import.ts"),
  open: () => import("./commands/open_path.ts"),
  risk: () => import("./commands/risk.ts"),
  doctor: () => import("./commands/doctor.ts"),
  mcp: () => import("../mcp/main.ts").then(({ serveRoom }) => ({ run: serveRoom })),
  extension: () => import("./commands/extension.ts"),
  hook: () => import("./commands/hook.ts"),
  practice: () => import("./commands/practice.ts"),
};

async function main(args: string[]): Promise<void> {
  const [first = ""] = args;
  const name = first.startsWith("-") ? "" : first;
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (first === "help" || options.includes("--help") || options.includes("-h")) {
    return await print(usageOf(first === "help" ? args.slice(1) : args));
  }
  if (first === "--version") return await print(manifest.version);
  const load = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!load) throw new UsageError(`"${name}" is not a command.`);
  await (await load()).run(name === "" ? args : args.slice(1));
}

bypassProxyForLoopback();
const args = wordFirst(Deno.args);
try {
  await main(args);
} catch (error) {
  const usage = error instanceof UsageError;
  remark(`pullcept: ${messageOf(error)}${usage ? `\n\n${usageOf(args)}` : ""}`);
  Deno.exitCode = usage ? 2 : 1;
}
Deno.exit();
