import type { JSX } from "@solidjs/web";
import { createMemo, createSignal, flush, For, Show, useContext } from "solid-js";
import type { Output } from "../../core/protocol/calls.ts";
import { Answered, createAnswer } from "../controls/answer.tsx";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Said } from "../conversation/post_view.tsx";
import { VisitsContext } from "../conversation/visits.ts";
import { RoomFilter } from "../rooms/room_filter.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";
import "./decisions_dialog.css";

const PAGE = 30;

function Decision(props: { decision: Output<"room.decisions">[number]; onOpen: () => void }): JSX.Element {
  const [unfolded, setUnfolded] = createSignal(false);
  return (
    <article class="decision">
      <header class="row">
        <h3 class="clip grow">
          <span class="room-name">#{props.decision.post.room}</span>
          <span>
            <bdi>{props.decision.title}</bdi>
          </span>
        </h3>
        <Button look="link" label={t("decisions.open")} onClick={props.onOpen} />
      </header>
      <div class="post">
        <Said post={props.decision.post} unfolded={unfolded()} onFold={setUnfolded} />
      </div>
    </article>
  );
}

/** The conclusions and pinned posts of `room`, or of all rooms if that is empty. */
export function DecisionsDialog(props: { room: string; onClose: () => void }): JSX.Element {
  const { call } = useContext(AppContext);
  const visits = useContext(VisitsContext);
  const [room, setRoom] = createSignal(() => props.room);
  const [shown, setShown] = createSignal(PAGE);
  const answer = createAnswer(() => call("room.decisions", {}));
  const decisions = createMemo(() => answer.value()?.filter(({ post }) => !room() || post.room === room()) ?? []);

  return (
    <Dialog casual class="wide decisions" title={t("decisions.heading")} onClose={props.onClose}>
      <RoomFilter value={room()} onInput={setRoom} />
      <div class="dialog-body stack">
        <Answered answer={answer}>
          {() => (
            <For each={decisions().slice(0, shown())} fallback={<p class="blank">{t("decisions.none")}</p>}>
              {(decision) => (
                <Decision
                  decision={decision}
                  onOpen={() => {
                    flush(props.onClose);
                    visits.visit(decision.post);
                  }}
                />
              )}
            </For>
          )}
        </Answered>
        <Show when={decisions().length > shown()}>
          <Button label={t("post.more")} onClick={() => setShown(shown() + PAGE)} />
        </Show>
      </div>
    </Dialog>
  );
}
