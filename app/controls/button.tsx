import type { JSX } from "@solidjs/web";
import { type IconNode, Trash2 } from "lucide";
import { createEffect, createSignal, Show } from "solid-js";
import { t } from "../strings/wording.ts";
import { Icon, Spinner } from "./icon.tsx";
import "./button.css";

interface ButtonProps {
  label: string;
  icon?: IconNode;
  /** `icon` shows the label only as a tooltip. */
  look?: "primary" | "quiet" | "icon" | "link" | "danger";
  class?: string;
  hint?: string;
  submit?: boolean;
  busy?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  onClick?: (event: MouseEvent) => void;
}

export function Button(props: ButtonProps): JSX.Element {
  return (
    <button
      type={props.submit ? "submit" : "button"}
      class={["button", props.look, props.class]}
      title={props.hint ?? (props.look === "icon" ? props.label : undefined)}
      aria-label={props.label}
      aria-expanded={props.expanded === undefined ? undefined : props.expanded ? "true" : "false"}
      disabled={props.disabled || props.busy}
      onClick={(event) => props.onClick?.(event)}
    >
      <Show when={!props.busy} fallback={<Spinner />}>{props.icon && <Icon of={props.icon} />}</Show>
      <span class="button-label">{props.label}</span>
    </button>
  );
}

const ARMED_MS = 4000;

/** A button for what cannot be taken back: the first press arms it for a few seconds, and the second acts. */
export function TwoPress(
  props: Pick<ButtonProps, "label" | "icon" | "look" | "class"> & { sure: string; onConfirm: () => void },
): JSX.Element {
  const [armed, setArmed] = createSignal(false);
  createEffect(armed, (isArmed) => {
    if (!isArmed) return;
    const timer = setTimeout(() => setArmed(false), ARMED_MS);
    return () => clearTimeout(timer);
  });

  function press(): void {
    if (armed()) props.onConfirm();
    setArmed(!armed());
  }

  return (
    <Button
      label={armed() ? props.sure : props.label}
      icon={armed() ? undefined : props.icon}
      look={armed() ? "danger" : props.look}
      class={props.class}
      onClick={press}
    />
  );
}

export function DeleteButton(props: Pick<ButtonProps, "look"> & { onConfirm: () => void }): JSX.Element {
  return <TwoPress {...props} icon={Trash2} label={t("action.delete")} sure={t("action.delete.sure")} />;
}
