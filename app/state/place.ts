import { type Accessor, createEffect, createMemo, flush, onSettled, untrack } from "solid-js";
import type { AppEvent } from "../../core/protocol/events.ts";
import { problemOf } from "../../core/protocol/failure.ts";
import type { Topic, TopicRef } from "../../core/protocol/room.ts";
import { MAIN_ROOM } from "../../core/rules/names.ts";
import { createFollowed } from "./followed.ts";
import { createKept } from "./kept.ts";
import type { Link } from "./link.ts";
import type { Status } from "./status.ts";

/** The room and the topic that the person is looking at. */
export interface Place {
  here: Accessor<TopicRef>;
  /** The room's recorded topics, latest first. Undefined while they are read. */
  topics: Accessor<Topic[] | undefined>;
  topicsFault: Accessor<string | undefined>;
  /** Undefined for a topic that has nothing in it yet. */
  topic: Accessor<Topic | undefined>;
  go(to: TopicRef): void;
  /** Goes to a room's latest topic. */
  enter(room: string): Promise<void>;
  startTopic(room: string): Promise<void>;
}

function applyToTopics(topics: Topic[], event: AppEvent, room: string): Topic[] {
  if (!("room" in event) || event.room !== room) return topics;
  switch (event.type) {
    case "topic":
      return [event.value, ...topics.filter((topic) => topic.id !== event.value.id)]
        .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
    case "topic-deleted":
      return topics.filter((topic) => topic.id !== event.topic);
    case "room-deleted":
      return [];
    default:
      return topics;
  }
}

export function createPlace(link: Link, status: Status, launchTopic: string): Place {
  const [kept, keep] = createKept(sessionStorage, `place:${launchTopic}`, { room: MAIN_ROOM, topic: launchTopic });
  const here = createMemo(kept, { equals: (a, b) => a.room === b.room && a.topic === b.topic });
  const room = createMemo(() => here().room);
  const topics = createFollowed(
    link,
    room,
    async (name) => (await link.call("room.open", { room: name })).topics,
    applyToTopics,
  );

  // An empty topic is in no list, so New leads back to it. Its draft would otherwise be out of reach.
  const [newest, setNewest] = createKept<Record<string, string | undefined>>(sessionStorage, `newest:${launchTopic}`, {
    [MAIN_ROOM]: launchTopic,
  });
  const noteNewest = (name: string, topic?: string): void =>
    void flush(() => setNewest((all) => ({ ...all, [name]: topic })));
  const go = (to: TopicRef): void => void keep({ room: to.room, topic: to.topic });

  /** Undefined if it has gone: an empty topic ends with its backend, and any can be deleted while the page is away. */
  const find = (at: TopicRef): Promise<Topic | undefined> =>
    link.call("topic.get", at).catch((error) => {
      if (["topic-unknown", "room-unknown"].includes(problemOf(error).code)) return undefined;
      throw error;
    });

  async function startTopic(name: string): Promise<void> {
    const last = newest()[name];
    const unused = last !== undefined && (await find({ room: name, topic: last }))?.posts === 0;
    const topic = unused ? last : (await link.call("topic.new", { room: name })).id;
    noteNewest(name, topic);
    go({ room: name, topic });
  }

  async function enter(name: string): Promise<void> {
    const [latest] = (await link.call("room.open", { room: name })).topics;
    if (latest) go({ room: name, topic: latest.id });
    else await startTopic(name);
  }

  async function leaveIfGone(at: TopicRef): Promise<void> {
    // Any other failure is shown where the posts would be.
    if (await find(at).catch(() => true) || at !== here()) return;
    const known = link.snapshot()?.rooms.some(({ name }) => name === at.room);
    await (known ? startTopic(at.room) : enter(MAIN_ROOM));
  }

  createEffect(link.address, (address) => void (address && status.watch(leaveIfGone(untrack(here)))));
  onSettled(() =>
    link.listen((event) => {
      if (event.type === "room-deleted") {
        noteNewest(event.room);
        if (event.room === room()) status.watch(enter(MAIN_ROOM));
      } else if (event.type === "topic-deleted") {
        if (event.topic === newest()[event.room]) noteNewest(event.room);
        if (event.room === room() && event.topic === here().topic) status.watch(startTopic(event.room));
      }
    })
  );

  return {
    here,
    topics: createMemo(() => topics.value()?.filter((topic) => topic.posts > 0 || topic.problem)),
    topicsFault: topics.fault,
    topic: createMemo(() => topics.value()?.find((topic) => topic.id === here().topic)),
    go,
    enter,
    startTopic,
  };
}
