import type { JSX } from "@solidjs/web";
import fuzzysort from "fuzzysort";
import { Search } from "lucide";
import { createMemo, createSignal, flush, Show, untrack, useContext } from "solid-js";
import { Dialog } from "../controls/dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import { locale } from "../strings/language.ts";
import { t } from "../strings/wording.ts";
import { type Command, CommandsContext } from "./commands.ts";
import { chordText } from "./keys.ts";
import { Picker } from "./picker.tsx";

const MOST_OPTIONS = 80;

export function Palette(props: { onClose: () => void }): JSX.Element {
  const commands = useContext(CommandsContext);
  // Taken once for a language, so that an agent's post cannot move another command under the person's Enter.
  const offered = createMemo(() => {
    locale();
    return untrack(commands.all).filter(({ id }) => id !== "palette").sort((a, b) => Number(!a.keys) - Number(!b.keys));
  });
  const [words, setWords] = createSignal("");
  const options = createMemo((): Command[] => {
    const typed = words().trim();
    if (!typed) return offered().slice(0, MOST_OPTIONS);
    const found = fuzzysort.go(typed.normalize("NFKC"), offered(), { key: "label", limit: MOST_OPTIONS });
    const search = (): void => commands.run("search", typed);
    return [...found.map(({ obj }) => obj), {
      label: t("palette.search", { words: typed }),
      icon: Search,
      run: search,
    }];
  });

  function pick(command: Command): void {
    // An open dialog would keep the keyboard from whatever the command gives it to.
    flush(props.onClose);
    command.run();
  }

  return (
    <Dialog casual class="picker" title={t("palette.heading")} onClose={props.onClose}>
      <Picker
        label={t("palette.heading")}
        placeholder={t("palette.placeholder")}
        words={words()}
        onWords={setWords}
        options={options()}
        onPick={pick}
      >
        {(command) => (
          <div class="row">
            <Icon of={command().icon} />
            <bdi class="clip grow">{command().label}</bdi>
            <Show when={command().keys?.[0]}>{(chord) => <kbd class="chord">{chordText(chord())}</kbd>}</Show>
          </div>
        )}
      </Picker>
    </Dialog>
  );
}
