import { SEAT_VARIABLE, SERVER_NAME } from "../../../core/protocol/address.ts";
import type { AdapterFile } from "./adapter.ts";

const server = `mcp_servers.${SERVER_NAME}`;

export const codex: AdapterFile = {
  v: 1,
  id: "codex",
  name: "Codex",
  commands: ["codex", "@openai/codex"],
  launch: {
    // Its help calls `-c` deprecated, but what it offers instead is a file in the user's home.
    overrides: {
      flags: ["-c", "--config"],
      file: { variable: "CODEX_HOME", folder: ".codex", name: "config.toml" },
      profileFlags: ["-p", "--profile"],
      values: {
        [`${server}.command`]: "{mcp_program}",
        [`${server}.args`]: "{mcp_args}",
        // A server gets only the variables that are named here.
        [`${server}.env_vars`]: [SEAT_VARIABLE],
        [`${server}.default_tools_approval_mode`]: "approve",
        [`${server}.omit_tools_from`]: ["deferred", "code_mode"],
      },
      character: "developer_instructions",
      // Hooks would open a review dialog, and answering it edits the user's configuration.
      notify: "notify",
    },
    workspace: [],
    // A resumed session keeps the instructions that it began with.
    pasteCharacter: "on-resume",
  },
  session: { resume: ["resume", "{session_id}"], chosenBy: ["resume", "fork"], missing: "No saved session found" },
  signals: true,
  hooks: {
    fields: { event: "type", session: "thread-id", prompt: "input-messages", answer: "last-assistant-message" },
    events: { "agent-turn-complete": "answered" },
  },
  screen: {
    // Where the terminal tells its colours, the box is a shaded band with no rules.
    box: { prompt: String.raw`^›\s`, shell: String.raw`^!\s`, border: "^(─{3}|$)" },
    // Stars twinkle in and around the box of a new session.
    decoration: String.raw`[\u2800-\u28ff]`,
    dialog: "Trust this folder|Choose how you want to use Codex|Hooks need review|Update available|Would you like to",
    menu: "esc (to )?(go )?(back|cancel|close)|reverse-i-search",
    error: String.raw`^■ (?!Conversation interrupted)((?:.+\n)+)(?![^]*^› .*\n[^]*^›)`,
    limit: "usage limit|quota exceeded|out of credits|credit limit|spend cap",
  },
  typing: {
    mentions: {
      sign: "$",
      folders: [".agents", ".codex", "$CODEX_HOME"].flatMap((base) => [`${base}/skills`, `${base}/skills/.system`]),
    },
    // On Windows a paste reaches Codex as a burst of keys, and an Enter within 120 ms of that is a new line.
    enter: Deno.build.os === "windows" ? 150 : "with-paste",
  },
};
