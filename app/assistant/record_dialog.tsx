import type { JSX } from "@solidjs/web";
import { ChevronRight } from "lucide";
import { createSignal, For, Show, useContext } from "solid-js";
import type { Ask, Request } from "../../core/protocol/assistant.ts";
import { reveal } from "../../core/rules/visible.ts";
import { Answered, createAnswer } from "../controls/answer.tsx";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import { AppContext } from "../state/app.ts";
import { fullTime, postTime } from "../strings/time.ts";
import { t } from "../strings/wording.ts";
import { AskView } from "./ask_view.tsx";

const PAGE = 100;

function lineOf(ask: Ask): string {
  if (ask.kind === "command") return ask.command;
  return ask.kind === "plugin" ? `${ask.server} ${ask.tool}` : `${ask.kind}_file ${ask.path}`;
}

function Row(props: { request: Request }): JSX.Element {
  const [open, setOpen] = createSignal(false);
  return (
    <li>
      <button type="button" class="row" aria-expanded={open() ? "true" : "false"} onClick={() => setOpen(!open())}>
        <span class={["request-decision", props.request.decision]}>{t(`record.${props.request.decision}`)}</span>
        <span class="mono clip grow">{reveal(lineOf(props.request.ask))}</span>
        <time class="hint" title={fullTime(props.request.at)}>{postTime(props.request.at)}</time>
        <Icon of={ChevronRight} />
      </button>
      <Show when={open()}>
        <div class="ask">
          <p class="hint clip">{t("request.from", { title: props.request.title })}</p>
          <AskView request={props.request} />
        </div>
      </Show>
    </li>
  );
}

export function RecordDialog(props: { project: string; onClose: () => void }): JSX.Element {
  const { call } = useContext(AppContext);
  const [last, setLast] = createSignal(PAGE);
  const record = createAnswer(() => call("assistant.record", { project: props.project, last: last() }));
  return (
    <Dialog class="wide" title={t("record.heading")} onClose={props.onClose}>
      <div class="dialog-body stack">
        <Answered answer={record}>
          {(requests) => (
            <>
              <Show when={requests().length === 0}>
                <p class="hint">{t("record.none")}</p>
              </Show>
              <ul class="cards assistant-record">
                <For each={requests()} keyed={({ id }) => id}>{(request) => <Row request={request()} />}</For>
              </ul>
              <Show when={requests().length === last()}>
                <Button look="quiet" label={t("record.older")} onClick={() => setLast(last() + PAGE)} />
              </Show>
            </>
          )}
        </Answered>
      </div>
    </Dialog>
  );
}
