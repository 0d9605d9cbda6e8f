import type { JSX } from "@solidjs/web";
import type { IconNode } from "lucide";
import type { SeatState } from "../../core/protocol/seat.ts";
import { hueOf } from "../../core/rules/hue.ts";
import { Icon } from "./icon.tsx";
import { initials } from "./initials.ts";
import "./speaker.css";

/** An account, or a label that posts. */
export interface Speaker {
  name: string;
  hue: number | null;
}

/** The style of an element with the class `hued`, which gives it and its children the colour `--speaker`. */
export function hueStyle(speaker: Speaker): JSX.CSSProperties {
  return { "--hue": speaker.hue ?? hueOf(speaker.name) };
}

export function Name(props: { of: Speaker }): JSX.Element {
  return <bdi class="name hued clip" style={hueStyle(props.of)}>{props.of.name}</bdi>;
}

export function Avatar(props: { of: Speaker; icon?: IconNode }): JSX.Element {
  return (
    <span class="avatar hued" style={hueStyle(props.of)} aria-hidden="true">
      {props.icon ? <Icon of={props.icon} /> : initials(props.of.name)}
    </span>
  );
}

/** Filled for one who is present and hollow for one who is not; it pulses during a turn. */
export function Dot(props: { of: Speaker; present: boolean; state?: SeatState }): JSX.Element {
  return <span class={["dot", "hued", props.state, { hollow: !props.present }]} style={hueStyle(props.of)} />;
}
