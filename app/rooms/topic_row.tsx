import type { JSX } from "@solidjs/web";
import { Pencil, TriangleAlert } from "lucide";
import { createSignal, flush, onSettled, Show, useContext } from "solid-js";
import type { Topic, TopicRef } from "../../core/protocol/room.ts";
import { Button, DeleteButton } from "../controls/button.tsx";
import { Icon } from "../controls/icon.tsx";
import { AppContext } from "../state/app.ts";
import { briefTime } from "../strings/time.ts";
import { counted, t } from "../strings/wording.ts";
import { Presence } from "./presence.tsx";
import { UnreadBadge } from "./unread_badge.tsx";

/** Enter or leaving the field ends with its text, and Escape with none. */
function TitleInput(props: { title: string; onEnd: (title: string | undefined) => void }): JSX.Element {
  let input: HTMLInputElement | undefined;
  let ended = false;
  onSettled(() => {
    if (input) input.value = props.title;
    input?.focus();
    input?.select();
  });

  function end(title: string | undefined): void {
    if (ended) return;
    ended = true;
    props.onEnd(title);
  }

  function press(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    end(event.key === "Enter" ? input?.value : undefined);
  }

  return (
    <input
      ref={(element) => (input = element)}
      class="input"
      aria-label={t("topic.title")}
      maxlength={1000}
      onKeyDown={press}
      onBlur={() => end(input?.value)}
    />
  );
}

export function TopicRow(props: { topic: Topic; today: Date }): JSX.Element {
  const { call, place, stage, status } = useContext(AppContext);
  const [editing, setEditing] = createSignal(false);
  const ref = (): TopicRef => ({ room: props.topic.room, topic: props.topic.id });
  const current = (): boolean => place.here().topic === props.topic.id;
  const title = (): string => props.topic.title || t("topic.new");
  let main: HTMLButtonElement | undefined;

  function rename(typed: string | undefined): void {
    const wanted = typed?.trim();
    if (wanted && wanted !== props.topic.title) status.watch(call("topic.rename", { ...ref(), title: wanted }));
    const byKey = document.activeElement !== document.body;
    flush(() => setEditing(false));
    if (byKey) main?.focus();
  }

  async function remove(): Promise<void> {
    const text = t("topic.deleted", { title: title() });
    const { id } = await call("topic.delete", ref());
    status.say({ tone: "plain", text, undo: () => call("trash.restore", { id }) });
  }

  return (
    <li class={["nav-row", "topic", { current: current(), unread: props.topic.unread > 0 }]}>
      <Show when={!editing()} fallback={<TitleInput title={props.topic.title} onEnd={rename} />}>
        <button
          ref={(element) => (main = element)}
          type="button"
          class="nav-main"
          aria-current={current() ? "true" : undefined}
          title={title()}
          onClick={() => place.go(ref())}
          onDblClick={() => setEditing(true)}
        >
          <bdi class="clip grow">{title()}</bdi>
          <UnreadBadge count={props.topic.unread} />
        </button>
        <span class="row topic-facts">
          {(props.topic.problem || props.topic.damage) && <Icon of={TriangleAlert} />}
          <span class="clip grow">
            {briefTime(props.topic.at, props.today)} · {counted("posts", props.topic.posts)}
          </span>
          <Presence seats={stage.seats().filter((seat) => seat.topic === props.topic.id)} />
        </span>
        <span class="nav-actions">
          <Button look="icon" icon={Pencil} label={t("topic.rename")} onClick={() => setEditing(true)} />
          <DeleteButton look="icon" onConfirm={() => status.watch(remove())} />
        </span>
      </Show>
    </li>
  );
}
