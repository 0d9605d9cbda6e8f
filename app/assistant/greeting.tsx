import type { JSX } from "@solidjs/web";
import { For, Show, useContext } from "solid-js";
import { Fault } from "../controls/notice.tsx";
import { AppContext } from "../state/app.ts";
import { createLive } from "../state/live.ts";
import { ProjectContext } from "../state/project.ts";
import { t } from "../strings/wording.ts";

const LISTED_CHANGES = 6;

function Known(props: { project: string }): JSX.Element {
  const { call, link } = useContext(AppContext);
  const { ports, seenByGit } = useContext(ProjectContext);
  const context = createLive(link, () => {
    const { project } = props;
    ports();
    return () => call("assistant.context", { project });
  }, seenByGit);
  return (
    <dl>
      <dt>{t("assistant.folder")}</dt>
      <dd class="mono">{props.project}</dd>
      <Show when={context.value()} fallback={<Fault text={context.fault()} />}>
        {(known) => (
          <>
            <dt>{t("assistant.branch")}</dt>
            <dd class={{ mono: known().branch !== "" }}>{known().branch || t("assistant.nothing")}</dd>
            <dt>{t("assistant.changed")}</dt>
            <dd>
              <For each={known().changed.slice(0, LISTED_CHANGES)} fallback={t("assistant.nothing")}>
                {(path) => <p class="mono clip" title={path}>{path}</p>}
              </For>
              <Show when={known().changed.length > LISTED_CHANGES}>
                <p class="hint">{t("assistant.more", { count: known().changed.length - LISTED_CHANGES })}</p>
              </Show>
            </dd>
            <dt>{t("assistant.ports")}</dt>
            <dd>{known().ports.join(", ") || t("assistant.nothing")}</dd>
          </>
        )}
      </Show>
    </dl>
  );
}

/** What the assistant knows before the first word. No model is asked for it. */
export function Greeting(props: { project: string }): JSX.Element {
  return (
    <div class="assistant-greeting">
      <h3>{t(props.project ? "assistant.greeting" : "assistant.noProject")}</h3>
      <p class="hint">{t(props.project ? "assistant.greeting.hint" : "assistant.noProject.hint")}</p>
      <Show when={props.project}>
        <Known project={props.project} />
      </Show>
    </div>
  );
}
