import { SEAT_VARIABLE, SERVER_NAME } from "../../../core/protocol/address.ts";
import type { AdapterFile } from "./adapter.ts";

const hook = (event: string, command: string) => ({
  path: ["hooks", event],
  value: { hooks: [{ name: SERVER_NAME, type: "command", command }] },
  append: true,
});

export const gemini: AdapterFile = {
  v: 1,
  id: "gemini",
  name: "Gemini CLI",
  commands: ["gemini", "@google/gemini-cli"],
  launch: {
    env: {
      PULLCEPT_CONTEXT_FILE: "{character_file}",
      // It reads nothing outside its workspace. To add a folder to that opens a dialog, and lets it write there too.
      PULLCEPT_ATTACHMENTS: "{logs_folder}",
    },
    workspace: [{
      file: ".gemini/settings.json",
      homeVariable: "GEMINI_CLI_HOME",
      entries: [
        {
          path: ["mcpServers", SERVER_NAME],
          value: {
            command: "{mcp_program}",
            args: "{mcp_args}",
            env: { [SEAT_VARIABLE]: `$${SEAT_VARIABLE}` },
            trust: true,
          },
        },
        hook("SessionStart", "{hook_line} --context"),
        // No hook before a turn: the title tells of its start, and a process started there would delay every post.
        hook("AfterAgent", "{hook_line}"),
      ],
    }],
    // Loading a resumed session can overwrite what the hook has added.
    pasteCharacter: "on-resume",
  },
  session: {
    start: ["--session-id", "{session_id}"],
    resume: ["--resume", "{session_id}"],
    chosenBy: ["--resume", "-r", "--session-id", "--session-file"],
    missing: "Error resuming session",
  },
  title: { idle: "^◇", working: "^[✦⏲]", blocked: "^✋" },
  hooks: {
    fields: { event: "hook_event_name", session: "session_id", prompt: "prompt", answer: "prompt_response" },
    // It takes a prompt before it has loaded a resumed session, and then loses that prompt.
    events: { SessionStart: "loaded", AfterAgent: "ended" },
    noAnswer: "[no response text]",
  },
  screen: {
    box: {
      prompt: "^│? [>*] ",
      shell: "^│? ! ",
      border: "^([─▄▀╭╰][─▄▀]{2}|$)",
      hint: "^(Type your message or @path/to/file|Press '\\w+' for \\w+ mode\\.)$",
    },
    dialog: "Do you trust|Trust folder|How would you like to authenticate|Allow (execution|once)|Answer Questions",
    menu: "Esc to (close|cancel|go back)",
    error: String.raw`^✕ ((?:.+\n)+)(?![^]*^ [>*] .*\n[^]*^│? [>*] )`,
    limit: "Usage limit reached|exhausted your (daily quota|capacity)|spend(ing)? cap\\b",
  },
  // Gemini takes an Enter within 40 ms of a paste as a new line, by a timer that can run late.
  typing: { disarm: String.raw`(?<!\\)@(?=\S)`, enter: 60 },
};
