import type { JSX } from "@solidjs/web";
import { Search } from "lucide";
import { type Accessor, createEffect, createSignal, createUniqueId, For, onSettled, untrack } from "solid-js";
import { Icon } from "../controls/icon.tsx";
import "./picker.css";

interface PickerProps<Option> {
  label: string;
  placeholder: string;
  words: string;
  onWords: (words: string) => void;
  options: readonly Option[];
  /** Whether the options are still those of earlier words. An Enter then waits for the new ones. */
  stale?: boolean;
  onPick: (option: Option) => void;
  /** The person has come to the last options. */
  onEnd?: () => void;
  /** What stands between the field and the options. */
  above?: JSX.Element;
  children: (option: Accessor<Option>) => JSX.Element;
}

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };
const NEAR_END_PX = 200;

/** A text field over a list, from which the arrow keys and Enter choose. It fills a dialog. */
export function Picker<Option>(props: PickerProps<Option>): JSX.Element {
  const id = createUniqueId();
  const [chosen, choose] = createSignal(0);
  const active = (): number => Math.max(0, Math.min(chosen(), props.options.length - 1));
  const [entered, setEntered] = createSignal(false);
  let field: HTMLInputElement | undefined;

  const show = (index: number): void => document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: "nearest" });
  createEffect(() => props.words, () => {
    setEntered(false);
    choose(0);
    show(0);
  }, { defer: true });
  createEffect(() => entered() && !props.stale && { option: props.options[active()] }, (due) => {
    if (!due) return;
    setEntered(false);
    queueMicrotask(() => due.option !== undefined && props.onPick(due.option));
  });
  onSettled(() =>
    queueMicrotask(() => {
      if (field) field.value = untrack(() => props.words);
      field?.focus();
      field?.select();
    })
  );

  function press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step) show(choose(Math.max(0, Math.min(active() + step, props.options.length - 1))));
    else if (event.key === "Enter") setEntered(true);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div class="picker-field row">
        <Icon of={Search} />
        <input
          ref={(element) => (field = element)}
          role="combobox"
          aria-label={props.label}
          aria-expanded={props.options.length > 0 ? "true" : "false"}
          aria-controls={id}
          aria-activedescendant={props.options.length > 0 ? `${id}-${active()}` : undefined}
          placeholder={props.placeholder}
          autocomplete="off"
          spellcheck="false"
          onInput={(event) => props.onWords(event.currentTarget.value)}
          onKeyDown={press}
        />
      </div>
      {props.above}
      <ul
        id={id}
        class="picker-options"
        role="listbox"
        aria-label={props.label}
        hidden={props.options.length === 0}
        onScroll={({ currentTarget: list }) =>
          list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX && props.onEnd?.()}
      >
        <For each={props.options} keyed={false}>
          {(option, index) => (
            <li
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active() ? "true" : "false"}
              onPointerMove={() => choose(index)}
              onClick={() => props.onPick(option())}
            >
              {props.children(option)}
            </li>
          )}
        </For>
      </ul>
    </>
  );
}
