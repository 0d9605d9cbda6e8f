import { messageOf } from "../../core/protocol/failure.ts";
import { describeRemark } from "../../core/rules/remark.ts";
import { readArguments, wholeNumber } from "../arguments.ts";
import { print, printJson, remark } from "../output.ts";
import { postText } from "../post_text.ts";
import { Session } from "../session.ts";
import { asText } from "../transcript.ts";
import { UsageError } from "../usage.ts";

export async function run(args: string[]): Promise<void> {
  const options = { seat: { type: "string", multiple: true }, turns: { type: "string" } } as const;
  const { values, words: [room = "", ...words], json, port } = readArguments(args, options, "ROOM", "QUESTION...");
  const { seat: seats = [] } = values;
  if (seats.length < 2) throw new UsageError("A table needs --seat NAME for each of 2 to 8 accounts.");
  const turns = wholeNumber("turns", values.turns, 0, 10_000);
  const question = await postText(words);
  const { call } = new Session(port);

  const topic = await call("table.start", { room, seats, question, turns, project: Deno.cwd() });
  const at = { room: topic.room, topic: topic.id };
  // It would go on spending turns. A second Ctrl+C ends this command, whatever the backend does.
  const stop = (): void => {
    Deno.removeSignalListener("SIGINT", stop);
    call("table.stop", at).catch((error) => remark(messageOf(error)));
  };
  Deno.addSignalListener("SIGINT", stop);
  remark(`The table has begun, and Ctrl+C stops it. Follow it with: pullcept room show ${topic.room} --follow`);
  if (topic.table?.status === "paused") remark(describeRemark({ kind: "paused" }, topic.room));
  const { stopped, conclusion } = await call("table.wait", at);
  if (!conclusion) {
    throw new Error(stopped ? "The table was stopped before its conclusion." : "No seat could write a conclusion.");
  }
  await (json ? printJson([conclusion]) : print(asText(conclusion)));
}
