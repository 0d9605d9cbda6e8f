import type { JSX } from "@solidjs/web";
import { createSignal, Show, useContext } from "solid-js";
import type { PluginForm } from "../../core/protocol/plugin.ts";
import { EnvField } from "../accounts/env_field.tsx";
import { AccountChoice } from "../controls/account_choice.tsx";
import { createAttempt } from "../controls/attempt.ts";
import { DeleteButton } from "../controls/button.tsx";
import { Dialog, DialogForm } from "../controls/dialog.tsx";
import { FieldGroup, SelectField, TextField } from "../controls/field.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";

/** Changes the server called `name`, or with null adds one. */
export function PluginDialog(props: { name: string | null; form: PluginForm; onClose: () => void }): JSX.Element {
  const { agents, call, rooms } = useContext(AppContext);
  const attempt = createAttempt();
  const [form, setForm] = createSignal(() => props.form);
  const change = (part: Partial<PluginForm>): void => void setForm((before) => ({ ...before, ...part }));
  const remove = (name: string): Promise<void> =>
    attempt.run(() => call("plugin.remove", { name }).then(props.onClose));

  return (
    <Dialog title={props.name ? t("plugin.edit", { name: props.name }) : t("plugin.new")} onClose={props.onClose}>
      <DialogForm
        attempt={attempt}
        incomplete={!form().name.trim() || !form().command.trim()}
        onSubmit={() => call("plugin.save", { name: props.name, form: form() })}
        onClose={props.onClose}
        aside={
          <Show when={props.name}>
            {(name) => <DeleteButton onConfirm={() => remove(name())} />}
          </Show>
        }
      >
        <div class="pair">
          <TextField label={t("plugin.name")} value={form().name} onInput={(name) => change({ name })} />
          <TextField
            mono
            label={t("plugin.command")}
            value={form().command}
            onInput={(command) => change({ command })}
          />
        </div>
        <TextField mono label={t("plugin.options")} value={form().options} onInput={(options) => change({ options })} />
        <EnvField value={form().env} onInput={(env) => change({ env })} />
        <SelectField
          label={t("plugin.room")}
          options={[...new Set([...rooms().map(({ name }) => name), props.form.room])]}
          wording={(room) => room}
          value={form().room}
          onInput={(room) => change({ room })}
        />
        <Show when={agents().length > 0}>
          <FieldGroup label={t("plugin.to")} hint={t("plugin.to.hint")}>
            <AccountChoice accounts={agents()} chosen={form().to} onInput={(to) => change({ to })} />
          </FieldGroup>
        </Show>
      </DialogForm>
    </Dialog>
  );
}

export function PasteDialog(props: { onClose: () => void }): JSX.Element {
  const { call } = useContext(AppContext);
  const attempt = createAttempt();
  const [text, setText] = createSignal("");
  return (
    <Dialog title={t("plugin.paste")} onClose={props.onClose}>
      <DialogForm
        attempt={attempt}
        confirm={t("plugin.add")}
        incomplete={!text().trim()}
        onSubmit={() => call("plugin.paste", { text: text() })}
        onClose={props.onClose}
      >
        <TextField
          mono
          rows={10}
          label={t("plugin.paste.label")}
          hint={t("plugin.paste.hint")}
          value={text()}
          onInput={setText}
        />
      </DialogForm>
    </Dialog>
  );
}
