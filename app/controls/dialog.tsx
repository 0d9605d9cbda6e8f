import { type JSX, Portal } from "@solidjs/web";
import { X } from "lucide";
import { createUniqueId, onSettled } from "solid-js";
import { t } from "../strings/wording.ts";
import type { Attempt } from "./attempt.ts";
import { Button } from "./button.tsx";
import { Fault } from "./notice.tsx";
import "./dialog.css";

interface DialogProps {
  title: string;
  class?: string;
  /** Whether a click beside it closes it, which suits one that holds nothing to lose. */
  casual?: boolean;
  onClose: () => void;
  children: JSX.Element;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog(props: DialogProps): JSX.Element {
  const titleId = createUniqueId();
  let dialog: HTMLDialogElement | undefined;
  onSettled(() => {
    const opener = document.activeElement;
    dialog?.showModal();
    return () =>
      queueMicrotask(() => document.activeElement === document.body && opener instanceof HTMLElement && opener.focus());
  });

  function pressBeside(event: MouseEvent): void {
    if (!props.casual || event.target !== dialog) return;
    // The backdrop counts as the dialog itself.
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (event.x >= left && event.x <= right && event.y >= top && event.y <= bottom) return;
    event.preventDefault();
    props.onClose();
  }

  // In a portal, so that a dialog opened from a form is not inside that form.
  return (
    <Portal>
      <dialog
        ref={(element) => (dialog = element)}
        class={["dialog", props.class]}
        aria-labelledby={titleId}
        onClose={() => props.onClose()}
        onMouseDown={pressBeside}
      >
        <header class="row">
          <h2 id={titleId} class="clip grow">{props.title}</h2>
          <Button look="icon" icon={X} label={t("action.close")} onClick={() => props.onClose()} />
        </header>
        {props.children}
      </dialog>
    </Portal>
  );
}

interface DialogFormProps {
  attempt: Attempt;
  /** The label of the button that submits. */
  confirm?: string;
  incomplete?: boolean;
  /** What stands at the start of the footer. */
  aside?: JSX.Element;
  /** The dialog closes once this has succeeded. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: JSX.Element;
}

/** A dialog's fields, with Cancel and OK. */
export function DialogForm(props: DialogFormProps): JSX.Element {
  let form: HTMLFormElement | undefined;
  // A form can arrive after its dialog has opened, which is too late for `autofocus`.
  onSettled(() => queueMicrotask(() => form?.querySelector<HTMLElement>("input, textarea")?.focus()));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    event.stopPropagation();
    props.attempt.run(() => props.onSubmit().then(props.onClose));
  }

  /** In a field of several lines, Enter alone breaks the line. */
  function press(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    form?.querySelector<HTMLElement>("[type=submit]")?.click();
  }

  return (
    <form ref={(element) => (form = element)} class="dialog-form" onSubmit={submit} onKeyDown={press}>
      <div class="dialog-body stack">{props.children}</div>
      <footer>
        <Fault text={props.attempt.fault()} />
        <div class="row">
          <div class="row grow">{props.aside}</div>
          <Button label={t("action.cancel")} onClick={() => props.onClose()} />
          <Button
            submit
            look="primary"
            label={props.confirm ?? t("action.ok")}
            busy={props.attempt.busy()}
            disabled={props.incomplete}
          />
        </div>
      </footer>
    </form>
  );
}
