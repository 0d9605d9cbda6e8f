import type { JSX } from "@solidjs/web";
import "./growing.css";

/** More than fills the tallest field on the widest screen. */
const LONGEST_MIRROR = 20_000;

/** Gives the text area in it the height of `text`. Measuring the field itself would make what is above it scroll. */
export function Growing(props: { text: string; children: JSX.Element }): JSX.Element {
  return <div class="growing" data-text={props.text.slice(0, LONGEST_MIRROR)}>{props.children}</div>;
}
