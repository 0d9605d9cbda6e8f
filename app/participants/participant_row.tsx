import type { JSX } from "@solidjs/web";
import { Pencil } from "lucide";
import { createMemo, Match, Show, Switch, useContext } from "solid-js";
import type { Account } from "../../core/protocol/account.ts";
import type { Seat } from "../../core/protocol/seat.ts";
import { Button, TwoPress } from "../controls/button.tsx";
import { Dot, Name } from "../controls/speaker.tsx";
import { AppContext } from "../state/app.ts";
import { problemText } from "../strings/problems.ts";
import { t } from "../strings/wording.ts";

/** Where a running seat sits if that is not here, and whether it lost its session. */
function Whereabouts(props: { seat: Seat; account: Account }): JSX.Element {
  const { place, seating } = useContext(AppContext);
  const title = (): string => place.topics()?.find((topic) => topic.id === props.seat.topic)?.title || t("topic.new");
  return (
    <Switch>
      <Match when={props.seat.movingTo?.topic === place.here().topic}>
        <p class="participant-note">{t("seat.moving")}</p>
      </Match>
      <Match when={props.seat.topic !== place.here().topic}>
        <p class="participant-note">
          <button type="button" class="clip grow" onClick={() => place.go(props.seat)}>
            {t("seat.elsewhere", { topic: title() })}
          </button>
          <Button look="link" label={t("seat.bring")} onClick={() => seating.seat(props.account, place.here())} />
        </p>
      </Match>
      <Match when={props.seat.session === "lost"}>
        <p class="participant-note">{t("seat.lost")}</p>
      </Match>
    </Switch>
  );
}

export function ParticipantRow(props: { account: Account }): JSX.Element {
  const { call, link, place, seats, seating, showDialog, snapshot, stage, status } = useContext(AppContext);
  const seat = createMemo(() => stage.seats().find((other) => other.account === props.account.id));
  const start = createMemo(() => seating.startOf(props.account.id, place.here().room));
  const isYou = (): boolean => snapshot().you === props.account.id;
  const present = (): boolean => isYou() || seat()?.alive === true;

  const standing = createMemo((): { tone: string; text: string; reason?: string } => {
    const [now, asked] = [seat(), start()];
    if (!link.address()) return { tone: "absent", text: t("link.lost") };
    if (asked?.kind === "pending") return { tone: "starting", text: t("state.starting") };
    if (asked && !now?.alive) return { tone: "failed", text: t("seat.startFailed"), reason: asked.reason };
    if (now) {
      return {
        tone: now.state,
        text: t(`state.${now.state}`),
        reason: problemText(now.problem),
      };
    }
    const away = seats().find((other) => other.alive && other.account === props.account.id);
    return { tone: "absent", text: away ? t("seat.otherRoom", { room: away.room }) : t("seat.absent") };
  });

  function select(): void {
    const [now, { reason }] = [seat(), standing()];
    if (reason) status.say({ tone: "bad", text: reason });
    if (now?.terminal) stage.open(now);
  }

  return (
    <li
      class={["participant", { absent: !present(), current: stage.inView(seat()) }]}
      aria-label={props.account.name}
    >
      <button
        type="button"
        class="participant-main"
        title={standing().reason}
        disabled={!seat() && !standing().reason}
        onClick={select}
      >
        <Dot of={props.account} present={present()} state={seat()?.state} />
        <span class="participant-name">
          <Name of={props.account} />
          {isYou() && <span class="hint">{t("participants.you")}</span>}
        </span>
        <Show when={props.account.kind === "ai"}>
          <span class={["standing", "clip", standing().tone]}>{standing().text}</span>
        </Show>
      </button>
      <Show when={props.account.kind === "ai"}>
        <Show
          when={seat()?.alive && start()?.kind !== "pending"}
          fallback={
            <Button
              class="participant-switch"
              label={t(start()?.kind === "pending" ? "state.starting" : "seat.start")}
              disabled={start()?.kind === "pending"}
              onClick={() => seating.seat(props.account, place.here())}
            />
          }
        >
          <TwoPress
            look="quiet"
            class="participant-switch"
            label={t("seat.stop")}
            sure={t("seat.stop.sure")}
            onConfirm={() => status.watch(call("seat.stop", { account: props.account.id, room: place.here().room }))}
          />
        </Show>
      </Show>
      <Button
        look="icon"
        class="participant-edit"
        icon={Pencil}
        label={t("action.edit")}
        onClick={() => showDialog({ kind: "account", account: props.account })}
      />
      <Show when={seat()?.alive && seat()}>
        {(running) => <Whereabouts seat={running()} account={props.account} />}
      </Show>
    </li>
  );
}
