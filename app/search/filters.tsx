import type { JSX } from "@solidjs/web";
import { For, useContext } from "solid-js";
import type { Input } from "../../core/protocol/calls.ts";
import { Field } from "../controls/field.tsx";
import { RoomFilter } from "../rooms/room_filter.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";

/** Each is empty while it is not in use. The days are local, as a date field gives them, and both are included. */
export type Filters = Record<"room" | "speaker" | "since" | "until", string>;

export const NO_FILTERS: Filters = { room: "", speaker: "", since: "", until: "" };

function midnight(day: string, daysLater: number): string | undefined {
  if (!day) return undefined;
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return date.toJSON() ?? undefined;
}

export function queryOf(words: string, { room, speaker, since, until }: Filters): Input<"search.find"> {
  return {
    words,
    room: room || undefined,
    speaker: speaker.trim() || undefined,
    since: midnight(since, 0),
    until: midnight(until, 1),
  };
}

export function FilterFields(props: { filters: Filters; onInput: (filters: Filters) => void }): JSX.Element {
  const { accounts } = useContext(AppContext);
  const set = (key: keyof Filters, value: string): void => props.onInput({ ...props.filters, [key]: value });
  return (
    <div class="search-filters">
      <RoomFilter value={props.filters.room} onInput={(room) => set("room", room)} />
      {/* A label such as "ci" speaks too, and is in no list. */}
      <Field label={t("search.speaker")}>
        {(ids) => (
          <>
            <input
              {...ids}
              class="input"
              list={`${ids.id}-names`}
              placeholder={t("search.speaker.all")}
              onInput={(event) => set("speaker", event.currentTarget.value)}
            />
            <datalist id={`${ids.id}-names`}>
              <For each={accounts()}>{({ name }) => <option value={name} />}</For>
            </datalist>
          </>
        )}
      </Field>
      <For each={["since", "until"] as const}>
        {(key) => (
          <Field label={t(`search.${key}`)}>
            {(ids) => (
              <input
                {...ids}
                class="input"
                type="date"
                max="9998-12-31"
                onChange={(event) => set(key, event.currentTarget.value)}
              />
            )}
          </Field>
        )}
      </For>
    </div>
  );
}
