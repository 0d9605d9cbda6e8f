import { fileFailure } from "../../backend/os/file_failure.ts";
import { newId } from "../../core/id.ts";
import { MAX_ATTACHMENT_BYTES } from "../../core/limits.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { Room } from "../../core/protocol/room.ts";
import { upload } from "../../core/protocol/upload.ts";
import { checkRoomName } from "../../core/rules/names.ts";
import { describeRemark } from "../../core/rules/remark.ts";
import { readArguments, runAction, wholeNumber } from "../arguments.ts";
import { print, printJson, printRows, remark } from "../output.ts";
import { postText } from "../post_text.ts";
import { Session } from "../session.ts";
import { UsageError } from "../usage.ts";
import { exportRoom, show } from "./room_reading.ts";

function row({ name, paused, turnsLeft, project }: Room): string[] {
  const standing = { budget: "paused: its turns are spent", person: "paused" };
  return [name, paused ? standing[paused] : `${turnsLeft} turns left`, project];
}

const POST_OPTIONS = {
  from: { type: "string" },
  to: { type: "string", multiple: true },
  topic: { type: "string" },
  attach: { type: "string", multiple: true },
} as const;

function readAttachment(path: string): File {
  try {
    const { isDirectory, size } = Deno.statSync(path);
    if (isDirectory) throw failure("attachment-folder", { path });
    if (size > MAX_ATTACHMENT_BYTES) throw failure("attachment-too-large", {});
    return new File([Deno.readFileSync(path)], path);
  } catch (error) {
    throw fileFailure(path, error);
  }
}

async function post(args: string[]): Promise<void> {
  const { values, words: [room = "", ...words], json, port } = readArguments(args, POST_OPTIONS, "ROOM", "[TEXT]...");
  const { from, to, topic, attach = [] } = values;
  if (words.length + attach.length === 0) throw new UsageError("TEXT is missing.");
  checkRoomName(room);
  const files = attach.map(readAttachment);
  const text = words.length > 0 ? await postText(words) : "";
  const { call } = new Session(port);
  const attachments = await Array.fromAsync(files, (file) => upload(call, file.name, file));
  const sent = await call("post.send", { id: newId(), room, topic, text, to, from, attachments });
  if (sent.kind === "behind") {
    await print(sent.inbox);
    throw new Error("Not posted: the posts above came first. Post again if you still have something to add.");
  }
  for (const each of sent.remarks) remark(describeRemark(each, room));
  if (json) await printJson([sent.post]);
}

async function list(args: string[]): Promise<void> {
  const { json, port } = readArguments(args, {});
  await printRows(await new Session(port).call("room.list", {}), json, row);
}

async function remove(args: string[]): Promise<void> {
  const { values, words: [room = ""], json, port } = readArguments(args, { yes: { type: "boolean" } }, "ROOM");
  if (!values.yes) throw new UsageError(`Add --yes to delete the room "${room}" with all of its topics.`);
  const item = await new Session(port).call("room.delete", { room });
  await printRows([item], json, () => [`The room "${room}" is in the trash. The app can restore it from there.`]);
}

async function pause(args: string[]): Promise<void> {
  const { words: [room = ""], json, port } = readArguments(args, {}, "ROOM");
  await printRows([await new Session(port).call("room.pause", { room })], json, row);
}

async function resume(args: string[]): Promise<void> {
  const { values, words: [room = ""], json, port } = readArguments(args, { turns: { type: "string" } }, "ROOM");
  const turns = wholeNumber("turns", values.turns, 1);
  const { call } = new Session(port);
  await printRows([await call("room.continue", { room, turns })], json, row);
  for (const { title, table } of (await call("room.open", { room })).topics) {
    if (table?.status === "interrupted") {
      remark(`The table in "${title}" was interrupted. Resume or stop it in the app.`);
    }
  }
}

export function run(args: string[]): Promise<void> {
  return runAction(args, { post, show, list, export: exportRoom, delete: remove, pause, continue: resume });
}
