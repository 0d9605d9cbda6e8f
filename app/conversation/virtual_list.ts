import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  type Rect,
  Virtualizer,
} from "@tanstack/virtual-core";
import { type Accessor, createEffect, createMemo, createSignal, flush, onSettled } from "solid-js";

const END_SLACK_PX = 24;
const ESTIMATE_PX = 64;
const PADDING_PX = 16;
const OVERSCAN_ROWS = 8;
const OVERSCAN_AFTER_MS = 100;

export interface Row<Item> {
  item: Item;
  index: number;
  top: number;
}

/** The indexes of the first and the last item in view. */
interface Sight {
  first: number;
  last: number;
  atEnd: boolean;
}

export interface VirtualList<Item> {
  /** The items that are in view or near it. */
  rows: Accessor<Row<Item>[]>;
  sight: Accessor<Sight | undefined>;
  /** Whether it shows its last item and will go on to show those that are added. */
  follows(): boolean;
  /** Follows the height of a row's element, whose `data-index` is its index. Returns the function that ends that. */
  measure(element: HTMLElement): () => void;
  /** This and `toIndex` resolve when the scroll has arrived, or has given way to another. */
  toEnd(): Promise<unknown>;
  toIndex(index: number, align: "start" | "center" | "auto"): Promise<unknown>;
  /** Makes a change to a row that moves only what is below it, even at the end of the list. */
  holdingStill(change: () => void): void;
}

/**
 * Draws only the items in view, from the first `toEnd` or `toIndex` on. Whatever is added, dropped or resized, the
 * topmost of them stays still; at its end, a list that is `complete` stays at its end.
 */
