import { describe } from "../../core/protocol/failure.ts";
import type { Hold, Seat } from "../../core/protocol/seat.ts";
import { MAIN_ROOM } from "../../core/rules/names.ts";
import { readArguments, runAction } from "../arguments.ts";
import { print, printJson, printRows } from "../output.ts";
import { Session } from "../session.ts";

/** Why posts wait, where the state does not say it already. */
const HOLDS: Partial<Record<Hold, string>> = {
  "not-listening": "no agent is listening",
  "dialog": "a question is on its screen",
  "menu": "a menu is open",
  "shell-mode": "it is in shell mode",
  "draft": "a draft is in its input",
  "typing": "the person is typing",
  "unrecognised": "its screen is not recognised",
};

function row({ name, room, alive, state, hold, problem, exit, session }: Seat, paused: readonly string[]): string[] {
  const notes = [
    problem && describe(problem),
    hold && HOLDS[hold],
    alive && paused.includes(room) && "its room is paused",
    state === "exited" && (exit ? exit.signal ?? `status ${exit.code}` : "it was stopped"),
    session === "lost" && "a new session, as the last could not be resumed",
  ];
  return [name, room, state.replace("-", " "), notes.filter((note) => note).join("; ")];
}

function readSeat(args: string[]): { seat: { account: string; room: string }; json: boolean; session: Session } {
  const { values, words: [account = ""], json, port } = readArguments(args, { room: { type: "string" } }, "NAME");
  return { seat: { account, room: values.room ?? MAIN_ROOM }, json, session: new Session(port) };
}

async function start(args: string[]): Promise<void> {
  const { seat, json, session } = readSeat(args);
  await printRows([await session.call("seat.start", seat)], json, (seat) => row(seat, []));
}

async function stop(args: string[]): Promise<void> {
  const { seat, session } = readSeat(args);
  await session.call("seat.stop", seat);
}

async function screen(args: string[]): Promise<void> {
  const { seat, json, session } = readSeat(args);
  const text = await session.call("seat.screen", seat);
  await (json ? printJson([{ screen: text }]) : print(text));
}

async function list(args: string[]): Promise<void> {
  const { json, port } = readArguments(args, {});
  const { call } = new Session(port);
  const seats = await call("seat.list", {});
  const paused = (seats.length > 0 ? await call("room.list", {}) : []).filter(({ paused }) => paused).map(({ name }) =>
    name
  );
  await printRows(seats, json, (seat) => row(seat, paused));
}

export function run(args: string[]): Promise<void> {
  return runAction(args, { start, stop, screen, list });
}
