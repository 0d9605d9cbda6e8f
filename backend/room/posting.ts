import { MAX_ANSWER_BYTES } from "../../core/limits.ts";
import type { Remark, Sent } from "../../core/protocol/calls/posts.ts";
import { failure } from "../../core/protocol/failure.ts";
import type { Addressee, StoredPost } from "../../core/protocol/log_record.ts";
import { hasFloor, MAX_REFUSALS } from "../../core/rules/floor.ts";
import { leadingMentions, takeMentions } from "../../core/rules/mentions.ts";
import { EVERYONE, isLabel, nameKey } from "../../core/rules/names.ts";
import { checkPostText } from "../../core/rules/post_text.ts";
import { whoWakes } from "../../core/rules/waking.ts";
import { readInbox, unseenPosts } from "./inbox.ts";
import type { OpenRoom, Spot } from "./open_room.ts";
import type { NewPost, OpenTopic } from "./open_topic.ts";
import type { Place } from "./place.ts";
import type { Rooms } from "./rooms.ts";

/** Who speaks, where it is not a seat. The person is named by their account, and the others by a label. */
export type Sender = { role: "admin" } | { role: "cli" | "mcp"; label: string };

export interface Message {
  id: string;
  text: string;
  /** Names or ids of accounts, or `all`. */
  to?: readonly string[];
  /** Files that have been uploaded for it. */
  attachments?: readonly { id: string; name: string }[];
}

export type Draft = Omit<NewPost, "wakes">;

const MINUTE_MS = 60_000;

/** Longer than a sender keeps trying, when its backend has stopped under it. */
const RESEND_MS = 10 * MINUTE_MS;

/** Accepts posts: it checks them, finds their topic, keeps the floor, stores them and wakes whom they are for. */
export class Posting {
  /** Where the person or an agent last posted. */
  #lastTopic: OpenTopic | undefined;

  constructor(private readonly rooms: Rooms) {}

