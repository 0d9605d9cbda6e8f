import type { Addressee, StoredPost } from "../../core/protocol/log_record.ts";
import type { Accounts } from "../store/accounts.ts";
import { freeLabel, renamed } from "./free_name.ts";
import type { Identity } from "./original_accounts.ts";
import type { Note, SourcePost } from "./source.ts";

/** Says who a source's speakers and addressees are here. A name with no identity is a label, and nobody's. */
export class Speakers {
  readonly #byId: ReadonlyMap<string, Identity>;
  readonly #byName: ReadonlyMap<string, Identity[]>;
  readonly #labels = new Map<string, string>();

  constructor(identities: readonly Identity[], private readonly accounts: Accounts, private readonly note: Note) {
    this.#byId = new Map(identities.map((identity) => [identity.id, identity]));
    this.#byName = Map.groupBy(identities, ({ name }) => name.trim());
  }

  /** The id that one of the other program's accounts has here. */
  accountOf(id: string): string | undefined {
    return this.#byId.get(id)?.account?.id;
  }

  of(post: SourcePost): Pick<StoredPost, "role" | "from" | "account" | "to"> {
    if (post.exported) {
      const { role, addressees } = post.exported;
      const { name: from, account } = this.#exported(post.from, post.account, role === "admin");
      return {
        role,
        from,
        account,
        to: post.to.map((name, index) => this.#exported(name, addressees[index] ?? undefined)),
      };
    }
    const { role = "cli", account } = (post.account ? this.#byId.get(post.account) : this.#named(post.from)) ?? {};
    const from = account?.name ?? this.#label(post.from);
    return { role, from, account: account?.id, to: post.to.map((name) => this.#addressee(name)) };
  }

  /** An account that is not here stays in its posts as a deleted one does, with its id and its name. */
  #exported(name: string, id: string | undefined, mayBePerson = true): Addressee {
    const namesake = mayBePerson ? this.accounts.byName(name) : undefined;
    // A person of the same name is the same person, while two agents of one name can be two recipes.
    const account = id === undefined
      ? undefined
      : this.accounts.byId(id) ?? (namesake?.kind === "user" ? namesake : undefined);
    return account ? { name: account.name, account: account.id } : { name: this.#label(name), account: id };
  }

  /** The original lets accounts share a name, which then tells nothing. */
  #named(name: string): Identity | undefined {
    const [identity, rival] = this.#byName.get(name.trim()) ?? [];
    return rival ? undefined : identity;
  }

  #addressee(name: string): Addressee {
    const account = this.#named(name)?.account;
    return account ? { name: account.name, account: account.id } : { name: this.#label(name) };
  }

  #label(name: string): string {
    const known = this.#labels.get(name);
    if (known !== undefined) return known;
    const label = freeLabel(name, this.accounts);
    if (label !== name) this.note(renamed(name, label));
    this.#labels.set(name, label);
    return label;
  }
}