export function createVirtualList<Item extends { id: string }>(
  source: Accessor<{ items: readonly Item[]; complete: boolean }>,
  elements: () => { scroller?: HTMLElement; list?: HTMLElement },
): VirtualList<Item> {
  const [rows, setRows] = createSignal<Row<Item>[]>([], { ownedWrite: true });
  const [sight, setSight] = createSignal<Sight | undefined>(undefined, { ownedWrite: true });
  let shown: ReturnType<typeof source> = { items: [], complete: false };
  /** Whether the person wants the end. Rows that are not measured yet can put it out of view for a moment. */
  let atEnd = false;
  /** Where the list last put the scroller. Any other position is the person's doing. */
  let ownTop = 0;
  /** Whether the person last scrolled up. The virtualizer also counts its own moves, as when older items are added. */
  let upward = false;
  let hiddenAt: number | undefined;
  /** Until the first scroll to a place, the rows at the top would only be drawn to be thrown away. */
  let placed = false;
  /** The scrolls to a place that are under way. Until then heights are estimates, and say nothing about the end. */
  let travels = 0;

  const virtualizer: Virtualizer<HTMLElement, HTMLElement> = new Virtualizer({
    count: 0,
    getScrollElement: () => elements().scroller ?? null,
    estimateSize: () => ESTIMATE_PX,
    scrollToFn: (...to) => move(() => elementScroll(...to)),
    observeElementOffset: (instance, tell) =>
      observeElementOffset(instance, (...at) => {
        if (hiddenAt !== undefined) return;
        tell(...at);
        draw();
      }),
    observeElementRect: (instance, tell) => observeElementRect(instance, (rect) => resized(rect, tell)),
    measureElement: (element, entry, instance) =>
      Math.round(entry?.borderBoxSize[0]?.blockSize ?? element.offsetHeight) ||
      (instance.measurementsCache[instance.indexFromElement(element)]?.size ?? ESTIMATE_PX),
    onChange: draw,
    anchorTo: "end",
    scrollEndThreshold: END_SLACK_PX,
    paddingStart: PADDING_PX,
    paddingEnd: PADDING_PX / 2,
    scrollPaddingStart: PADDING_PX,
    overscan: 0,
  });
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = ({ key, start, end }) => {
    const top = virtualizer.scrollOffset ?? 0;
    if (virtualizer.itemSizeCache.has(key)) return end - 1 < top;
    // A fast scroll up brings rows into view before they are measured. What was already there must stay still.
    return start < top + (upward && virtualizer.isScrolling ? virtualizer.scrollRect?.height ?? 0 : 0);
  };

  const follows = (): boolean => shown.complete && atEnd;

  function nearEnd(): boolean {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = elements().scroller ?? {};
    return scrollHeight - scrollTop - clientHeight <= END_SLACK_PX;
  }

  /** The first frame has only the rows that are in view. A scroll needs more, measured before they come into it. */
  function widen(): void {
    if (virtualizer.options.overscan === 0) virtualizer.setOptions({ ...virtualizer.options, overscan: OVERSCAN_ROWS });
  }

  /** Makes a change that may move the scroller, after taking note of how the person has moved it. */
  function move(change: () => void): void {
    const { scroller } = elements();
    if (!scroller?.clientHeight) return change();
    const moved = hiddenAt === undefined ? scroller.scrollTop - ownTop : 0;
    if (Math.abs(moved) >= 1) {
      [atEnd, upward] = [nearEnd(), moved < 0];
      widen();
    }
    change();
    ownTop = scroller.scrollTop;
  }

  function draw(): void {
    move(() => {
      const { list, scroller } = elements();
      list?.style.setProperty("height", `${virtualizer.getTotalSize()}px`);
      if (follows() && shown.items.length > 0 && !nearEnd()) scroller?.scrollTo(0, scroller.scrollHeight);
    });
    if (!placed) return;
    setRows(
      virtualizer.getVirtualItems().flatMap(({ index, start }) => {
        const item = shown.items[index];
        return item ? { item, index, top: start } : [];
      }),
    );
    const range = hiddenAt === undefined ? virtualizer.range : null;
    setSight(range ? { first: range.startIndex, last: range.endIndex, atEnd } : undefined);
  }

  /** A scroll event comes a frame late, and until then the rows of the place before would be drawn. */
  function catchUp(): void {
    const { scroller } = elements();
    if (Math.abs((scroller?.scrollTop ?? 0) - (virtualizer.scrollOffset ?? 0)) > 1) {
      scroller?.dispatchEvent(new Event("scroll"));
    }
  }

  async function travel(toTheEnd: boolean, start: (onSettled: () => void) => void): Promise<void> {
    ownTop = elements().scroller?.scrollTop ?? 0;
    [atEnd, placed, upward] = [toTheEnd, true, false];
    travels++;
    const arrival = shown.items.length > 0 && new Promise<void>(start);
    catchUp();
    draw();
    await arrival;
    if (--travels === 0 && hiddenAt === undefined) atEnd ||= nearEnd();
    draw();
  }

  const toEnd = (): Promise<void> => travel(true, (onSettled) => virtualizer.scrollToEnd({ onSettled }));

  /** A pane that is hidden has no height and loses its scroll position. */
  function resized(rect: Rect, tell: (rect: Rect) => void): void {
    const place = hiddenAt;
    if (rect.height === 0) hiddenAt ??= virtualizer.scrollOffset ?? 0;
    else {
      if (place !== undefined) ownTop = elements().scroller?.scrollTop ?? 0;
      hiddenAt = undefined;
      tell(rect);
      if (follows()) toEnd();
      else if (place !== undefined) virtualizer.scrollToOffset(place);
      if (placed && travels === 0) atEnd ||= nearEnd();
    }
    draw();
  }

  createEffect(source, (next) => {
    catchUp();
    draw();
    atEnd = follows();
    const { items } = shown = next;
    virtualizer.setOptions({ ...virtualizer.options, count: items.length, getItemKey: (at) => items[at]?.id ?? at });
    draw();
    virtualizer._willUpdate();
    if (follows()) toEnd();
    // The sizes of all the items that have passed through would otherwise stay for good.
    if (virtualizer.itemSizeCache.size > 4 * items.length) {
      const kept = new Set<unknown>(items.map(({ id }) => id));
      for (const key of virtualizer.itemSizeCache.keys()) if (!kept.has(key)) virtualizer.itemSizeCache.delete(key);
    }
  });
  createEffect(createMemo(() => rows().length > 0), (begun) => {
    if (!begun) return;
    const timer = setTimeout(() => {
      widen();
      draw();
    }, OVERSCAN_AFTER_MS);
    return () => clearTimeout(timer);
  });
  onSettled(() => {
    virtualizer._willUpdate();
    return virtualizer._didMount();
  });

  return {
    rows,
    sight,
    follows,
    measure(element) {
      queueMicrotask(() => element.isConnected && virtualizer.measureElement(element));
      return () => virtualizer.measureElement(null);
    },
    toEnd,
    toIndex: (index, align) => travel(false, (onSettled) => virtualizer.scrollToIndex(index, { align, onSettled })),
    holdingStill(change) {
      virtualizer.setOptions({ ...virtualizer.options, scrollEndThreshold: -1 });
      atEnd = false;
      flush(change);
      for (const element of virtualizer.elementsCache.values()) {
        if (element.isConnected) virtualizer.resizeItem(virtualizer.indexFromElement(element), element.offsetHeight);
      }
      virtualizer.setOptions({ ...virtualizer.options, scrollEndThreshold: END_SLACK_PX });
      atEnd = nearEnd();
      draw();
    },
  };
}
