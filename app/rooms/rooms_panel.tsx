import type { JSX } from "@solidjs/web";
import {
  Command,
  Ellipsis,
  Gavel,
  Hash,
  type IconNode,
  Pause,
  Plus,
  Search,
  Settings,
  SquarePen,
  Trash2,
} from "lucide";
import { Show, useContext } from "solid-js";
import type { Room } from "../../core/protocol/room.ts";
import { Button } from "../controls/button.tsx";
import { Icon } from "../controls/icon.tsx";
import { Fault, Pending } from "../controls/notice.tsx";
import { CommandsContext } from "../palette/commands.ts";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";
import { NavList } from "./nav_list.tsx";
import { Presence } from "./presence.tsx";
import { createToday } from "./today.ts";
import { TopicRow } from "./topic_row.tsx";
import { UnreadBadge } from "./unread_badge.tsx";
import "./rooms_panel.css";

function RoomRow(props: { room: Room }): JSX.Element {
  const { place, seats, status, showDialog } = useContext(AppContext);
  const current = (): boolean => place.here().room === props.room.name;
  return (
    <li class={["nav-row", { current: current(), unread: props.room.unread > 0 }]}>
      <button
        type="button"
        class="nav-main"
        aria-current={current() ? "true" : undefined}
        onClick={() => current() || status.watch(place.enter(props.room.name))}
      >
        <Icon of={props.room.paused ? Pause : Hash} />
        <span class="clip grow">{props.room.name}</span>
        <Presence seats={seats().filter((seat) => seat.room === props.room.name)} />
        <UnreadBadge count={props.room.unread} />
      </button>
      <span class="nav-actions">
        <Button
          look="icon"
          icon={Ellipsis}
          label={t("room.settings", { room: props.room.name })}
          onClick={() => showDialog({ kind: "room", room: props.room })}
        />
      </span>
    </li>
  );
}

function CommandRow(props: { id: string; icon: IconNode; label: string }): JSX.Element {
  const commands = useContext(CommandsContext);
  return (
    <div class="nav-row">
      <button type="button" class="nav-main" onClick={() => commands.run(props.id)}>
        <Icon of={props.icon} />
        <span class="clip grow">{props.label}</span>
        <kbd aria-hidden="true">{commands.shortcut(props.id)}</kbd>
      </button>
    </div>
  );
}

export function RoomsPanel(): JSX.Element {
  const { place, rooms, status, showDialog } = useContext(AppContext);
  const today = createToday();
  return (
    <>
      <div class="nav-section views">
        <CommandRow id="search" icon={Search} label={t("search.heading")} />
        <CommandRow id="decisions" icon={Gavel} label={t("decisions.heading")} />
        <CommandRow id="palette" icon={Command} label={t("palette.heading")} />
      </div>
      <section class="nav-section rooms">
        <div class="caption">
          <h2>{t("rooms.heading")}</h2>
          <Button
            look="icon"
            icon={Plus}
            label={t("room.new")}
            onClick={() => showDialog({ kind: "room", room: null })}
          />
        </div>
        <NavList label={t("rooms.heading")} items={rooms()} keyOf={({ name }) => name} current={place.here().room}>
          {(room) => <RoomRow room={room()} />}
        </NavList>
      </section>
      <section class="nav-section topics">
        <div class="caption">
          <h2>{t("topics.heading")}</h2>
          <Button
            look="icon"
            icon={SquarePen}
            label={t("topic.new")}
            onClick={() => status.watch(place.startTopic(place.here().room))}
          />
        </div>
        <Fault text={place.topicsFault()} />
        <Show when={place.topics()} fallback={!place.topicsFault() && <Pending />}>
          {(topics) => (
            <>
              <NavList label={t("topics.heading")} items={topics()} keyOf={({ id }) => id} current={place.here().topic}>
                {(topic) => <TopicRow topic={topic()} today={today()} />}
              </NavList>
              <Show when={topics().length === 0}>
                <p class="hint">{t("topics.none")}</p>
              </Show>
            </>
          )}
        </Show>
      </section>
      <footer class="nav-footer">
        <Button
          look="quiet"
          icon={Settings}
          label={t("settings.heading")}
          onClick={() => showDialog({ kind: "settings" })}
        />
        <Button look="icon" icon={Trash2} label={t("trash.heading")} onClick={() => showDialog({ kind: "trash" })} />
      </footer>
    </>
  );
}
