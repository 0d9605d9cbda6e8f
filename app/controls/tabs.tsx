import type { JSX } from "@solidjs/web";
import type { IconNode } from "lucide";
import { For, Show } from "solid-js";
import { Icon } from "./icon.tsx";
import "./tabs.css";

interface TabsProps<Name extends string> {
  label: string;
  tabs: readonly { name: Name; label: string; icon?: IconNode }[];
  vertical?: boolean;
  chosen: Name | undefined;
  onChoose(name: Name): void;
}

/** A row or a column of tabs, of which one is chosen. The arrow keys move along it. */
export function Tabs<Name extends string>(props: TabsProps<Name>): JSX.Element {
  function press({ key, target }: KeyboardEvent): void {
    if (!(target instanceof Element)) return;
    const [back, on] = props.vertical ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"];
    const next = key === on ? target.nextElementSibling : key === back && target.previousElementSibling;
    if (!(next instanceof HTMLElement)) return;
    next.focus();
    next.click();
  }

  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={props.label}
      aria-orientation={props.vertical ? "vertical" : undefined}
      onKeyDown={press}
    >
      <For each={props.tabs} keyed={({ name }) => name}>
        {(tab) => (
          <button
            type="button"
            class="row"
            role="tab"
            aria-selected={tab().name === props.chosen ? "true" : "false"}
            tabindex={tab().name === props.chosen ? 0 : -1}
            onClick={() => props.onChoose(tab().name)}
          >
            <Show when={tab().icon}>{(icon) => <Icon of={icon()} />}</Show>
            {tab().label}
          </button>
        )}
      </For>
    </div>
  );
}
