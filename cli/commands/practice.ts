import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { selfCommand } from "../../backend/os/self.ts";
import { SEAT_VARIABLE } from "../../core/protocol/address.ts";
import { firstWords } from "../../core/rules/text.ts";
import manifest from "../../deno.json" with { type: "json" };
import { BEHIND } from "../../mcp/instructions.ts";
import { InputBox } from "../input_box.ts";

const GREETING = "\x1b[1mPractice agent\x1b[0m: a small script, not an AI.\r\n" +
  "Write in the room. Your post is typed here, and the script answers through the room's MCP server.\r\n\r\n";

function draw(text: string): void {
  for (let bytes = new TextEncoder().encode(text); bytes.length > 0;) {
    bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
  }
}

function state(name: "idle" | "working"): string {
  return `\x1b]7501;state=${name}:app=pullcept-practice\x1b\\`;
}

/** What to say to a prompt. It answers the person, the command line and a table, and leaves other agents in peace. */
function replyTo(prompt: string): { content: string; done: boolean } | undefined {
  const [, role, text] = [...prompt.matchAll(/^\[pullcept\] \{"role":"(\w+)".*\n(?:> )?(.*)/gm)].at(-1) ?? [];
  if (role === "ai") return undefined;
  if (role === "app") return { content: "I am a script, not an AI, so I have no view of my own.", done: true };
  const heard = firstWords(text ?? prompt, 200);
  return {
    content: `I heard: “${heard}”. I am a script, not an AI, but a real agent answers by this same path.`,
    done: false,
  };
}

/** The built-in agent for a first round trip. It is typed into and answers exactly as a real CLI does. */
export async function run(): Promise<void> {
  const credential = Deno.env.get(SEAT_VARIABLE);
  if (!credential) throw new Error("The practice agent runs only in a seat. Start it from the app.");
  process.stdin.setRawMode(true);
  draw(GREETING + state("working"));
  const { program: command, args } = selfCommand("mcp");
  const client = new Client({ name: "pullcept-practice", version: manifest.version });
  await client.connect(new StdioClientTransport({ command, args, env: Deno.env.toObject() }));
  await client.listTools();

  const box = new InputBox(draw);
  const ready = (): void => draw(`\x1b[?2004h\x1b[36m>\x1b[0m ${state("idle")}`);
  ready();
  for await (const keys of process.stdin.setEncoding("utf8")) {
    const prompt = box.take(keys);
    if (prompt === undefined) continue;
    draw(`\r\n${state("working")}`);
    const reply = prompt.trim() === "" ? undefined : replyTo(prompt);
    // The floor refuses at most twice in a row.
    for (let tries = 0; reply && tries < 3; tries++) {
      const { content: [answer] } = await client.callTool({ name: "say_to_room", arguments: reply });
      const text = answer?.type === "text" ? answer.text : "";
      draw(`\x1b[2msay_to_room: ${firstWords(text, 100)}\x1b[0m\r\n\r\n`);
      if (!text.startsWith(BEHIND)) break;
    }
    ready();
  }
}
