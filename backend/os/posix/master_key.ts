import * as z from "zod/mini";
import { failure, messageOf } from "../../../core/protocol/failure.ts";
import { ifPresent } from "../file_failure.ts";
import { replaceFile } from "../replace_file.ts";
import type { Keyring } from "./keyring.ts";

const KeyRecord = z.discriminatedUnion("sealing", [
  z.object({ version: z.literal(1), sealing: z.literal("keyring"), id: z.uuid() }),
  z.object({ version: z.literal(1), sealing: z.literal("key-file"), id: z.uuid(), key: z.base64() }),
]);
type KeyRecord = z.infer<typeof KeyRecord>;

export interface MasterKey {
  sealing: KeyRecord["sealing"];
  id: string;
  /** 256 bits, in base64. */
  key: string;
}

/**
 * Keeps the key that secrets are sealed under. A file in the data folder names its entry in the keyring or, where there
 * is no keyring, holds it. Each key has a random id that its secrets carry, so a new key never takes an old one's place.
 */
export class MasterKeys {
  readonly #folder: string;
  readonly #file: string;
  readonly #keyring: Keyring;
  #current: Promise<MasterKey> | undefined;

  constructor(dataFolder: string, keyring: Keyring) {
    this.#folder = dataFolder;
    this.#file = `${dataFolder}/master-key.json`;
    this.#keyring = keyring;
  }

  /** Where the current key is, or would be put. It makes none. */
  async sealing(): Promise<MasterKey["sealing"]> {
    const record = this.#readRecord();
    return record?.sealing ?? await this.#keyring.get("probe").then(() => "keyring", () => "key-file");
  }

  /** The key to seal with, made on first use. */
  current(): Promise<MasterKey> {
    return this.#current ??= this.#loadOrMake().finally(() => this.#current = undefined);
  }

  /** The key that a secret names. */
  async find(sealing: MasterKey["sealing"], id: string): Promise<string> {
    if (sealing === "keyring") {
      const key = await this.#fromKeyring(id);
      if (key === undefined) throw failure("key-gone", { place: "the keyring" });
      return key;
    }
    const record = this.#readRecord();
    if (record?.sealing !== "key-file" || record.id !== id) throw failure("key-gone", { place: this.#file });
    return record.key;
  }

  async #loadOrMake(): Promise<MasterKey> {
    const record = this.#readRecord();
    if (record?.sealing === "key-file") return record;
    const known = record && await this.#fromKeyring(record.id);
    if (record && known) return { ...record, key: known };

    const id = crypto.randomUUID();
    const key = crypto.getRandomValues(new Uint8Array(32)).toBase64();
    try {
      await this.#keyring.set(id, key);
    } catch (error) {
      // Once a keyring has been in use, its absence is a fault to report, not a reason to protect secrets less.
      if (record) throw this.#unreachable(error);
      await this.#writeRecord({ version: 1, sealing: "key-file", id, key });
      return { sealing: "key-file", id, key };
    }
    await this.#writeRecord({ version: 1, sealing: "keyring", id });
    return { sealing: "keyring", id, key };
  }

  #fromKeyring(id: string): Promise<string | undefined> {
    return this.#keyring.get(id).catch((error) => Promise.reject(this.#unreachable(error)));
  }

  #unreachable(error: unknown): Error {
    return failure("keyring-unreachable", { detail: messageOf(error), file: this.#file });
  }

  #readRecord(): KeyRecord | undefined {
    const text = ifPresent(this.#file, Deno.readTextFileSync);
    if (text === undefined) return undefined;
    try {
      return KeyRecord.parse(JSON.parse(text.trim()));
    } catch {
      // The parser's own message would quote the key.
      throw failure("key-file-unreadable", { file: this.#file });
    }
  }

  async #writeRecord(record: KeyRecord): Promise<void> {
    await Deno.mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await replaceFile(this.#file, `${JSON.stringify(record)}\n`, 0o600);
  }
}
