import { dirname, join, sep } from "node:path";
import { TOOL_CACHE } from "../support/tool_cache.ts";
import type { Reply } from "./mock_model.ts";
import type { Answer } from "./model_apis.ts";

/** Where .ci/install_agents puts the CLIs. */
const MODULES = join(TOOL_CACHE, "agents/node_modules");
const windows = Deno.build.os === "windows";
const PLATFORM = `${windows ? "win32" : Deno.build.os}-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;
const SHIM = windows ? ".cmd" : "";

interface Machine {
  home: string;
  workspace: string;
  modelUrl: string;
  /** Whether the CLI has been told before that it may trust the workspace. */
  trusted: boolean;
}

/** What a test must know to run one real CLI offline, and to play the person and the model for it. */
export interface Cli {
  name: string;
  command: string;
  args: string[];
  /** The files of a home in which the CLI has been set up with a dummy key, and its environment. */
  setUp(machine: Machine): { files: Record<string, string>; env: Record<string, string> };
  /** The user's own settings file, and the folder of saved sessions, within the home. */
  settingsFile: string;
  sessionsFolder: string;
  sayTool: string;
  /** A tool call that asks for permission to run a command, and one that asks the person something. */
  runCommand(command: string): Answer;
  askPerson(question: string): Answer;
  readAttachment(path: string): Answer;
  /** A tool call that leaves a command running, and what the model is then told. */
  runInBackground(command: string): Answer;
  runningInBackground: RegExp;
  usageLimit: Reply;
  /** Text on the screen, and the person's keys for it. */
  trust: { shows: string; keys: string[] };
  permission: string;
  menu: string;
  leaveShellMode: string;
  /** The text of a post as the model gets it. */
  received(text: string): string;
}

const DOWN = "\x1b[B";
const ESC = "\x1b";
const choices = [{ label: "Left", description: "One way" }, { label: "Right", description: "The other" }];

const claude: Cli = {
  name: "Claude",
  command: join(MODULES, `@anthropic-ai/claude-code-${PLATFORM}/claude${windows ? ".exe" : ""}`),
  args: ["--permission-mode", "manual"],
  setUp: ({ workspace, modelUrl, trusted }) => ({
    files: {
      ".claude.json": JSON.stringify({
        hasCompletedOnboarding: true,
        // Its keys have forward slashes on Windows too.
        projects: { [workspace.replaceAll(sep, "/")]: { hasTrustDialogAccepted: trusted } },
      }),
      ".claude/settings.json": '{ "spinnerTipsEnabled": false }\n',
    },
    env: {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_AUTH_TOKEN: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
  }),
  settingsFile: ".claude/settings.json",
  sessionsFolder: ".claude/projects",
  sayTool: "mcp__pullcept__say_to_room",
  runCommand: (command) => ({ tool: "Bash", input: { command } }),
  askPerson: (question) => ({
    tool: "AskUserQuestion",
    input: { questions: [{ question, header: "Way", multiSelect: false, options: choices }] },
  }),
  readAttachment: (file_path) => ({ tool: "Read", input: { file_path } }),
  runInBackground: (command) => ({ tool: "Bash", input: { command, run_in_background: true } }),
  runningInBackground: /Command running in background/,
  usageLimit: {
    status: 429,
    headers: { "x-should-retry": "false" },
    error: { type: "rate_limit_error", message: "Usage limit reached" },
  },
  trust: { shows: "Yes, I trust this folder", keys: [DOWN, "\r"] },
  permission: "Do you want to proceed?",
  menu: "Select model",
  leaveShellMode: "\x7f",
  received: (text) => text.replaceAll("\t", "    ").replace(/(?<!\w)@(?=\S)/g, "\\@"),
};

const escalated = { sandbox_permissions: "require_escalated", justification: "A test" };

const codex: Cli = {
  name: "Codex",
  command: join(MODULES, `.bin/codex${SHIM}`),
  args: ["-c", "features.default_mode_request_user_input=true"],
  setUp: ({ home, workspace, modelUrl, trusted }) => ({
    files: {
      ".codex/config.toml": [
        'model_provider = "mock"',
        "[model_providers.mock]",
        'name = "mock"',
        `base_url = "${modelUrl}/v1"`,
        'wire_api = "responses"',
        'env_key = "MOCK_KEY"',
        // Without this it offers to set up a sandbox, which takes an administrator.
        ...(windows ? ["[windows]", 'sandbox = "unelevated"'] : []),
        ...(trusted ? [`[projects.${JSON.stringify(workspace)}]`, 'trust_level = "trusted"'] : []),
      ].join("\n") + "\n",
      // A recent check keeps it from looking for an update.
      ".codex/version.json": JSON.stringify({ latest_version: "0.0.1", last_checked_at: new Date().toISOString() }),
    },
    // On Windows it asks the system for the home folder, whatever USERPROFILE says.
    env: { MOCK_KEY: "dummy", ...(windows && { CODEX_HOME: join(home, ".codex") }) },
  }),
  settingsFile: ".codex/config.toml",
  sessionsFolder: ".codex/sessions",
  sayTool: "mcp__pullcept.say_to_room",
  runCommand: (cmd) => ({ tool: "exec_command", input: { ...escalated, cmd } }),
  askPerson: (question) => ({
    tool: "request_user_input",
    input: { questions: [{ id: "way", question, header: "Way", options: choices }] },
  }),
  readAttachment: (path) => ({ tool: "exec_command", input: { cmd: `cat '${path}'` } }),
  runInBackground: (cmd) => ({ tool: "exec_command", input: { ...escalated, cmd, yield_time_ms: 250 } }),
  runningInBackground: /Process running with session ID/,
  usageLimit: { status: 429, error: { type: "usage_limit_reached" } },
  trust: { shows: "Trust and continue", keys: ["\r"] },
  permission: "Would you like to run",
  menu: "Select Model",
  leaveShellMode: "\x7f",
  received: (text) => text.replace("$skill", "$\\skill"),
};

const gemini: Cli = {
  name: "Gemini",
  command: join(MODULES, `.bin/gemini${SHIM}`),
  args: ["-m", "gemini-2.5-flash"],
  setUp: ({ workspace, modelUrl, trusted }) => ({
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
      }),
      ".gemini/trustedFolders.json": JSON.stringify(trusted ? { [workspace]: "TRUST_FOLDER" } : {}),
    },
    env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: modelUrl },
  }),
  settingsFile: ".gemini/settings.json",
  sessionsFolder: ".gemini/tmp",
  sayTool: "mcp_pullcept_say_to_room",
  runCommand: (command) => ({ tool: "run_shell_command", input: { command } }),
  askPerson: (question) => ({
    tool: "ask_user",
    input: { questions: [{ question, header: "Way", type: "choice", options: choices }] },
  }),
  readAttachment: (path) => ({ tool: "mcp_pullcept_read_attachment", input: { path } }),
  runInBackground: (command) => ({ tool: "run_shell_command", input: { command, is_background: true } }),
  runningInBackground: /(moved to|running in) background/,
  usageLimit: {
    status: 429,
    error: {
      code: 429,
      message: "Quota exceeded",
      details: [{ "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId: "PerDay" }] }],
    },
  },
  trust: { shows: "Trust folder", keys: ["\r"] },
  permission: "Allow execution of",
  menu: "Select Model",
  leaveShellMode: ESC,
  received: (text) => text.replace(/@(?=\S)/g, "\\@"),
};

export const clis = { claude, codex, gemini };

/** What PowerShell, Git Bash and the CLIs need on Windows beyond the app's cleared environment, in a throwaway home. */
export function systemEnvironment(home: string): Record<string, string> {
  if (!windows) return {};
  const folders = { APPDATA: join(home, "AppData", "Roaming"), LOCALAPPDATA: join(home, "AppData", "Local") };
  for (const folder of Object.values(folders)) Deno.mkdirSync(folder, { recursive: true });
  const ofSystem = /^(windir|SystemDrive|Program(Data|Files)|PSModulePath|OS|USERNAME|PROCESSOR_ARCHITECTURE)$/i;
  const kept = Object.entries(Deno.env.toObject()).filter(([name]) => ofSystem.test(name));
  return { ...Object.fromEntries(kept), ...folders };
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(folder, name)), { recursive: true });
    Deno.writeTextFileSync(join(folder, name), text);
  }
}
