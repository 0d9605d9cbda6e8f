import type { JSX } from "@solidjs/web";
import { createSignal, Show, useContext } from "solid-js";
import type { Account, AccountForm } from "../../core/protocol/account.ts";
import { Answered, createAnswer } from "../controls/answer.tsx";
import { createAttempt } from "../controls/attempt.ts";
import { Button, DeleteButton } from "../controls/button.tsx";
import { Dialog, DialogForm } from "../controls/dialog.tsx";
import { SelectField, TextField } from "../controls/field.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";
import { AgentFields } from "./agent_fields.tsx";
import { ColourField } from "./colour_field.tsx";
import "./account_dialog.css";

const BLANK: AccountForm = {
  id: null,
  name: "",
  kind: "ai",
  hue: null,
  cwd: "",
  character: "",
  command: "",
  options: "",
  resume: "",
  env: "",
  wake: "default",
};

function AccountEditor(props: { initial: AccountForm; onClose: () => void }): JSX.Element {
  const { call, snapshot } = useContext(AppContext);
  const attempt = createAttempt();
  const [form, setForm] = createSignal(() => props.initial);
  const change = (part: Partial<AccountForm>): void => void setForm((before) => ({ ...before, ...part }));
  const act = (name: "account.remove" | "account.use", account: string): Promise<void> =>
    attempt.run(() => call(name, { account }).then(props.onClose));

  return (
    <DialogForm
      attempt={attempt}
      incomplete={!form().name.trim()}
      onSubmit={() => call("account.save", form())}
      onClose={props.onClose}
      aside={
        <Show when={form().id !== snapshot().you && form().id}>
          {(id) => (
            <>
              <DeleteButton onConfirm={() => act("account.remove", id())} />
              {form().kind === "user" && <Button label={t("account.use")} onClick={() => act("account.use", id())} />}
            </>
          )}
        </Show>
      }
    >
      <div class="identity">
        <TextField label={t("account.name")} value={form().name} onInput={(name) => change({ name })} />
        <SelectField
          label={t("account.kind")}
          options={["ai", "user"]}
          wording={(kind) => t(`kind.${kind}`)}
          disabled={form().id !== null}
          value={form().kind}
          onInput={(kind) => change({ kind })}
        />
        <ColourField name={form().name} hue={form().hue} onInput={(hue) => change({ hue })} />
      </div>
      <Show when={form().kind === "ai"}>
        <AgentFields form={form()} onInput={change} />
      </Show>
    </DialogForm>
  );
}

/** Changes an account, or with none makes one. Nothing is stored before OK. */
export function AccountDialog(props: { account: Account | null; onClose: () => void }): JSX.Element {
  const { call } = useContext(AppContext);
  const initial = createAnswer(async () =>
    props.account ? await call("account.form", { account: props.account.id }) : BLANK
  );
  return (
    <Dialog
      class="wide"
      title={props.account ? t("account.edit", { name: props.account.name }) : t("account.new")}
      onClose={props.onClose}
    >
      <Answered answer={initial}>{(form) => <AccountEditor initial={form()} onClose={props.onClose} />}</Answered>
    </Dialog>
  );
}
