import type { StoredPost } from "../../core/protocol/log_record.ts";

type Numbered = Pick<StoredPost, "id" | "seq">;

/** A sender that tries again is hardly ever further behind than this. */
export const KEPT_IDS = 20_000;

/**
 * Finds a log's posts by id. Ids rise with time, so a new one is known to be new from the latest few. An older one, as
 * after the clock has stepped back, has the whole log read, once.
 */
export class PostIds {
  readonly #seqs = new Map<string, number>();
  /** Every post whose id sorts after this is listed. Undefined once all are, for good. */
  #unlisted: string | undefined;

  constructor(greatestId: string, private readonly allPosts: () => Iterable<Numbered>) {
    this.#unlisted = greatestId;
  }

  add({ id, seq }: Numbered): void {
    this.#seqs.set(id, seq);
    if (this.#unlisted === undefined || this.#seqs.size < 2 * KEPT_IDS) return;
    for (const old of this.#seqs.keys().take(KEPT_IDS)) {
      this.#seqs.delete(old);
      if (old > this.#unlisted) this.#unlisted = old;
    }
  }

  seqOf(id: string): number | undefined {
    if (this.#unlisted !== undefined && id <= this.#unlisted) {
      for (const { id, seq } of this.allPosts()) this.#seqs.set(id, seq);
      this.#unlisted = undefined;
    }
    return this.#seqs.get(id);
  }
}
