// Makes this machine's executable in release/: the whole app or, with --mcp, the MCP server alone.
import { cpSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { shellName } from "../backend/window/shell_binary.ts";
import { messageOf } from "../core/protocol/failure.ts";
import { ROOT } from "./build.ts";
import { compile } from "./package/compile.ts";
import { makeDiskImage } from "./package/mac_app.ts";
import { ensureShell } from "./package/shell.ts";
import { stage } from "./package/stage.ts";
import { runTool } from "./run_tool.ts";

const OWN_LIMIT_BYTES = 15e6;
const RELEASE = join(ROOT, "release");
const { os, arch } = Deno.build;
const SYSTEM = `${os === "darwin" ? "macos" : os}-${arch === "aarch64" ? "arm64" : "x64"}`;

function sizeOf(path: string): number {
  const info = statSync(path);
  return info.isFile() ? info.size : readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
}

function reportSize(what: string, bytes: number): void {
  console.log(`${(bytes / 1e6).toFixed(1).padStart(7)} MB  ${what}`);
}

async function packageApp(work: string): Promise<string> {
  const files = join(work, "files");
  const entry = await stage(files);
  const own = sizeOf(files);
  reportSize("backend, command line, MCP server and UI", own);
  if (own > OWN_LIMIT_BYTES) throw new Error(`That is more than the limit of ${OWN_LIMIT_BYTES / 1e6} MB.`);
  const shell = await ensureShell();
  reportSize("Neutralino shell", sizeOf(shell));

  if (os === "darwin") {
    const image = join(RELEASE, `Pullcept-${SYSTEM}.dmg`);
    await compile(files, entry, join(work, "pullcept"));
    await makeDiskImage(join(work, "pullcept"), shell, work, image);
    return image;
  }
  const executable = join(RELEASE, os === "windows" ? "pullcept.exe" : `pullcept-${SYSTEM}`);
  cpSync(shell, join(files, "bin", shellName()), { dereference: true });
  await compile(files, entry, executable);
  reportSize("Deno runtime", sizeOf(executable) - sizeOf(files));
  return executable;
}

async function packageMcp(work: string): Promise<string> {
  // Compiled from its source, the server would take all of node_modules along.
  const entry = join(work, "mcp.js");
  await runTool(Deno.execPath(), ["bundle", "-o", entry, "mcp/main.ts"], ROOT);
  reportSize("MCP server", sizeOf(entry));
  const executable = join(RELEASE, `pullcept-mcp-${SYSTEM}${os === "windows" ? ".exe" : ""}`);
  await compile(work, entry, executable);
  return executable;
}

const mcp = Deno.args.includes("--mcp");
if (Deno.args.length > Number(mcp)) {
  console.error('Usage: "deno task package" or "deno task compile:mcp". Each builds for the machine that it runs on.');
  Deno.exit(2);
}
await Deno.mkdir(RELEASE, { recursive: true });
const work = await Deno.makeTempDir({ prefix: "pullcept-package-" });
try {
  const made = await (mcp ? packageMcp(work) : packageApp(work));
  reportSize(relative(ROOT, made), sizeOf(made));
} catch (error) {
  console.error(messageOf(error));
  Deno.exitCode = 1;
} finally {
  rmSync(work, { recursive: true, force: true });
}
