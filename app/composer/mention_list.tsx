import type { JSX } from "@solidjs/web";
import { Users } from "lucide";
import { For, Show } from "solid-js";
import { EVERYONE } from "../../core/rules/names.ts";
import { Icon } from "../controls/icon.tsx";
import { Dot, Name, type Speaker } from "../controls/speaker.tsx";
import { t } from "../strings/wording.ts";
import type { Completion } from "./completion.ts";

export const ALL: Speaker = { name: EVERYONE, hue: null };

/** The names on offer above the composer, which keeps the keyboard. An option's id is `id`, "-" and its index. */
export function MentionList(
  props: { id: string; completion: Completion; onPick: (who: Speaker) => void },
): JSX.Element {
  return (
    <ul id={props.id} class="mentions" role="listbox" aria-label={t("composer.mentions")}>
      <For each={props.completion.options()}>
        {(option, index) => (
          <li
            id={`${props.id}-${index()}`}
            class="row"
            role="option"
            aria-selected={index() === props.completion.active() ? "true" : "false"}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => props.onPick(option)}
          >
            <Show
              when={option === ALL}
              fallback={
                <>
                  <Dot of={option} present />
                  <Name of={option} />
                </>
              }
            >
              <Icon of={Users} />
              <strong>{option.name}</strong>
              <span class="hint">{t("composer.everyone")}</span>
            </Show>
          </li>
        )}
      </For>
    </ul>
  );
}
