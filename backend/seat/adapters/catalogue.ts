import { join } from "node:path";
import { readJsonFile } from "../../store/json_file.ts";
import { entriesOf } from "../../store/log_folder.ts";
import { Adapter, ADAPTER_VERSION } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { generic } from "./generic.ts";

export interface Catalogue {
  /** The user's own come first, so they win. */
  known: Adapter[];
  generic: Adapter;
}

function readUserAdapters(folder: string): Adapter[] {
  return entriesOf(folder).map(({ name }) => name).filter((name) => /^[^.].*\.json$/i.test(name)).sort()
    .flatMap((name) => readJsonFile(join(folder, name), { schema: Adapter, version: ADAPTER_VERSION }) ?? []);
}

/** Reads the adapters afresh, so that an edit takes effect at the next start. A bad file throws, naming its line. */
export function readCatalogue(dataFolder: string): Catalogue {
  const fallback = Adapter.parse(generic);
  // An adapter that does not know its CLI's input box must still keep off a Yes/No prompt.
  const own = readUserAdapters(join(dataFolder, "adapters")).map((adapter) =>
    adapter.screen.box ? adapter : { ...adapter, screen: { ...fallback.screen, ...adapter.screen } }
  );
  const builtIn = [claude, codex, gemini].filter(({ id }) => own.every((adapter) => adapter.id !== id));
  return { known: [...own, ...builtIn.map((file) => Adapter.parse(file))], generic: fallback };
}
