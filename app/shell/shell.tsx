import type { JSX } from "@solidjs/web";
import { PanelLeft } from "lucide";
import { createEffect, createMemo, Match, Show, Switch, useContext } from "solid-js";
import { AssistantRequests } from "../assistant/assistant_requests.tsx";
import { Button } from "../controls/button.tsx";
import { Logo } from "../controls/logo.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { offerCommands } from "../palette/commands.ts";
import { ParticipantsPanel } from "../participants/participants_panel.tsx";
import { RoomsPanel } from "../rooms/rooms_panel.tsx";
import { AppContext } from "../state/app.ts";
import { deferred } from "../state/deferred.tsx";
import { createProjectView, ProjectContext } from "../state/project.ts";
import { t } from "../strings/wording.ts";
import { createColumns } from "./columns.ts";
import { Dialogs } from "./dialogs.tsx";
import { RoomPreset } from "./room_preset.tsx";
import { StatusLine } from "./status_line.tsx";
import { workbenchCommands } from "./workbench_commands.ts";
import "./shell.css";

const Dock = deferred(async () => (await import("../workbench/dock/dock.tsx")).Dock);
const FilesPanel = deferred(async () => (await import("../workbench/files/files_panel.tsx")).FilesPanel);
const ProjectDialogs = deferred(async () => (await import("../workbench/project_dialogs.tsx")).ProjectDialogs);
const AssistantPanel = deferred(async () => (await import("../assistant/assistant_panel.tsx")).AssistantPanel);

export function Shell(): JSX.Element {
  const app = useContext(AppContext);
  const { bench, host, link, place } = app;
  const columns = createColumns(app);
  const { sides, change } = columns;
  const projectInView = createMemo(() => bench.preset() === "workbench" || sides().left === "files");
  const project = createProjectView(app, projectInView);
  let backdrop: HTMLDivElement | undefined;

  offerCommands(() => workbenchCommands(bench, project, columns));
  createEffect(
    () => t("app.title", { topic: place.topic()?.title || t("topic.new"), room: place.here().room }),
    (title) => host.setTitle(title),
  );

  return (
    <ProjectContext value={project}>
      <div
        class={["shell", { "left-open": sides().leftOpen, offline: !link.address() }]}
        onKeyDown={(event) => event.key === "Escape" && backdrop?.checkVisibility() && change({ leftOpen: false })}
      >
        <nav class="column left" aria-label={t("app.sidebar")} hidden={!sides().leftOpen}>
          <div class="bar column-top">
            <Logo size={22} />
            <Tabs
              label={t("column.left")}
              tabs={[{ name: "rooms", label: t("rooms.heading") }, { name: "files", label: t("files.heading") }]}
              chosen={sides().left}
              onChoose={(left) => change({ left })}
            />
          </div>
          <Show when={sides().left === "files"} fallback={<RoomsPanel />}>
            <FilesPanel />
          </Show>
        </nav>
        <div
          ref={(element) => (backdrop = element)}
          class="drawer-backdrop"
          onClick={() => change({ leftOpen: false })}
        />
        <main class="column middle">
          <Switch>
            <Match when={bench.preset() === "room"}>
              <RoomPreset
                leading={
                  <Button
                    look="icon"
                    class="drawer-button"
                    icon={PanelLeft}
                    label={t("app.sidebar")}
                    expanded={sides().leftOpen}
                    onClick={() => change({ leftOpen: true })}
                  />
                }
              />
            </Match>
            <Match when={bench.preset() === "workbench"}>
              <Dock />
            </Match>
          </Switch>
        </main>
        <aside
          class={["column right", `with-${sides().right}`]}
          aria-label={t("participants.heading")}
          hidden={!sides().rightOpen}
        >
          <div class="bar column-top">
            <Tabs
              label={t("column.right")}
              tabs={[
                { name: "participants", label: t("participants.heading") },
                { name: "assistant", label: t("column.assistant") },
              ]}
              chosen={sides().right}
              onChoose={(right) => change({ right })}
            />
          </div>
          <Show when={sides().right === "assistant"} fallback={<ParticipantsPanel />}>
            <AssistantPanel />
          </Show>
        </aside>
        <StatusLine columns={columns} project={projectInView() ? bench.root() : null} />
        <Dialogs />
        <Show when={project.dialog()}>
          <ProjectDialogs />
        </Show>
        <AssistantRequests />
      </div>
    </ProjectContext>
  );
}
