import type { JSX } from "@solidjs/web";
import { ArrowUp, ChevronsUpDown, Square } from "lucide";
import { Show } from "solid-js";
import type { Choice } from "../../core/protocol/assistant.ts";
import { Button } from "../controls/button.tsx";
import { Growing } from "../controls/growing.tsx";
import { t } from "../strings/wording.ts";
import "../composer/composer.css";

interface PromptBoxProps {
  draft: string;
  choice: Choice | undefined;
  working: boolean;
  onInput: (draft: string) => void;
  onChoose: () => void;
  onSend: (text: string) => void;
  onStop: () => void;
}

export function PromptBox(props: PromptBoxProps): JSX.Element {
  let area: HTMLTextAreaElement | undefined;

  function send(): void {
    if (area?.value.trim() && !props.working) props.onSend(area.value);
  }

  function press(event: KeyboardEvent): void {
    if (event.key === "Escape" && props.working) props.onStop();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    send();
  }

  return (
    <div class="composer">
      <Growing text={props.draft}>
        <textarea
          ref={(element) => (area = element)}
          rows={1}
          dir="auto"
          aria-label={t("assistant.prompt")}
          placeholder={t("assistant.prompt")}
          value={props.draft}
          onInput={(event) => props.onInput(event.currentTarget.value)}
          onKeyDown={press}
        />
      </Growing>
      <div class="row">
        <div class="grow">
          <Button
            look="quiet"
            class="assistant-choice"
            icon={ChevronsUpDown}
            label={props.choice?.model ?? t("assistant.model.choose")}
            hint={props.choice && `${props.choice.provider} · ${props.choice.model}`}
            onClick={() => props.onChoose()}
          />
        </div>
        <Show
          when={props.working}
          fallback={
            <Button
              look="primary"
              class="send"
              icon={ArrowUp}
              label={t("assistant.send")}
              disabled={!props.draft.trim()}
              onClick={send}
            />
          }
        >
          <Button
            class="send"
            icon={Square}
            label={t("assistant.stop")}
            hint={t("assistant.stop")}
            onClick={() => props.onStop()}
          />
        </Show>
      </div>
    </div>
  );
}
