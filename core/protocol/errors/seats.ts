export const seatErrors = {
  "command-missing": 'The command "{command}" was not found. Install it, or give its full path.',
  "option-file-missing": "The option {flag} names {file}, which does not exist. Correct the account's options.",
  "workspace-is-home":
    "In your home folder, {name} could join only through an edit to your own {file}. Give the account a working directory, or the room a project folder.",
  "seat-unknown": '"{name}" has no seat in the room "{room}". "pullcept seat list" shows the seats.',
  "seat-no-terminal": '"{name}" has no terminal, because its command has not started.',
  "turn-failed": "The last turn ended in an error: {detail}",
  "turn-limited": "{detail} Posts wait until you send one now, or press Enter in its terminal.",
} as const;
