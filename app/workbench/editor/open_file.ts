import { Text } from "@codemirror/state";
import type { Invoke } from "../../../core/protocol/client.ts";
import { problemOf } from "../../../core/protocol/failure.ts";
import type { FileText, Unsaved } from "../../../core/protocol/workspace.ts";
import { Sequence } from "../../../core/sequence.ts";
import { type CodeView, openCodeView } from "./code_view.ts";

/** Unsaved text goes to the backend this long after a key, and later by a millisecond for so many characters. */
const KEEP_MS = 100;
const CHARACTERS_A_MS = 5000;

export interface FileState {
  /** What the disk held when it was last read. */
  disk: FileText["kind"] | "gone";
  unsaved: boolean;
  /** Both the text and the disk have changed. */
  conflict: boolean;
  selection: boolean;
}

export interface FileOptions {
  call: Invoke;
  root: string;
  path: string;
  parent: HTMLElement;
  onState(state: FileState): void;
  /** Gets the work of storing unsaved text, or of forgetting it. */
  onKeep(work: Promise<void>): void;
}

function textOf(file: FileText | null): Text {
  return Text.of((file?.text ?? "").split("\n"));
}

/** A file in the editor: its text, the version that the text comes from, and what the disk has now. */
export class OpenFile {
  readonly code: CodeView;
  readonly #options: FileOptions;
  readonly #at: { root: string; path: string };
  /** The version that the text was made from, and that version's text where it is known. */
  #base: { version: string | null; text: Text | undefined };
  #disk: Pick<FileText, "kind" | "version"> | null;
  /** Whether the backend holds unsaved text from this editor. */
  #kept: boolean;
  #keeping: ReturnType<typeof setTimeout> | undefined;
  /** A save's own file event must not be read before the save has answered. */
  readonly #steps = new Sequence();
  #checkWaits = false;
  #closed = false;

  static async open(options: FileOptions): Promise<OpenFile> {
    const { call, root, path } = options;
    const [disk, unsaved] = await Promise.all([call("file.read", { root, path }), call("unsaved.get", { root, path })]);
    return new OpenFile(options, disk, unsaved);
  }

  private constructor(options: FileOptions, disk: FileText | null, unsaved: Unsaved | null) {
    const { root, path, parent } = this.#options = options;
    const resumed = unsaved?.text === disk?.text ? null : unsaved;
    const version = disk?.version ?? null;
    this.#at = { root, path };
    this.#disk = disk && { kind: disk.kind, version: disk.version };
    this.#kept = unsaved !== null;
    this.code = openCodeView({
      parent,
      path,
      text: resumed?.text ?? disk?.text ?? "",
      readOnly: !resumed && disk !== null && disk.kind !== "text",
      onUpdate: ({ docChanged, selectionSet }) => docChanged ? this.#changed() : selectionSet && this.#tell(),
    });
    this.#base = !resumed
      ? { version, text: this.#text }
      : { version: disk && resumed.version, text: resumed.version === version ? textOf(disk) : undefined };
    this.#changed();
  }

  /** Looks at the disk. A new version replaces text that has not been edited, and is a conflict otherwise. */
  check(): Promise<void> {
    if (this.#checkWaits) return Promise.resolve();
    this.#checkWaits = true;
    return this.#steps.run(async () => {
      this.#checkWaits = false;
      await this.#read();
    });
  }

  /** Gives whether it was saved. If it was not, the state shows a conflict. */
  save(): Promise<boolean> {
    return this.#steps.run(() => this.#unsaved || !this.#disk ? this.#write(this.#base.version, false) : true);
  }

  /** Saves over the version that the person has been told of, which goes to the trash. */
  saveMine(): Promise<boolean> {
    const told = this.#disk?.version ?? null;
    return this.#steps.run(() => this.#write(told, true));
  }

  /** Puts the edited text in the trash, and shows the disk's. */
  discard(): Promise<void> {
    return this.#steps.run(async () => {
      const text = this.#text;
      await this.#options.call("unsaved.discard", { ...this.#at, text: text.toString() });
      const disk = await this.#options.call("file.read", this.#at);
      if (text === this.#text) this.#adopt(disk);
    });
  }

  /** Hands the unsaved text to the backend now. */
  keep(): void {
    clearTimeout(this.#keeping);
    this.#keeping = undefined;
    const unsaved = this.#unsaved ? { text: this.#text.toString(), version: this.#base.version } : null;
    // An editor that never had unsaved text must not clear another page's.
    if (unsaved || this.#kept) this.#options.onKeep(this.#options.call("unsaved.set", { ...this.#at, unsaved }));
    this.#kept = unsaved !== null;
  }

  close(): void {
    this.keep();
    this.#closed = true;
    this.code.view.destroy();
  }

  get #text(): Text {
    return this.code.view.state.doc;
  }

  get #unsaved(): boolean {
    return !this.#base.text?.eq(this.#text);
  }

  async #read(): Promise<void> {
    const version = await this.#options.call("file.version", this.#at);
    if (version === (this.#disk?.version ?? null) && !this.#conflict) return;
    const disk = await this.#options.call("file.read", this.#at);
    if (this.#closed) return;
    this.#disk = disk && { kind: disk.kind, version: disk.version };
    if (!disk) this.#base = { ...this.#base, version: null };
    else if (!this.#unsaved || textOf(disk).eq(this.#text)) return this.#adopt(disk);
    this.#changed();
  }

  #adopt(disk: FileText | null): void {
    this.#disk = disk && { kind: disk.kind, version: disk.version };
    this.code.replace(disk?.text ?? "", disk !== null && disk.kind !== "text");
    this.#base = { version: disk?.version ?? null, text: this.#text };
    this.#changed();
  }

  async #write(version: string | null, replacing: boolean): Promise<boolean> {
    const text = this.#text;
    try {
      const saved = await this.#options.call("file.save", { ...this.#at, text: text.toString(), version, replacing });
      this.#base = { version: saved, text };
      this.#disk = { kind: "text", version: saved };
      this.#changed();
      return true;
    } catch (error) {
      if (problemOf(error).code !== "file-changed") throw error;
      await this.#read();
      return false;
    } finally {
      // What was typed meanwhile is stored against the right version at once.
      this.#kept = true;
      this.keep();
    }
  }

  get #conflict(): boolean {
    return this.#disk !== null && this.#disk.version !== this.#base.version;
  }

  #changed(): void {
    this.#keeping ??= setTimeout(() => this.keep(), KEEP_MS + this.#text.length / CHARACTERS_A_MS);
    this.#tell();
  }

  #tell(): void {
    if (this.#closed) return;
    this.#options.onState({
      disk: this.#disk?.kind ?? "gone",
      unsaved: this.#unsaved,
      conflict: this.#conflict,
      selection: !this.code.view.state.selection.main.empty,
    });
  }
}
