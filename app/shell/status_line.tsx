import type { JSX } from "@solidjs/web";
import { CircleAlert, PanelLeft, PanelRight, X } from "lucide";
import { Show, useContext } from "solid-js";
import { Button } from "../controls/button.tsx";
import { Icon } from "../controls/icon.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { AppContext } from "../state/app.ts";
import { deferred } from "../state/deferred.tsx";
import { counted, t } from "../strings/wording.ts";
import type { Columns } from "./columns.ts";
import "./status_line.css";

const ProjectStatus = deferred(async () => (await import("../workbench/project/project_status.tsx")).ProjectStatus);

/** `project` is the root of the project, while that is in view. */
export function StatusLine(props: { columns: Columns; project: string | null }): JSX.Element {
  const { bench, link, status, room } = useContext(AppContext);

  function undo(work: () => Promise<unknown>): void {
    status.say(undefined);
    status.watch(work());
  }

  return (
    <footer class={["status-line", status.message()?.tone]}>
      <Button
        look="icon"
        icon={PanelLeft}
        label={t("column.left")}
        expanded={props.columns.sides().leftOpen}
        onClick={() => props.columns.change({ leftOpen: !props.columns.sides().leftOpen })}
      />
      <span class={["link-state", { lost: !link.address() }]}>
        {t(link.address() ? "link.connected" : "link.lost")}
      </span>
      <Show when={props.project}>
        {(root) => <ProjectStatus root={root()} />}
      </Show>
      <div class="row grow" role="status">
        <Show when={status.message()} keyed>
          {({ tone, text, undo: work }) => (
            <>
              {tone === "bad" && <Icon of={CircleAlert} />}
              <p>{text}</p>
              {work && <Button look="link" label={t("action.undo")} onClick={() => undo(work)} />}
              <Button look="icon" icon={X} label={t("action.dismiss")} onClick={() => status.say(undefined)} />
            </>
          )}
        </Show>
      </div>
      <Show when={room()}>
        {(shown) => (
          <span title={t("room.turnsLeft.hint")}>
            {shown().paused ? t("room.paused") : t("room.turnsLeft", { turns: counted("turns", shown().turnsLeft) })}
          </span>
        )}
      </Show>
      <Tabs
        label={t("preset.label")}
        tabs={[{ name: "room", label: t("preset.room") }, { name: "workbench", label: t("preset.workbench") }]}
        chosen={bench.preset()}
        onChoose={bench.setPreset}
      />
      <Button
        look="icon"
        icon={PanelRight}
        label={t("column.right")}
        expanded={props.columns.sides().rightOpen}
        onClick={() => props.columns.change({ rightOpen: !props.columns.sides().rightOpen })}
      />
    </footer>
  );
}
