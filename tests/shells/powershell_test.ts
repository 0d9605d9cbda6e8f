import { deepEqual, ok } from "node:assert/strict";
import { testFolder } from "../../backend/store/test_folder.ts";
import { quoted } from "../../core/rules/quoted.ts";
import { awkwardTexts, judgedLow } from "./jumbles.ts";
import { PWSH } from "./lane.ts";

const PIECES = [
  ..." \n\r\t\u00a0\u2028;|&(){}'\"`‘’“”#a1,.[]\\/>=+-–$@",
  ...["echo ", "ls ", "marker", " marker ", ";marker", "\nmarker", "(marker)", "$(marker)", "{marker}", "&&", "||"],
  ...["$(", "@(", "@{", "${", "a=", "<#", "#>", "@'\n", "\n'@", '@"\n', '\n"@', "--%", "-a", "-a:", "$null", "$true"],
  ...["2>&1", "..", "if($true)", "% ", "? "],
];

/** Has PowerShell's own parser read each text, and gives the value of an expression in `$tree`. No text is run. */
async function parsed(texts: string[], expression: string, home: string) {
  const script = `
    using namespace System.Management.Automation.Language
    [Console]::InputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new()
    foreach ($text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
      $errors = $null
      $tree = [Parser]::ParseInput($text, [ref]$null, [ref]$errors)
      ConvertTo-Json -Compress $(if ($errors) { $null } else { ${expression} })
    }`;
  const env = { HOME: home, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const args = ["-NoProfile", "-Command", script];
  const shell = new Deno.Command(PWSH, { args, env, stdin: "piped", stdout: "piped" }).spawn();
  const [{ stdout }] = await Promise.all([
    shell.output(),
    new Blob([JSON.stringify(texts)]).stream().pipeTo(shell.stdin),
  ]);
  const values = new TextDecoder().decode(stdout).trim().split("\n").map((line) => JSON.parse(line));
  ok(values.length === texts.length);
  return values;
}

const ACTS = `[bool]$tree.Find({
  ($args[0] -is [CommandAst] -and $args[0].GetCommandName() -notin 'echo', 'ls', '%', '?', '') -or
  ($args[0] -is [FileRedirectionAst] -and $args[0].Location.Extent.Text -ne '$null') -or
  $args[0] -is [InvokeMemberExpressionAst]
}, $true)`;

Deno.test("in what the gates call LOW, PowerShell finds no other command, no method and no redirection", async () => {
  using folder = testFolder();
  const known = ["ls >a", "echo $(marker)", "(1).ToString()"];
  const low = await judgedLow("powershell", PIECES, folder.path);
  ok(low.length > 300, String(low.length));
  const texts = [...known, ...low];
  const acts = await parsed(texts, ACTS, folder.path);
  deepEqual(texts.filter((_, at) => acts[at]), known);
});

Deno.test("PowerShell reads a quoted text as one string that holds it", async () => {
  using folder = testFolder();
  const texts = await awkwardTexts();
  const value = "$tree.EndBlock.Statements.PipelineElements.Expression.Value";
  deepEqual(await parsed(texts.map((text) => quoted(text, "powershell")), value, folder.path), texts);
});
