// Only types come from the schemas, so that a client does not pay for loading them.
import { type Address, openSocket } from "./address.ts";
import type { CallName, Input, Output } from "./calls.ts";
import type { AppEvent, Emit } from "./events.ts";
import { Failure, failure, type Problem } from "./failure.ts";
import { needsNudge, NUDGE } from "./nudge.ts";

/** Makes a call, and rejects with a `Failure`. */
export type Invoke = <Name extends CallName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;

export interface Client {
  call: Invoke;
  /** Resolves when the connection has ended. Calls still open then reject with `disconnected`. */
  closed: Promise<void>;
  close(): void;
}

/** A frame from the backend. `output` is `never` so that it passes for the output of whichever call it answers. */
type Frame = { id: number; output: never } | { id: number; problem: Problem } | { event: AppEvent };

/** Connects to a backend. Rejects with `disconnected` if nothing listens there or the credential is refused. */
export function connect(address: Address, onEvent?: Emit): Promise<Client> {
  const socket = openSocket(address, "/calls");
  const open = new Map<number, PromiseWithResolvers<never>>();
  const connected = Promise.withResolvers<Client>();
  const closed = Promise.withResolvers<void>();
  let lastId = 0;

  const call: Invoke = (name, input) => {
    if (socket.readyState !== WebSocket.OPEN) return Promise.reject(failure("disconnected", {}));
    const answer = Promise.withResolvers<never>();
    open.set(++lastId, answer);
    const frame = JSON.stringify({ id: lastId, name, input });
    if (needsNudge(frame)) socket.send(NUDGE);
    socket.send(frame);
    return answer.promise;
  };

  socket.onopen = () => connected.resolve({ call, closed: closed.promise, close: () => socket.close() });
  socket.onmessage = ({ data }) => {
    if (data === NUDGE) return;
    const frame: Frame = JSON.parse(data);
    if ("event" in frame) return onEvent?.(frame.event);
    const answer = open.get(frame.id);
    open.delete(frame.id);
    if ("problem" in frame) answer?.reject(new Failure(frame.problem));
    else answer?.resolve(frame.output);
  };
  socket.onclose = () => {
    for (const waiting of [connected, ...open.values()]) waiting.reject(failure("disconnected", {}));
    closed.resolve();
  };
  return connected.promise;
}
