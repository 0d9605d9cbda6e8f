import type { JSX } from "@solidjs/web";
import { History, MessageSquareDashed } from "lucide";
import { Show, useContext } from "solid-js";
import { Icon } from "../controls/icon.tsx";
import { AppContext } from "../state/app.ts";
import type { Snapshot } from "../state/snapshot.ts";
import { listed, t } from "../strings/wording.ts";
import { FirstRun } from "./first_run.tsx";
import { Offers } from "./offers.tsx";
import "./empty_topic.css";

function LeftOff(props: { leftOff: NonNullable<Snapshot["leftOff"]> }): JSX.Element {
  const { agents, place, seating } = useContext(AppContext);
  const seated = (): { id: string; name: string }[] => agents().filter(({ id }) => props.leftOff.accounts.includes(id));

  function resume(): void {
    for (const agent of seated()) seating.seat(agent, props.leftOff);
    place.go(props.leftOff);
  }

  return (
    <button type="button" class="left-off row" onClick={resume}>
      <Icon of={History} />
      <span class="grow">
        <strong>{t("topic.leftOff")}</strong>
        <span class="hint clip">{[props.leftOff.title, ...seated().map(({ name }) => name)].join(" · ")}</span>
      </span>
    </button>
  );
}

/** What a topic without posts shows: the first run, or the ways to begin. */
export function EmptyTopic(): JSX.Element {
  const { place, present, snapshot } = useContext(AppContext);
  const names = (): string[] => present().map(({ name }) => name);
  return (
    <Show when={snapshot().settings.welcomed || snapshot().leftOff || present().length > 0} fallback={<FirstRun />}>
      <section class="opening stack">
        <header>
          <Icon of={MessageSquareDashed} />
          <h2>{t("topic.empty")}</h2>
          <p>
            {names().length > 0 ? t("topic.empty.seated", { names: listed(names()) }) : t("topic.empty.nobody")}
          </p>
        </header>
        <Show when={place.here().topic === snapshot().launchTopic && snapshot().leftOff}>
          {(leftOff) => <LeftOff leftOff={leftOff()} />}
        </Show>
        <div class="offers">
          <Offers />
        </div>
      </section>
    </Show>
  );
}
