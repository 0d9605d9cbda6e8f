// A scripted agent CLI. It runs in a seat's terminal, starts the MCP server of .mcp.json, and does what the test at the
// other end of its socket says. It imports nothing, so that it starts quickly. See scripted_agent.ts.
const { url, signals, box, listens } = JSON.parse(Deno.args[0]);
const now = () => performance.timeOrigin + performance.now();
const encoder = new TextEncoder();

function write(text: string) {
  for (let bytes = encoder.encode(text); bytes.length > 0;) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}

const state = (name: string) => signals ? `\x1b]7501;state=${name}:app=puppet\x1b\\` : "";

async function startServer() {
  const { command, args } = JSON.parse(Deno.readTextFileSync(".mcp.json")).mcpServers.pullcept;
  const child = new Deno.Command(command, { args, stdin: "piped", stdout: "piped" }).spawn();
  const input = child.stdin.getWriter();
  const waiting = new Map();
  const send = (message: object) => input.write(encoder.encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  let lastId = 0;
  const request = (method: string, params: object) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      send({ id: lastId, method, params });
    });
  (async () => {
    let rest = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const { id, result, error } of lines.map((line) => JSON.parse(line))) waiting.get(id)?.(result ?? { error });
    }
  })();
  const clientInfo = { name: "puppet", version: "1" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  await request("tools/list", {});
  return { request, child };
}

Deno.stdin.setRaw(true);
let server = listens ? await startServer() : undefined;
const socket = new WebSocket(url);
await new Promise((resolve) => socket.onopen = resolve);
const tell = (message: object) => socket.send(JSON.stringify(message));
socket.onclose = () => Deno.exit();

const commands = {
  write,
  idle: () => write(`\r\n> ${state("idle")}`),
  tool: (params: object) => server.request("tools/call", params),
  listen: async () => void (server = await startServer()),
  deafen: () => server.child.kill(),
  exit: Deno.exit,
};
socket.onmessage = async ({ data }) => {
  if (data === "") return;
  const { id, command, argument } = JSON.parse(data);
  const at = now();
  const answer = JSON.stringify({ id, at, result: await commands[command](argument) });
  // As in core/protocol/client.ts.
  socket.send(answer.length > 300 ? answer.padEnd(66_000) : answer);
};
tell({ hello: { pid: Deno.pid, serverPid: server?.child.pid, args: Deno.args.slice(1), env: Deno.env.toObject() } });
if (box) write(`\x1b[?2004h> ${state("idle")}`);

let line = "";
let pasting = false;
let unfinished = "";
for await (const input of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const at = now();
  const keys = unfinished + input;
  unfinished = /\x1b(\[\d*)?$/.exec(keys)?.[0] ?? "";
  const turns = [];
  let echo = "";
  for (
    const piece of box
      ? keys.slice(0, keys.length - unfinished.length).split(/(\x1b\[[\d;<]*[~A-Za-z]|[\r\x7f\x15])/)
      : []
  ) {
    if (piece.startsWith("\x1b")) pasting = piece === "\x1b[200~" || (pasting && piece !== "\x1b[201~");
    else if (piece === "\x7f") [line, echo] = [line.slice(0, -1), echo + (line && "\b \b")];
    else if (piece === "\x15") [line, echo] = ["", `${echo}\r\x1b[K> `];
    else if (piece !== "\r" || pasting) {
      [line, echo] = [line + piece.replace("\r", "\n"), echo + piece.replace(/[\r\n]/g, "\r\n")];
    } else {
      turns.push(line);
      [line, echo] = ["", `${echo}\r\n${state("working")}`];
    }
  }
  write(echo);
  tell({ input, turns, at });
}
