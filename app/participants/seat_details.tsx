import type { JSX } from "@solidjs/web";
import { ChevronRight } from "lucide";
import { Show, useContext } from "solid-js";
import type { Seat } from "../../core/protocol/seat.ts";
import { Icon } from "../controls/icon.tsx";
import { AppContext } from "../state/app.ts";
import { createKept } from "../state/kept.ts";
import { postTime } from "../strings/time.ts";
import { t } from "../strings/wording.ts";
import { processOf } from "../strings/process.ts";

function Detail(props: { name: string; value: string; mono?: boolean }): JSX.Element {
  return (
    <>
      <dt>{props.name}</dt>
      <dd class={{ mono: props.mono }} tabindex={props.mono ? 0 : undefined} title={props.value}>{props.value}</dd>
    </>
  );
}

function connectionOf(seat: Seat): string {
  return t(seat.listening ? "details.listening" : "details.notListening", { adapter: seat.adapter });
}

export function SeatDetails(): JSX.Element {
  const { link, stage } = useContext(AppContext);
  const [fold, setFold] = createKept(sessionStorage, "details", { open: true });
  const socket = (): string => {
    const address = link.address();
    return address ? `127.0.0.1:${address.port}` : t("link.lost");
  };
  return (
    <Show when={stage.selected()}>
      {(seat) => (
        <details
          class="seat-details"
          open={fold().open}
          onToggle={(event) => setFold({ open: event.currentTarget.open })}
        >
          <summary class="caption">
            <span class="clip">{t("details.heading", { name: seat().name })}</span>
            <Icon of={ChevronRight} />
          </summary>
          <dl>
            <Show when={seat().adapter !== "assistant"}>
              <Detail name={t("details.process")} value={processOf(seat())} />
              <Detail name={t("details.connection")} value={connectionOf(seat())} />
              <Detail name={t("details.socket")} value={socket()} />
            </Show>
            <Detail name={t("details.session")} value={t(`details.session.${seat().session}`)} />
            <Detail name={t("details.started")} value={postTime(seat().startedAt)} />
            <Show when={seat().terminal}>
              <Detail
                name={t("details.size")}
                value={t("details.size.value", { cols: seat().cols, rows: seat().rows })}
              />
            </Show>
            <Detail name={t("details.cwd")} value={seat().cwd} mono />
            <Detail name={t("details.line")} value={seat().line} mono />
          </dl>
        </details>
      )}
    </Show>
  );
}
