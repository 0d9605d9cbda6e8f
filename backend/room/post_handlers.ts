import { newId } from "../../core/id.ts";
import { ATTACHMENT_PIECE_BYTES } from "../../core/limits.ts";
import type { Caller, Handlers } from "../../core/protocol/call.ts";
import type { Input } from "../../core/protocol/calls.ts";
import type { postCalls } from "../../core/protocol/calls/posts.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { PostRef, StoredPost } from "../../core/protocol/log_record.ts";
import type { Delivery } from "../../core/protocol/post.ts";
import { CLI_LABEL, MAIN_ROOM } from "../../core/rules/names.ts";
import { type FindPosts, readHistory } from "./history.ts";
import type { Spot } from "./open_room.ts";
import type { Posting } from "./posting.ts";
import { roomFor } from "./room_for.ts";
import type { Rooms } from "./rooms.ts";

type OneDelivery = Input<"delivery.withdraw">;

export function postHandlers(rooms: Rooms, posting: Posting, findPosts: FindPosts): Handlers<typeof postCalls> {
  const seatOf = (caller: Caller): string => caller.role === "ai" ? caller.seat : "";

  const { attachments } = rooms.around;

  function find({ room: name, topic: id, seq }: PostRef): Spot & { post: StoredPost } {
    const room = rooms.room(name);
    const topic = room.topic(id);
    const post = topic.log.post(seq);
    if (!post) throw failure("post-unknown", { seq });
    return { room, topic, post };
  }

  /** The delivery's topic, provided that the delivery is in one of these states. */
  function spotOf({ account, ...at }: OneDelivery, ...states: Delivery["state"][]): Spot {
    const { room, topic, post } = find(at);
    const delivery = topic.deliveries(post).find((delivery) => delivery.account === account);
    if (!delivery || !states.includes(delivery.state)) throw failure("not-waiting", {});
    return { room, topic };
  }

  function answerOf(delivery: OneDelivery): string {
    for (const record of spotOf(delivery, "silent").topic.log.forward(delivery.seq - 1)) {
      const silent = record.type === "delivery" && record.step === "silent" && record.account === delivery.account;
      if (silent && record.seqs.includes(delivery.seq) && record.answer) return record.answer;
    }
    throw failure("not-waiting", {});
  }

  return {
    "post.send": ({ room, topic, from, ...message }, { caller }) => {
      if (caller.role === "ai") {
        const place = rooms.placeOfSeat(caller.seat);
        if (room !== undefined) roomFor(rooms, caller, room);
        if (topic !== undefined && topic !== place.topic) throw failure("topic-foreign", {});
        return posting.say(place, message);
      }
      const sender = caller.role === "cli" ? { ...caller, label: from ?? CLI_LABEL } : caller;
      return posting.send(sender, message, { room: room ?? MAIN_ROOM, topic });
    },
    "post.page": ({ room, topic, ...range }, { caller }) => roomFor(rooms, caller, room).topic(topic).page(range),
    "post.pin": async ({ seq, pinned, ...at }) => {
      const { topic, post } = find({ ...at, seq });
      await topic.record({ type: "pin", seq, pinned });
      rooms.around.emit({ type: "pin", room: at.room, post: topic.show(post) });
    },
    "attachment.write": ({ id, offset, base64 }) => attachments.write(id, offset, Uint8Array.fromBase64(base64)),
    "attachment.read": ({ id, offset, ...at }) => {
      const attachment = find(at).post.attachments?.find((attachment) => attachment.id === id);
      if (!attachment) throw failure("attachment-missing", { name: id });
      return attachments.read(at, attachment, offset, ATTACHMENT_PIECE_BYTES).toBase64();
    },
    "post.history": (request, { caller }) => readHistory(rooms.placeOfSeat(seatOf(caller)), request, findPosts),

    "delivery.send": async ({ how, ...delivery }) => {
      const { account, seq } = delivery;
      const { name } = rooms.around.accounts.find(account);
      if (how === "again") {
        const { topic } = spotOf(delivery, "failed", "errored", "unconfirmed", "withdrawn");
        const stored = topic.record({ type: "delivery", step: "again", account, seqs: [seq] });
        topic.wake();
        return await stored;
      }
      const { room, topic } = spotOf(delivery, "waiting");
      const place = rooms.placeIn(room.name, account);
      if (place?.spot.topic !== topic) throw failure("not-seated", { name });
      place.urge(seq, how);
    },
    "delivery.withdraw": (delivery) => {
      const { account, seq } = delivery;
      return spotOf(delivery, "waiting").topic.record(
        account === null ? { type: "recalled", seq } : { type: "delivery", step: "withdrawn", account, seqs: [seq] },
      );
    },
    "delivery.answer": answerOf,
    "delivery.post": async (delivery) => {
      const { id: account, name: from } = rooms.around.accounts.find(delivery.account);
      const spot = spotOf(delivery, "silent");
      const text = answerOf(delivery);
      await posting.publish(spot, { id: newId(), role: "ai", from, account, to: [], text, relays: delivery.seq });
      spot.topic.announce([delivery.seq]);
    },
  };
}
