import { homeFolder } from "../../os/folders.ts";

/**
 * Variables that describe whatever started the app: an agent's session, the window's shell, another terminal, a CI job.
 * A CLI that inherits them takes itself for a child session and saves nothing, or draws for a terminal it is not in.
 */
const OF_THE_PARENT = new RegExp(
  `^(${
    [
      "CLAUDECODE|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|EFFORT|JOB_DIR|AGENT_SDK_VERSION)|AI_AGENT",
      "CLAUDE_CODE_(CHILD_SESSION|SESSION_\\w+|ENTRYPOINT|EXECPATH|SSE_PORT|MESSAGING_\\w+)",
      "CODEX_(THREAD_ID|SESSION_ID|SANDBOX\\w*|CI|MANAGED_\\w+)",
      "GEMINI_(CLI|CLI_NO_RELAUNCH|CLI_IDE_\\w+|SESSION_ID|PROJECT_DIR)",
      "NL_\\w+|PULLCEPT_(CONTEXT_FILE|ATTACHMENTS)|CI",
      // With this one set, Gemini CLI keeps the seat's credential from its MCP servers and hooks.
      "GITHUB_SHA",
      "TERM_PROGRAM\\w*|TMUX\\w*|STY|ZELLIJ\\w*|KITTY_\\w+|WT_SESSION|VTE_VERSION|COLUMNS|LINES",
    ].join("|")
  })$`,
  "i",
);

/** The user's environment as a seat inherits it, on our terminal. */
export function inheritedEnvironment(env: Readonly<Record<string, string>>): Record<string, string> {
  const kept = Object.entries(env).filter(([name]) => !OF_THE_PARENT.test(name));
  return { ...Object.fromEntries(kept), TERM: "xterm-256color", COLORTERM: "truecolor" };
}

/** The home folder of a CLI that runs with this environment. */
export function homeIn(env: Readonly<Record<string, string>>): string {
  return (Deno.build.os === "windows" ? undefined : env.HOME) ?? homeFolder();
}
