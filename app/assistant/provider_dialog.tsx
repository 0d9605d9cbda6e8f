import type { JSX } from "@solidjs/web";
import { createSignal, Show, useContext } from "solid-js";
import type { Provider, ProviderKind } from "../../core/protocol/assistant.ts";
import { createAttempt } from "../controls/attempt.ts";
import { Dialog, DialogForm } from "../controls/dialog.tsx";
import { Field, SelectField, TextField } from "../controls/field.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";
import { ADDRESSES } from "./addresses.ts";

const KINDS: ProviderKind[] = ["openai", "anthropic", "deepseek", "qwen", "zhipu", "moonshot", "compatible"];

/** Changes a provider, or with none adds one. */
export function ProviderDialog(
  props: { provider: Provider | null; onSaved: () => void; onClose: () => void },
): JSX.Element {
  const { call } = useContext(AppContext);
  const attempt = createAttempt();
  const [kind, setKind] = createSignal<ProviderKind>(() => props.provider?.kind ?? "openai");
  const [name, setName] = createSignal(() => props.provider?.name ?? t(`provider.kind.${kind()}`));
  const [address, setAddress] = createSignal(() => props.provider?.address ?? ADDRESSES[kind()][0].address);
  const [key, setKey] = createSignal("");
  const places = (): (typeof ADDRESSES)[ProviderKind] => ADDRESSES[kind()];

  async function save(): Promise<void> {
    const form = { kind: kind(), name: name(), address: address(), key: key() };
    await call("assistant.provider.save", { ...form, fresh: !props.provider });
    props.onSaved();
  }

  return (
    <Dialog
      title={props.provider ? t("provider.edit", { name: props.provider.name }) : t("provider.add")}
      onClose={props.onClose}
    >
      <DialogForm attempt={attempt} incomplete={!name().trim()} onSubmit={save} onClose={props.onClose}>
        <Show when={!props.provider}>
          <SelectField
            label={t("provider.one")}
            options={KINDS}
            wording={(kind) => t(`provider.kind.${kind}`)}
            value={kind()}
            onInput={setKind}
          />
        </Show>
        <Show when={places().length > 1}>
          <SelectField
            label={t("provider.region")}
            options={[...places().map((place) => place.address), ""]}
            wording={(option) =>
              t(`provider.region.${places().find((place) => place.address === option)?.region ?? "other"}`)}
            value={places().some((place) => place.address === address()) ? address() : ""}
            onInput={setAddress}
          />
        </Show>
        {/* The first text field gets the keyboard, and a pasted key must not become the name. */}
        <Field label={t("provider.key")} hint={t("provider.key.hint")}>
          {(ids) => (
            <input
              {...ids}
              type="password"
              class="input mono"
              autocomplete="off"
              placeholder={props.provider?.hasKey
                ? t("provider.key.kept")
                : kind() === "compatible"
                ? t("provider.key.optional")
                : ""}
              onInput={(event) => setKey(event.currentTarget.value)}
            />
          )}
        </Field>
        <TextField mono label={t("provider.address")} value={address()} onInput={setAddress} />
        <Show when={!props.provider}>
          <TextField label={t("provider.name")} value={name()} onInput={setName} />
        </Show>
      </DialogForm>
    </Dialog>
  );
}
