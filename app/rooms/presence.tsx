import type { JSX } from "@solidjs/web";
import { Hand } from "lucide";
import { For, Show, useContext } from "solid-js";
import type { Seat } from "../../core/protocol/seat.ts";
import { Icon } from "../controls/icon.tsx";
import { Dot } from "../controls/speaker.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";

/** A dot for each seat that runs in a room or a topic, so that work elsewhere stays in sight. */
export function Presence(props: { seats: Seat[] }): JSX.Element {
  const { speaker } = useContext(AppContext);
  return (
    <span class="presence" aria-hidden="true">
      <For each={props.seats.filter((seat) => seat.alive)} keyed={(seat) => seat.id}>
        {(seat) => (
          <Show
            when={seat().state === "needs-you"}
            fallback={<Dot of={speaker(seat().account, seat().name)} present state={seat().state} />}
          >
            <span class="calling" title={t("activity.needs-you", { name: seat().name })}>
              <Icon of={Hand} />
            </span>
          </Show>
        )}
      </For>
    </span>
  );
}