  /** Without a topic, it goes to the addressees' topic, else to the room's latest. A missing room is made. */
  async send(sender: Sender, message: Message, to: { room: string; topic?: string }): Promise<Sent> {
    const draft = this.draft(sender, message);
    const created = !this.rooms.has(to.room);
    const room = to.topic === undefined ? this.rooms.ensure(to.room) : this.rooms.room(to.room);
    const topic = to.topic === undefined ? this.#route(room, draft) : room.topic(to.topic);
    const post = await (this.#repeated(topic, draft.id) ??
      this.publish({ room, topic }, { ...draft, ...this.#attach(topic, message) }));
    return this.#sent({ room, topic }, post, created ? [{ kind: "room-created" }] : []);
  }

  /** A seat's post in the topic where it sits, if it has the floor. */
  async say(place: Place, message: Message & { done?: boolean }): Promise<Sent> {
    const { id, text, to, done } = message;
    place.participant?.heard("other");
    const { account, spot, spot: { topic }, turn } = place;
    checkPostText(text, message.attachments);
    const addressees = this.#addressees(to?.length ? to : leadingMentions(text, this.#names()));
    const repeated = this.#repeated(topic, id);
    if (repeated) return this.#sent(spot, await repeated);

    const allowed = topic.conductor ? topic.conductor.allow(account) : {};
    if (!allowed) throw failure("table-not-your-turn", {});
    this.#checkRate(place);
    if (!hasFloor(account, turn.refusals, unseenPosts(topic, account, turn.clearUpTo))) {
      const { text, upTo, waking } = readInbox(topic, account, { maxBytes: MAX_ANSWER_BYTES });
      turn.refusals++;
      await turn.carry(waking, { upTo });
      return { kind: "behind", inbox: text };
    }

    if (turn.refusals < MAX_REFUSALS) turn.clearUpTo = topic.log.state.lastSeq;
    const from = this.rooms.around.accounts.find(account).name;
    const vote = topic.conductor && done && !allowed.conclusion ? { done } : {};
    const draft: Draft = { id, role: "ai", from, account, to: addressees, text, ...vote, ...allowed };
    const stored = this.publish(spot, { ...draft, ...this.#attach(topic, message) }, turn.answering);
    turn.posted();
    place.postTimes.push(performance.now());
    place.participant?.heard("post");
    return this.#sent(spot, await stored);
  }

  /** Checks a message and names its speaker. In the person's text, each mention becomes an addressee. */
  draft(sender: Sender, { id, text, to = [], attachments }: Message): Draft {
    checkPostText(text, attachments);
    const { accounts } = this.rooms.around;
    if (sender.role === "admin") {
      const taken = takeMentions(text, this.#names());
      checkPostText(taken.text, attachments);
      const { id: account, name: from } = accounts.you;
      return { id, role: "admin", from, account, to: this.#addressees([...to, ...taken.to]), text: taken.text };
    }
    const name = sender.label.trim();
    if (!isLabel(name)) throw failure("label-invalid", { name: name.slice(0, 100) });
    if (sender.role === "cli" && accounts.byName(name)) throw failure("label-taken", { name });
    return { id, role: sender.role, from: name, to: this.#addressees(to), text };
  }

  /** Appends the post and begins its wakes before it returns, so that they share one sync. Throws if it cannot. */
  publish({ room, topic }: Spot, draft: Draft, answering: ReadonlySet<string> = new Set()): Promise<StoredPost> {
    const { accounts, preferences, report } = this.rooms.around;
    const seated = [...topic.sitters.keys()].flatMap((id) => accounts.byId(id) ?? []);
    const isAgent = (id: string): boolean => accounts.byId(id)?.kind === "ai";
    const quiet = topic.conductor || draft.role === "app" || draft.relays !== undefined;
    const { post, stored } = topic.add({
      ...draft,
      wakes: quiet ? [] : whoWakes(draft, { seated, isAgent, answering }),
    });
    room.posted(topic, draft.role === "admin");
    topic.conductor?.posted(post);
    if (draft.role === "admin") room.release();
    else topic.wake();
    if (draft.account !== undefined && topic !== this.#lastTopic) {
      this.#lastTopic = topic;
      stored.then(() => preferences.setLastTopic({ room: room.name, topic: topic.id })).catch(report);
    }
    return stored.then(() => post);
  }

  #attach({ room, id: topic }: OpenTopic, { attachments = [] }: Message): Pick<Draft, "attachments"> {
    return attachments.length > 0
      ? { attachments: this.rooms.around.attachments.adopt({ room, topic }, attachments) }
      : {};
  }

  #repeated({ log }: OpenTopic, id: string): Promise<StoredPost> | undefined {
    const post = log.postWithId(id);
    return post && log.synced().then(() => post);
  }

  #sent({ room, topic }: Spot, stored: StoredPost, remarks: Remark[] = []): Sent {
    const post = topic.show(stored);
    const waiting = post.deliveries.flatMap(({ account, state }) => account && state === "waiting" ? [account] : []);
    for (const account of waiting.filter((account) => !topic.sitters.has(account))) {
      remarks.push({ kind: "not-seated", name: this.rooms.around.accounts.byId(account)?.name ?? account });
    }
    if (room.view.paused && !topic.conductor) remarks.push({ kind: "paused" });
    return { kind: "posted", post, remarks };
  }

  #route(room: OpenRoom, { id, to }: Draft): OpenTopic {
    const seated = to.flatMap(({ account, name }) => {
      const spot = this.rooms.placeIn(room.name, account ?? "")?.claims.find((spot) => spot.room === room);
      return spot ? [{ name, topic: spot.topic }] : [];
    });
    if (seated.some(({ topic }) => topic !== seated[0]?.topic)) {
      throw failure("addressees-apart", { names: seated.map(({ name }) => name).join(", ") });
    }
    const topic = seated[0]?.topic ?? room.latestTopic();
    // A post that is sent again stays where it went the first time.
    const lately = new Date(Date.now() - RESEND_MS).toISOString();
    return room.openTopics.find(({ log }) => log.state.lastAt > lately && log.postWithId(id)) ?? topic;
  }

  #names(): string[] {
    return [EVERYONE, ...this.rooms.around.accounts.all.map(({ name }) => name)];
  }

  #addressees(names: readonly string[]): Addressee[] {
    const found = names.map((name): Addressee => {
      if (nameKey(name).replace(/^@/, "") === EVERYONE) return { name: EVERYONE };
      const account = this.rooms.around.accounts.find(name);
      return { name: account.name, account: account.id };
    });
    return [...new Map(found.map((addressee) => [addressee.account, addressee])).values()];
  }

  #checkRate({ postTimes }: Place): void {
    const limit = this.rooms.around.preferences.settings.postsPerMinute;
    while ((postTimes[0] ?? Infinity) < performance.now() - MINUTE_MS) postTimes.shift();
    if (postTimes.length >= limit) throw failure("post-rate", { limit });
  }
}
