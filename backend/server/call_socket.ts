import * as z from "zod/mini";
import { MAX_SOCKET_BACKLOG } from "../../core/limits.ts";
import type { Context, Handlers } from "../../core/protocol/call.ts";
import type { Calls } from "../../core/protocol/calls.ts";
import { failure, problemOf } from "../../core/protocol/failure.ts";
import { answerNudge, NUDGE } from "../../core/protocol/nudge.ts";
import type { Grant } from "./credentials.ts";
import { dispatch, isCallName } from "./dispatch.ts";
import type { Subscribers } from "./subscribers.ts";

const Request = z.object({ id: z.int(), name: z.string(), input: z.unknown() });

function requestOf(data: unknown): z.infer<typeof Request> | undefined {
  try {
    return Request.parse(JSON.parse(String(data)));
  } catch {
    return undefined;
  }
}

/** Answers one connection's calls, and sends it the events that it has subscribed to. */
export function serveCalls(socket: WebSocket, grant: Grant, handlers: Handlers<Calls>, subscribers: Subscribers): void {
  const life = new AbortController();
  const end = (): void => {
    subscribers.remove(send);
    life.abort();
    socket.close();
  };
  const send = (frame: string): void => {
    // The socket would queue without bound for a reader that has stalled. A page connects again and catches up.
    if (socket.bufferedAmount > MAX_SOCKET_BACKLOG) end();
    if (socket.readyState === WebSocket.OPEN) socket.send(frame);
  };
  const context: Context = {
    caller: grant.caller,
    signal: life.signal,
    subscribe: (room) => subscribers.add(send, room),
  };

  grant.signal.addEventListener("abort", end, { signal: life.signal });
  socket.onclose = socket.onerror = end;
  let stopNudging: (() => void) | undefined;
  socket.onmessage = async ({ data }) => {
    stopNudging?.();
    if (data === NUDGE) return void (stopNudging = answerNudge(send));
    const request = requestOf(data);
    if (!request || life.signal.aborted) return end();
    const { id, name, input } = request;
    try {
      if (!isCallName(name)) throw failure("bad-call", { detail: `there is no call "${name.slice(0, 100)}"` });
      send(JSON.stringify({ id, output: await dispatch(handlers, name, input, context) }));
    } catch (error) {
      send(JSON.stringify({ id, problem: problemOf(error) }));
    }
  };
}
