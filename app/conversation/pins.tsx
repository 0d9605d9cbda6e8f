import type { JSX } from "@solidjs/web";
import { ChevronRight, Pin } from "lucide";
import { createMemo, Show, useContext } from "solid-js";
import type { AppEvent } from "../../core/protocol/events.ts";
import type { Post } from "../../core/protocol/post.ts";
import { firstWords } from "../../core/rules/text.ts";
import { Icon } from "../controls/icon.tsx";
import { CommandsContext } from "../palette/commands.ts";
import { AppContext } from "../state/app.ts";
import { createFollowed } from "../state/followed.ts";
import { t } from "../strings/wording.ts";
import "./pins.css";

function applyToPins(pins: Post[], event: AppEvent, room: string): Post[] {
  if (!("room" in event) || event.room !== room) return pins;
  if (event.type === "room-deleted") return [];
  if (event.type !== "pin" && !(event.type === "post" && event.post.pinned)) return pins;
  const others = pins.filter((pin) => pin.id !== event.post.id);
  return event.post.pinned ? [event.post, ...others].sort((a, b) => b.at.localeCompare(a.at)) : others;
}

function kindOf({ conclusion }: Post): string {
  return t(conclusion ? `verdict.${conclusion}` : "post.pinned");
}

/** The start of a Markdown text as one line, without its marks and tables. */
function gist(text = ""): string {
  return firstWords(text.replace(/^(\||```).*|\*\*|`|^(#+|\s*[-*]) /gm, ""), 200);
}

/** The room's latest pinned post, which opens the room's decisions. */
export function Pins(): JSX.Element {
  const { call, link, place } = useContext(AppContext);
  const commands = useContext(CommandsContext);
  const room = createMemo(() => place.here().room);
  const read = createFollowed(link, room, (name) => call("room.pins", { room: name }), applyToPins);
  // A pin goes to the trash with its topic.
  const pins = createMemo(() =>
    read.value()?.filter((pin) => place.topics()?.some((topic) => topic.id === pin.topic)) ?? []
  );

  return (
    <Show when={pins()[0]}>
      {(latest) => (
        <button
          type="button"
          class="pinned row"
          title={t("pins.open")}
          onClick={() => commands.run("decisions", room())}
        >
          <Icon of={Pin} />
          <strong>{kindOf(latest())}</strong>
          <span class="clip grow">{gist(latest().text || latest().attachments[0]?.name)}</span>
          {pins().length > 1 && <span class="tag">{pins().length}</span>}
          <Icon of={ChevronRight} />
        </button>
      )}
    </Show>
  );
}
