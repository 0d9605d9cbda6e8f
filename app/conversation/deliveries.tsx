import type { JSX } from "@solidjs/web";
import { Ban, Check, CircleAlert, CircleQuestionMark, Clock, Ellipsis, Eye, type IconNode } from "lucide";
import { createMemo, createSignal, For, Show, useContext } from "solid-js";
import type { Input } from "../../core/protocol/calls.ts";
import type { Delivery, Post } from "../../core/protocol/post.ts";
import { plainText } from "../../core/rules/text.ts";
import { Answered, createAnswer } from "../controls/answer.tsx";
import { Button } from "../controls/button.tsx";
import { Icon } from "../controls/icon.tsx";
import { AppContext } from "../state/app.ts";
import { reasonText } from "../strings/hold.ts";
import { t } from "../strings/wording.ts";
import { tableInProgress } from "../table/in_progress.ts";
import { Prose } from "./prose.tsx";
import { type Wait, waitOf } from "./waiting.ts";
import { WaitingActions } from "./waiting_actions.tsx";
import "./deliveries.css";

type Target = Input<"delivery.answer">;

const ICONS: Readonly<Record<Delivery["state"], IconNode>> = {
  waiting: Clock,
  sending: Ellipsis,
  delivered: Check,
  silent: Eye,
  errored: CircleAlert,
  unconfirmed: CircleQuestionMark,
  failed: CircleAlert,
  withdrawn: Ban,
};
const SENDABLE_AGAIN: readonly Delivery["state"][] = ["failed", "unconfirmed", "withdrawn"];
const EXPLAINED_BY_TERMINAL: readonly (Delivery["state"] | Wait["kind"])[] = [
  "failed",
  "unconfirmed",
  "errored",
  "hold",
  "exited",
];

function AnswerText(props: { target: Target }): JSX.Element {
  const { call } = useContext(AppContext);
  const answer = createAnswer(async () => ({ text: await call("delivery.answer", props.target) }));
  return (
    <div class="unposted-answer">
      <Answered answer={answer}>{(said) => <Prose text={said().text} />}</Answered>
    </div>
  );
}

/** What a seat said in its terminal and did not post. */
function UnpostedAnswer(props: { target: Target }): JSX.Element {
  const { call, status } = useContext(AppContext);
  const [shown, setShown] = createSignal(false);
  return (
    <>
      <Button
        look="link"
        label={t(shown() ? "delivery.answer.hide" : "delivery.answer")}
        onClick={() => setShown(!shown())}
      />
      <Button
        look="link"
        label={t("delivery.answer.post")}
        onClick={() => status.watch(call("delivery.post", props.target))}
      />
      <Show when={shown()}>
        <AnswerText target={props.target} />
      </Show>
    </>
  );
}

function DeliveryLine(props: { post: Post; delivery: Delivery }): JSX.Element {
  const { account, call, place, room, stage, status } = useContext(AppContext);
  const seat = createMemo(() => stage.seats().find((each) => each.account === props.delivery.account), { lazy: true });
  const wait = createMemo(() =>
    props.delivery.state !== "waiting" ? undefined : waitOf(props.post, props.delivery.account, {
      seat: seat(),
      paused: Boolean(room()?.paused),
      table: tableInProgress(place.topic()),
    })
  );
  const target = (): Target | undefined => {
    const { room, topic, seq } = props.post;
    const known = account(props.delivery.account);
    return known && { room, topic, seq, account: known.id };
  };

  function wording(): string {
    const why = wait();
    const { state, reason } = props.delivery;
    const cause = why
      ? why.kind === "hold" ? t(`hold.${why.hold}`) : t(`delivery.waiting.${why.kind}`)
      : reason && reasonText(plainText(reason));
    return cause ? t("delivery.because", { state: t(`delivery.${state}`), reason: cause }) : t(`delivery.${state}`);
  }

  return (
    <li class={["delivery", props.delivery.state]}>
      <span class="delivery-state">
        <Icon of={ICONS[props.delivery.state]} />
        <span>
          <Show when={account(props.delivery.account)}>
            {(to) => (
              <>
                <bdi>{to().name}</bdi>
                {" · "}
              </>
            )}
          </Show>
          {wording()}
        </span>
      </span>

      <Show
        when={EXPLAINED_BY_TERMINAL.includes(wait()?.kind ?? props.delivery.state) && Boolean(seat()?.terminal) &&
          seat()}
      >
        {(its) => <Button look="link" label={t("terminal.open")} onClick={() => stage.open(its())} />}
      </Show>
      <Show when={wait()}>
        {(why) => <WaitingActions post={props.post} account={props.delivery.account} seat={seat()} wait={why()} />}
      </Show>
      <Show when={SENDABLE_AGAIN.includes(props.delivery.state) && target()}>
        {(to) => (
          <Button
            look="link"
            label={t("delivery.again")}
            onClick={() => status.watch(call("delivery.send", { ...to(), how: "again" }))}
          />
        )}
      </Show>
      <Show when={props.delivery.answer && target()}>{(to) => <UnpostedAnswer target={to()} />}</Show>
    </li>
  );
}

export function Deliveries(props: { post: Post }): JSX.Element {
  return (
    <Show when={props.post.deliveries.length > 0}>
      <ul class="deliveries" aria-label={t("delivery.label")}>
        <For each={props.post.deliveries} keyed={(delivery) => delivery.account}>
          {(delivery) => <DeliveryLine post={props.post} delivery={delivery()} />}
        </For>
      </ul>
    </Show>
  );
}
