import { newId } from "../../core/id.ts";
import { Failure, failure, problemOf } from "../../core/protocol/failure.ts";
import type { Post } from "../../core/protocol/post.ts";
import type { Budget, Room, Topic } from "../../core/protocol/room.ts";
import { budgetStanding, freshBudget } from "../../core/rules/budget.ts";
import type { RoomPreferences } from "../store/preferences.ts";
import { OpenTopic } from "./open_topic.ts";
import { Recency } from "./recency.ts";
import type { Surroundings } from "./surroundings.ts";

/** The unread counts change with every post, so they are stored and announced this much later. */
const KEEP_DELAY_MS = 50;

export interface Spot {
  room: OpenRoom;
  topic: OpenTopic;
}

/** A room in memory: its turn budget, and its topics, each opened when it is first needed. */
export class OpenRoom {
  readonly recency: Recency;
  readonly #topics = new Map<string, OpenTopic>();
  /** The ids of the topics on disk, once they have been listed. */
  #stored: Set<string> | undefined;
  #preferences: RoomPreferences;
  #saving: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly name: string, private readonly around: Surroundings) {
    this.#preferences = around.preferences.room(name);
    this.recency = new Recency(this.#preferences.lastPost);
  }

  get view(): Room {
    const { project, budget } = this.#preferences;
    const unread = Object.values(this.#preferences.unread).reduce((sum, count) => sum + count, 0);
    return { name: this.name, project, unread, ...budgetStanding(budget, this.around.preferences.settings.turnBudget) };
  }

  /** The topics that are in memory. Every topic with a seat or a table is among them. */
  get openTopics(): OpenTopic[] {
    return [...this.#topics.values()];
  }

  hasTopic(id: string): boolean {
    return this.#topics.has(id) || this.#storedIds().has(id);
  }

  topic(id: string): OpenTopic {
    if (!this.hasTopic(id)) throw failure("topic-unknown", { room: this.name, topic: id });
    return this.#topics.get(id) ?? this.newTopic(id);
  }

  newTopic(id: string = newId()): OpenTopic {
    const topic = new OpenTopic(this.name, id, this.around.logs.open(this.name, id), this.around);
    topic.unread = Math.min(this.#preferences.unread[id] ?? 0, topic.log.state.posts);
    this.#topics.set(id, topic);
    this.recency.opened(topic);
    return topic;
  }

  /** A topic with no posts, which may have seats. */
  emptyTopic(): OpenTopic {
    return this.openTopics.find(({ log }) => log.state.posts === 0 && !log.damage) ?? this.newTopic();
  }

  /** The latest topic with posts or seats, else an empty one. Throws if a log cannot be read, as that may be the one. */
  latestTopic(): OpenTopic {
    const topics = this.#allIds().map((id) => this.topic(id));
    if (topics.length === 0) return this.newTopic();
    const { recency } = this;
    return topics.reduce((latest, topic) => recency.activeAt(topic) > recency.activeAt(latest) ? topic : latest);
  }

  /** The topics with posts, seats or damage, latest first. One whose log cannot be read is listed with the reason. */
  listTopics(): Topic[] {
    const listed = this.#allIds().flatMap((id): Topic[] => {
      try {
        const topic = this.topic(id);
        return topic.log.state.posts > 0 || topic.sitters.size > 0 || topic.log.damage ? [topic.view] : [];
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const blank = {
          title: id,
          posts: 0,
          unread: 0,
          lastSeq: 0,
          at: new Date(0).toISOString(),
          turns: {},
          table: null,
          damage: null,
        };
        return [{ id, room: this.name, ...blank, problem: problemOf(error) }];
      }
    });
    return listed.sort((a, b) => this.recency.postedAt(b) - this.recency.postedAt(a));
  }

  /** The room's pinned posts, or its tables' conclusions, or both; latest first. */
  marked(...kinds: ("pins" | "conclusions")[]): Post[] {
    return this.listTopics().filter(({ problem }) => !problem).flatMap(({ id }) => {
      const topic = this.topic(id);
      const seqs = new Set(kinds.flatMap((kind) => [...topic.log.state[kind]]));
      return [...seqs].flatMap((seq) => topic.log.post(seq) ?? []).map((post) => topic.show(post));
    }).sort((a, b) => b.at.localeCompare(a.at) || b.seq - a.seq);
  }

  /** Forgets a topic whose log is gone, or looks for logs that have come back. */
  relist(gone?: string): void {
    if (gone !== undefined) {
      this.setUnread(this.topic(gone), 0);
      this.topic(gone).drop();
      this.#topics.delete(gone);
    }
    this.#stored = undefined;
  }

  setProject(project: string): void {
    this.#save({ ...this.#preferences, project });
  }

  /** Counts a new post. The person has read all that came before their own. */
  posted(topic: OpenTopic, byPerson: boolean): void {
    this.#keepSoon({ lastPost: this.recency.posted(topic) });
    this.setUnread(topic, byPerson ? 0 : topic.unread + 1);
  }

  setUnread(topic: OpenTopic, count: number): void {
    if (count === topic.unread) return;
    topic.unread = count;
    const { [topic.id]: _, ...others } = this.#preferences.unread;
    this.#keepSoon({ unread: count > 0 ? { ...others, [topic.id]: count } : others });
  }

  /** Counts a turn that the person did not ask for, or with -1 takes it back. */
  spend(turns: 1 | -1): void {
    const { budget } = this.#preferences;
    this.#keepSoon({ budget: { ...budget, spent: Math.max(0, budget.spent + turns) } });
    // Once for all the seats of a post, and before its sync has ended, so a crash cannot forget a turn that was typed.
    queueMicrotask(() => this.#saving !== undefined && this.#keep());
  }

  pause(): void {
    this.#setBudget({ ...this.#preferences.budget, held: true });
  }

  /** Starts the count again, and releases the wakes that were held. */
  release(turns?: number): void {
    const { spent, granted, held } = this.#preferences.budget;
    if (spent > 0 || held || granted !== (turns ?? null)) this.#setBudget(freshBudget(turns));
    this.wake();
  }

  wake(): void {
    for (const topic of this.openTopics) topic.wake();
  }

  announce(): void {
    this.around.emit({ type: "room", room: this.name, value: this.view });
  }

  async close(): Promise<void> {
    if (this.#saving !== undefined) this.#keep();
    await Promise.all(this.openTopics.map(({ log }) => log.close()));
  }

  /** Its folder is gone, so nothing more of it is stored or announced. */
  drop(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    for (const topic of this.openTopics) topic.drop();
  }

  #setBudget(budget: Budget): void {
    this.#preferences = { ...this.#preferences, budget };
    this.#keep();
  }

  #keepSoon(changes: Partial<RoomPreferences>): void {
    this.#preferences = { ...this.#preferences, ...changes };
    this.#saving ??= setTimeout(() => this.#keep(), KEEP_DELAY_MS);
  }

  /** The counts hold even where they cannot be stored, or a full disk would let agents run on. */
  #keep(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    try {
      this.#save(this.#preferences);
    } catch (error) {
      this.around.report(error);
    }
  }

  #save(preferences: RoomPreferences): void {
    this.around.preferences.setRoom(this.name, preferences);
    this.#preferences = preferences;
    this.announce();
  }

  #storedIds(): Set<string> {
    return this.#stored ??= new Set(this.around.logs.topics(this.name));
  }

  #allIds(): string[] {
    return [...new Set([...this.#topics.keys(), ...this.#storedIds()])];
  }
}
