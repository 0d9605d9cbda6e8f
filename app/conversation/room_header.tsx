import type { JSX } from "@solidjs/web";
import { Download, MessagesSquare, Pause, Play, SquareTerminal } from "lucide";
import { createMemo, For, Show, useContext } from "solid-js";
import { Button } from "../controls/button.tsx";
import { Name } from "../controls/speaker.tsx";
import { CommandsContext } from "../palette/commands.ts";
import { AppContext } from "../state/app.ts";
import { counted, t } from "../strings/wording.ts";

/** How many turns each seat has been woken for in this topic. */
function Turns(): JSX.Element {
  const { agents, place } = useContext(AppContext);
  const turnsOf = (account: string): number => place.topic()?.turns[account] ?? 0;
  const woken = createMemo(() => agents().filter((agent) => turnsOf(agent.id) > 0));
  return (
    <Show when={woken().length > 0}>
      <ul class="turns" aria-label={t("topic.turns")} title={t("topic.turns")}>
        <For each={woken()} keyed={(agent) => agent.id}>
          {(agent) => (
            <li>
              <Name of={agent()} /> {counted("turns", turnsOf(agent().id))}
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}

export function RoomHeader(props: { leading: JSX.Element }): JSX.Element {
  const { call, place, room, showDialog, stage, status } = useContext(AppContext);
  const commands = useContext(CommandsContext);
  return (
    <header class="bar room-header">
      {props.leading}
      <div class="grow">
        <h1>
          <span class="room-name clip">#{place.here().room}</span>
          <span class="clip">
            <bdi>{place.topic()?.title || t("topic.new")}</bdi>
          </span>
        </h1>
        <Turns />
      </div>
      <Button
        look="quiet"
        icon={MessagesSquare}
        label={t("table.open")}
        hint={t("table.lead")}
        onClick={() => showDialog({ kind: "table", plan: {} })}
      />
      <Button
        look="quiet"
        icon={room()?.paused ? Play : Pause}
        label={t(room()?.paused ? "room.continue" : "room.pause")}
        hint={t(room()?.paused ? "room.continue" : "room.pause.hint")}
        onClick={() => status.watch(call(room()?.paused ? "room.continue" : "room.pause", { room: place.here().room }))}
      />
      <Button
        look="quiet"
        icon={SquareTerminal}
        label={t("terminal.heading")}
        hint={t(stage.terminalOpen() ? "terminal.hide" : "terminal.open")}
        expanded={stage.terminalOpen()}
        onClick={() => stage.setTerminalOpen(!stage.terminalOpen())}
      />
      <Button look="icon" icon={Download} label={t("export.heading")} onClick={() => commands.run("export")} />
    </header>
  );
}
