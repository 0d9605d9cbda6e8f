import type { JSX } from "@solidjs/web";
import { UserPlus } from "lucide";
import { createMemo, createSignal, Show, useContext } from "solid-js";
import type { Choice } from "../../core/protocol/assistant.ts";
import type { Output } from "../../core/protocol/calls.ts";
import { createAttempt } from "../controls/attempt.ts";
import { Button } from "../controls/button.tsx";
import { Fault } from "../controls/notice.tsx";
import { AppContext } from "../state/app.ts";
import { createFollowed } from "../state/followed.ts";
import { createKept } from "../state/kept.ts";
import { counted, numeral, t } from "../strings/wording.ts";
import { Greeting } from "./greeting.tsx";
import { ModelDialog } from "./model_dialog.tsx";
import { PromptBox } from "./prompt_box.tsx";
import { followThread } from "./thread.ts";
import { ThreadView } from "./thread_view.tsx";

const PAGE = 200;
const COMPACT = { notation: "compact", maximumFractionDigits: 1 } as const;

interface ChatProps {
  /** It need not exist yet. */
  conversation: string;
  project: string;
  setup: Output<"assistant.setup">;
}

/** One conversation, and the box that adds to it. */
export function Chat(props: ChatProps): JSX.Element {
  const { call, link, place, seating, status } = useContext(AppContext);
  const attempt = createAttempt();
  const [kept, keep] = createKept(sessionStorage, "assistant-draft", { draft: "" });
  const [last, setLast] = createSignal(PAGE);
  const [picked, setPicked] = createKept<Record<string, Choice>>(sessionStorage, "assistant-picked", {});
  const pick = (choice: Choice): void => void setPicked({ [props.conversation]: choice });
  const [choosing, setChoosing] = createSignal(false);
  const thread = createFollowed(
    link,
    last,
    (last) => call("assistant.read", { conversation: props.conversation, last }),
    (now, event) => followThread(now, event, props.conversation),
  );
  const conversation = createMemo(() => thread.value()?.conversation);
  const choice = createMemo(() => {
    const wanted = picked()[props.conversation] ?? conversation()?.choice ?? props.setup.last;
    return wanted && props.setup.providers.some(({ name }) => name === wanted.provider) ? wanted : undefined;
  });

  /** Does what needs a model, or has one chosen. */
  function withChoice(work: (choice: Choice) => Promise<unknown>): void {
    const chosen = choice();
    if (!chosen) setChoosing(true);
    else if (!attempt.busy()) attempt.run(() => work(chosen));
  }

  const send = (text?: string): void =>
    withChoice(async (choice) => {
      await call("assistant.send", { conversation: props.conversation, project: props.project, choice, text });
      keep(({ draft }) => ({ draft: text && draft.startsWith(text) ? draft.slice(text.length) : draft }));
    });
  const stop = (): Promise<void> => attempt.run(() => call("assistant.stop", { conversation: props.conversation }));
  const invite = (): void =>
    withChoice(async (choice) => {
      status.say(undefined);
      const account = await call("assistant.account", choice);
      await seating.seat(account, place.here());
      // This panel covers the list of participants, where it would show.
      if (!status.message()) status.say({ tone: "plain", text: t("assistant.invited", { name: account.name }) });
    });
  const tokens = (): string => {
    const { input = 0, output = 0 } = conversation()?.tokens ?? {};
    return input + output
      ? t("assistant.tokens", { input: numeral(input, COMPACT), output: numeral(output, COMPACT) })
      : "";
  };

  return (
    <>
      <Show
        when={conversation() && thread.value()}
        fallback={<div class="assistant-scroll">{thread.value() && <Greeting project={props.project} />}</div>}
      >
        {(now) => <ThreadView thread={now()} onEarlier={() => setLast(last() + PAGE)} onContinue={() => send()} />}
      </Show>
      <div class="assistant-foot">
        <Fault text={attempt.fault() ?? thread.fault()} />
        <Show when={conversation()?.leftOut}>
          {(count) => <p class="hint">{counted("assistant.leftOut", count())}</p>}
        </Show>
        <Show when={!conversation()?.seated} fallback={<p class="hint">{t("assistant.seated")}</p>}>
          <PromptBox
            draft={kept().draft}
            choice={choice()}
            working={conversation()?.state === "working"}
            onInput={(draft) => keep({ draft })}
            onChoose={() => setChoosing(true)}
            onSend={send}
            onStop={stop}
          />
        </Show>
        <div class="row hint assistant-under">
          <span class="grow">{tokens()}</span>
          <Show
            when={conversation()?.seated}
            fallback={<Button look="link" icon={UserPlus} label={t("assistant.invite")} onClick={invite} />}
          >
            {conversation()?.state === "working" && <Button look="link" label={t("assistant.stop")} onClick={stop} />}
          </Show>
        </div>
      </div>
      <Show when={choosing()}>
        <ModelDialog
          providers={props.setup.providers}
          choice={choice()}
          onPick={pick}
          onClose={() => setChoosing(false)}
        />
      </Show>
    </>
  );
}
