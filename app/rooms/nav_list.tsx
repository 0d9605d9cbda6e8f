import type { JSX } from "@solidjs/web";
import { type Accessor, createEffect, createMemo, createSignal, For } from "solid-js";

/** More rows than the list holds on a tall screen, so that there is something to scroll. */
const BATCH = 50;
const NEAR_END_PX = 200;

interface NavListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  /** The key of the item to keep in view. */
  current: string;
  children: (item: Accessor<Item>) => JSX.Element;
}

/** A list of the side column. Its rows are drawn as far as it has been scrolled, as there can be thousands. */
export function NavList<Item>(props: NavListProps<Item>): JSX.Element {
  const [reached, reach] = createSignal(BATCH);
  const current = createMemo(() => props.current);
  const position = createMemo(() => props.items.findIndex((item) => props.keyOf(item) === current()));
  const shown = createMemo(() => props.items.slice(0, Math.max(reached(), position() + 1)));
  let list: HTMLElement | undefined;

  createEffect(createMemo(() => position() >= 0 && current()), () => {
    const frame = requestAnimationFrame(() => list?.children[position()]?.scrollIntoView({ block: "nearest" }));
    return () => cancelAnimationFrame(frame);
  });

  return (
    <ul
      ref={(element) => (list = element)}
      aria-label={props.label}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        scrollHeight - scrollTop - clientHeight < NEAR_END_PX && reach(shown().length + BATCH)}
    >
      <For each={shown()} keyed={props.keyOf}>{props.children}</For>
    </ul>
  );
}
