import type { Moment } from "../store/preferences.ts";
import type { OpenTopic } from "./open_topic.ts";

/** Orders a room's topics by time. The clock can step back, so whatever happens counts as later than all before it. */
export class Recency {
  readonly #enteredAt = new WeakMap<OpenTopic, number>();
  #lastPost: Moment | undefined;
  #newest: Moment;

  constructor(lastPost: Moment | undefined) {
    this.#lastPost = lastPost;
    this.#newest = lastPost ?? { topic: "", time: 0 };
  }

  opened({ id, log }: OpenTopic): void {
    const time = Date.parse(log.state.lastAt);
    if (time > this.#newest.time) this.#newest = { topic: id, time };
  }

  /** Notes a post, and returns what the room must keep of it. */
  posted(topic: OpenTopic): Moment {
    return this.#lastPost = this.#now(topic);
  }

  /** Notes a seat's arrival. */
  entered(topic: OpenTopic): void {
    this.#enteredAt.set(topic, this.#now(topic).time);
  }

  /** The time of a topic's last post, which is stamped `at`. */
  postedAt({ id, at }: { id: string; at: string }): number {
    return Math.max(Date.parse(at) || 0, this.#lastPost?.topic === id ? this.#lastPost.time : 0);
  }

  /** When something last happened in a topic: a post or, while it has seats, a seat's arrival. */
  activeAt(topic: OpenTopic): number {
    const entered = topic.sitters.size > 0 ? this.#enteredAt.get(topic) : undefined;
    return Math.max(this.postedAt({ id: topic.id, at: topic.log.state.lastAt }), entered ?? 0);
  }

  #now({ id: topic }: OpenTopic): Moment {
    const least = this.#newest.time + (this.#newest.topic === topic ? 0 : 1);
    return this.#newest = { topic, time: Math.max(Date.now(), least) };
  }
}
