import type { JSX } from "@solidjs/web";
import { Show, useContext } from "solid-js";
import type { AccountForm } from "../../core/protocol/account.ts";
import { ASSISTANT_COMMAND } from "../../core/rules/names.ts";
import { createAnswer } from "../controls/answer.tsx";
import { FieldGroup, SelectField, TextField } from "../controls/field.tsx";
import { FolderField } from "../folders/folder_field.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";
import { EnvField } from "./env_field.tsx";

const SESSION_ID = { placeholder: "{session_id}" };

function LinePreview(props: { form: AccountForm }): JSX.Element {
  const { call, place } = useContext(AppContext);
  // The environment is never on the line, so a secret is not sent while it is typed.
  const preview = createAnswer(async () =>
    props.form.command.trim()
      ? await call("seat.preview", { form: { ...props.form, env: "" }, room: place.here().room })
      : undefined
  );
  const where = (): string | undefined => {
    const known = preview.value();
    return known && t("account.line.where", known);
  };
  return (
    <FieldGroup label={t("account.line")} hint={where()}>
      <pre class="code-box launch-line" tabindex="0">
        <Show when={preview.value()} fallback={<span class={{ hint: true, bad: !!preview.fault() }}>{preview.fault() ?? t("account.line.empty")}</span>}>
          {preview.value()?.line}
        </Show>
      </pre>
    </FieldGroup>
  );
}

/** How an agent's account starts its CLI. */
export function AgentFields(
  props: { form: AccountForm; onInput: (change: Partial<AccountForm>) => void },
): JSX.Element {
  // By the stored command, so that typing it into a new account does not take its field away.
  const { account } = useContext(AppContext);
  const isCli = (): boolean => account(props.form.id)?.command !== ASSISTANT_COMMAND;

  /** People paste a whole line as the command. A path is left alone, as it can hold spaces. */
  function splitLine(): void {
    const [, command, rest] = /^\s*([^\s/\\"']+)\s+(\S.*)$/.exec(props.form.command) ?? [];
    if (command) props.onInput({ command, options: `${rest} ${props.form.options}`.trim() });
  }

  return (
    <>
      <Show
        when={isCli()}
        fallback={
          <TextField
            mono
            label={t("assistant.account")}
            hint={t("assistant.account.hint")}
            value={props.form.options}
            onInput={(options) => props.onInput({ options })}
          />
        }
      >
        <div class="pair launch" onChange={splitLine}>
          <TextField
            mono
            label={t("account.command")}
            value={props.form.command}
            onInput={(command) => props.onInput({ command })}
          />
          <TextField
            mono
            label={t("account.options")}
            hint={t("account.options.hint", SESSION_ID)}
            value={props.form.options}
            onInput={(options) => props.onInput({ options })}
          />
        </div>
        <LinePreview form={props.form} />
      </Show>
      <FolderField
        label={t("account.cwd")}
        placeholder={isCli() ? t("account.cwd.placeholder") : t("assistant.account.cwd")}
        value={props.form.cwd}
        onInput={(cwd) => props.onInput({ cwd })}
      />
      <TextField
        rows={2}
        label={t("account.character")}
        placeholder={t("account.character.placeholder")}
        value={props.form.character}
        onInput={(character) => props.onInput({ character })}
      />
      <div class="pair">
        <Show when={isCli()}>
          <TextField
            mono
            label={t("account.resume")}
            hint={t("account.resume.hint", SESSION_ID)}
            value={props.form.resume}
            onInput={(resume) => props.onInput({ resume })}
          />
        </Show>
        <SelectField
          label={t("account.wake")}
          options={["default", "always", "addressed"]}
          wording={(wake) => t(`account.wake.${wake}`)}
          value={props.form.wake}
          onInput={(wake) => props.onInput({ wake })}
        />
      </div>
      <Show when={isCli()}>
        <EnvField value={props.form.env} onInput={(env) => props.onInput({ env })} />
      </Show>
    </>
  );
}
