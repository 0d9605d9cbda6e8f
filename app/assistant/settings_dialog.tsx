import type { JSX } from "@solidjs/web";
import { Pencil, Plus } from "lucide";
import { createSignal, For, Show, useContext } from "solid-js";
import type { Provider } from "../../core/protocol/assistant.ts";
import { Answered, createAnswer } from "../controls/answer.tsx";
import { createAttempt } from "../controls/attempt.ts";
import { Button, DeleteButton } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { TextField } from "../controls/field.tsx";
import { Fault } from "../controls/notice.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";

interface ProvidersProps {
  providers: Provider[];
  /** Null adds one. */
  onEdit: (provider: Provider | null) => void;
  onRemoved: () => void;
}

function ProviderList(props: ProvidersProps): JSX.Element {
  const { call } = useContext(AppContext);
  const attempt = createAttempt();
  const remove = (provider: string): Promise<void> =>
    attempt.run(() => call("assistant.provider.remove", { provider }).then(props.onRemoved));
  return (
    <section>
      <div class="row">
        <h3 class="grow">{t("provider.heading")}</h3>
        <Button icon={Plus} label={t("provider.add")} onClick={() => props.onEdit(null)} />
      </div>
      <p class="hint">{t("provider.lead")}</p>
      <ul class="cards">
        <For each={props.providers}>
          {(provider) => (
            <li class="row" aria-label={provider.name}>
              <div class="grow">
                <strong>{provider.name}</strong>
                <p class="hint mono clip">{provider.address}</p>
              </div>
              <Button look="icon" icon={Pencil} label={t("action.edit")} onClick={() => props.onEdit(provider)} />
              <DeleteButton look="icon" onConfirm={() => remove(provider.name)} />
            </li>
          )}
        </For>
      </ul>
      <Fault text={attempt.fault()} />
    </section>
  );
}

function Globs(props: { project: string }): JSX.Element {
  const { call } = useContext(AppContext);
  const attempt = createAttempt();
  const stored = createAnswer(() => call("assistant.globs", { project: props.project }));
  const [typed, setTyped] = createSignal<string>();
  const save = (text: string): Promise<void> =>
    attempt.run(() => {
      setTyped(text);
      return call("assistant.globs.set", { project: props.project, globs: text.split("\n") });
    });
  return (
    <section>
      <Answered answer={stored}>
        {(globs) => (
          <TextField
            mono
            rows={2}
            label={t("globs.heading")}
            hint={t("globs.hint")}
            placeholder="../shared/**"
            value={typed() ?? globs().join("\n")}
            onInput={save}
          />
        )}
      </Answered>
      <Fault text={attempt.fault()} />
    </section>
  );
}

function Marks(): JSX.Element {
  const { call } = useContext(AppContext);
  const attempt = createAttempt();
  const tools = createAnswer(() => call("assistant.tools", {}));
  return (
    <section>
      <h3>{t("marks.heading")}</h3>
      <Answered answer={tools}>
        {(all) => (
          <>
            <p class="hint">{t(all().length > 0 ? "marks.lead" : "marks.none")}</p>
            <ul class="cards">
              <For each={all()}>
                {({ server, tool, description, readOnly }) => (
                  <li>
                    <label class="row" title={description}>
                      <input
                        type="checkbox"
                        checked={readOnly}
                        aria-label={t("marks.readOnly", { server, tool })}
                        onChange={({ currentTarget: { checked: readOnly } }) =>
                          attempt.run(() => call("assistant.tools.mark", { server, tool, readOnly }))}
                      />
                      <span class="mono clip grow">{tool}</span>
                      <span class="hint clip">{server}</span>
                    </label>
                  </li>
                )}
              </For>
            </ul>
          </>
        )}
      </Answered>
      <Fault text={attempt.fault()} />
    </section>
  );
}

/** Each change here is stored at once. */
export function SettingsDialog(props: ProvidersProps & { project: string; onClose: () => void }): JSX.Element {
  return (
    <Dialog title={t("assistant.settings")} onClose={props.onClose}>
      <div class="dialog-body assistant-settings">
        <ProviderList providers={props.providers} onEdit={props.onEdit} onRemoved={props.onRemoved} />
        <Show when={props.project}>
          <Globs project={props.project} />
        </Show>
        <Marks />
      </div>
    </Dialog>
  );
}
