import { type Accessor, createEffect, createSignal } from "solid-js";
import type { TopicRef } from "../../core/protocol/room.ts";
import type { Seat } from "../../core/protocol/seat.ts";
import { errorText } from "../strings/problems.ts";
import { t } from "../strings/wording.ts";
import type { Link } from "./link.ts";
import type { Stage } from "./stage.ts";
import type { Status } from "./status.ts";

/** A start that has not returned yet, or that was refused. */
type Start = { kind: "pending" } | { kind: "refused"; reason: string };

/** The seats that the person starts from this page. */
export interface Seating {
  startOf(account: string, room: string): Start | undefined;
  /** Starts the account there, or brings its running seat. A failure goes to the status line. */
  seat(account: { id: string; name: string }, where: TopicRef): Promise<void>;
}

export function createSeating(link: Link, seats: Accessor<Seat[]>, stage: Stage, status: Status): Seating {
  const [starts, setStarts] = createSignal<Readonly<Record<string, Start | undefined>>>({});
  const [comingUp, setComingUp] = createSignal<readonly string[]>([]);

  // A CLI often asks something before it is ready, such as whether to trust the folder.
  createEffect(
    () => stage.seats().filter((seat) => comingUp().includes(seat.id) && seat.state !== "starting"),
    (arrived) => {
      if (arrived.length === 0) return;
      const stuck = arrived.find((seat) => seat.state !== "idle" && seat.state !== "working");
      if (stuck) stage.reveal(stuck);
      setComingUp((ids) => ids.filter((id) => !arrived.some((seat) => seat.id === id)));
    },
  );

  async function seat(account: { id: string; name: string }, where: TopicRef): Promise<void> {
    const input = { account: account.id, room: where.room, topic: where.topic };
    if (seats().some((other) => other.alive && other.account === account.id && other.room === where.room)) {
      return status.watch(link.call("seat.bring", input));
    }
    const note = (start?: Start): void => void setStarts((all) => ({ ...all, [`${where.room}/${account.id}`]: start }));
    note({ kind: "pending" });
    status.say(undefined);
    try {
      const { id } = await link.call("seat.start", input);
      setComingUp((ids) => [...ids, id]);
      note(undefined);
    } catch (error) {
      const reason = errorText(error);
      note({ kind: "refused", reason });
      status.say({ tone: "bad", text: t("seat.startFailed.status", { name: account.name, reason }) });
    }
  }

  return { startOf: (account, room) => starts()[`${room}/${account}`], seat };
}
