import type { JSX } from "@solidjs/web";
import { X } from "lucide";
import { For, Show, useContext } from "solid-js";
import { Button } from "../controls/button.tsx";
import { Dot } from "../controls/speaker.tsx";
import { CommandsContext } from "../palette/commands.ts";
import { AppContext } from "../state/app.ts";
import { processOf } from "../strings/process.ts";
import { t } from "../strings/wording.ts";
import { TerminalView } from "./terminal_view.tsx";
import "./terminal_pane.css";

export function TerminalPane(): JSX.Element {
  const { speaker, stage } = useContext(AppContext);
  const commands = useContext(CommandsContext);

  function hide(): void {
    stage.setTerminalOpen(false);
    commands.run("write");
  }

  return (
    <section class="terminal-pane" aria-label={t("terminal.heading")}>
      <header class="bar">
        <div class="terminal-tabs grow">
          <For each={stage.seats().filter((seat) => seat.terminal)} keyed={(seat) => seat.account}>
            {(seat) => (
              <button
                type="button"
                class="row"
                aria-pressed={stage.inView(seat()) ? "true" : "false"}
                onClick={() => stage.open(seat())}
              >
                <Dot
                  of={speaker(seat().account, seat().name)}
                  present={seat().alive}
                  state={seat().state}
                />
                <bdi class="clip">{seat().name}</bdi>
              </button>
            )}
          </For>
        </div>
        <Show when={stage.selected()?.alive === false && stage.selected()}>
          {(ended) => <span class="hint">{processOf(ended())}</span>}
        </Show>
        <Button look="icon" icon={X} label={t("terminal.hide")} onClick={hide} />
      </header>
      <Show when={stage.selected()?.terminal} keyed fallback={<p class="blank">{t("terminal.none")}</p>}>
        {(terminal) => (
          <TerminalView
            terminal={terminal}
            name={stage.selected()?.name ?? ""}
            folder={stage.selected()?.cwd}
            focus={stage.focusWanted()}
            onFocused={stage.focusTaken}
          />
        )}
      </Show>
    </section>
  );
}
