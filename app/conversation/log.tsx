import type { JSX } from "@solidjs/web";
import { ArrowDown, ArrowUpToLine, ListTree } from "lucide";
import { createEffect, createMemo, createSignal, flush, For, onSettled, Show, untrack, useContext } from "solid-js";
import type { Post } from "../../core/protocol/post.ts";
import type { TopicRef } from "../../core/protocol/room.ts";
import { Button } from "../controls/button.tsx";
import { Fault, Pending } from "../controls/notice.tsx";
import { CommandsContext, offerCommands } from "../palette/commands.ts";
import { AppContext } from "../state/app.ts";
import { dateFormat } from "../strings/time.ts";
import { t } from "../strings/wording.ts";
import { EmptyTopic } from "../welcome/empty_topic.tsx";
import { createFeed } from "./feed.ts";
import { continues, opensDay } from "./grouping.ts";
import { PostView } from "./post_view.tsx";
import { createUnread } from "./unread.ts";
import { createVirtualList, type Row } from "./virtual_list.ts";
import { VisitsContext } from "./visits.ts";
import "./log.css";

/** How near either end of what is held the reader comes before more is read. */
const READ_AHEAD_POSTS = 25;

const dayName = dateFormat({ dateStyle: "full" });

interface Entry {
  id: string;
  post: Post;
  previous: Post | undefined;
}

function TopicLog(props: { here: TopicRef }): JSX.Element {
  const { link } = useContext(AppContext);
  const commands = useContext(CommandsContext);
  const visits = useContext(VisitsContext);
  const here = untrack(() => props.here);
  const elements: { scroller?: HTMLElement; list?: HTMLElement } = {};
  const feed = createFeed(link, here, () => list.follows());
  // Whether a post has a header depends on the one before, so the oldest that is held is not shown until that is known.
  const entries = createMemo((): Entry[] => {
    const { posts = [], older = false } = feed.stretch() ?? {};
    return posts.map((post, index) => ({ id: post.id, post, previous: posts[index - 1] })).slice(Number(older));
  });
  const list = createVirtualList(
    () => ({ items: entries(), complete: feed.stretch()?.newer === false }),
    () => elements,
  );
  const unread = createUnread(here, () => entries()[list.sight()?.last ?? -1]?.post.seq, list.follows);
  const atLatest = createMemo(() => list.sight()?.atEnd !== false && !feed.stretch()?.newer);
  const [unfolded, setUnfolded] = createSignal<ReadonlySet<number>>(new Set());
  const [visited, setVisited] = createSignal<number>();
  /** The jumps under way. Until they have arrived, what is in view says nothing about what to read next. */
  const [jumps, setJumps] = createSignal(0);
  const bookmark = visits.bookmarks.get(here.topic);
  let opened = false;

  function unfold(seq: number, open: boolean): void {
    setUnfolded((before) => new Set(open ? [...before, seq] : [...before].filter((other) => other !== seq)));
  }

  /** Goes to a post, or without one to the end. */
  async function jump(seq?: number, align: "start" | "center" = "start"): Promise<void> {
    setJumps((count) => count + 1);
    await feed.reach(seq);
    flush();
    const index = seq === undefined ? -1 : entries().findIndex(({ post }) => post.seq >= seq);
    await (index < 0 ? list.toEnd() : list.toIndex(index, align));
    setJumps((count) => count - 1);
  }

  async function focusPost(index: number): Promise<void> {
    if (!entries()[index]) return;
    const find = (): HTMLElement | null | undefined =>
      elements.list?.querySelector<HTMLElement>(`[data-index="${index}"] > article`);
    const arrival = list.toIndex(index, "auto");
    if (!find()) await arrival;
    find()?.focus({ preventScroll: true });
  }

  function press(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.target instanceof HTMLElement)) return;
    if (event.target !== elements.scroller && !event.target.matches("article")) return;
    // A character goes on to the composer, once that has the keyboard.
    if (event.key === "Escape" || /^\S$/u.test(event.key)) return commands.run("write");
    const index = event.target.parentElement?.dataset.index;
    const step = event.key === "ArrowUp" ? -1 : event.key === "ArrowDown" ? 1 : 0;
    if (step) focusPost(index === undefined ? list.sight()?.last ?? 0 : Number(index) + step);
    else if (event.key === "Home" || event.key === "End") jump(event.key === "Home" ? 0 : undefined);
    else if (!event.key.startsWith("Page")) return;
    // A post that leaves the view leaves the page, and would take the keyboard with it.
    if (!step) elements.scroller?.focus();
    if (!event.key.startsWith("Page")) event.preventDefault();
  }

  createEffect(() => visits.wanted()?.topic === here.topic ? visits.wanted() : undefined, (wanted) => {
    if (!wanted) return;
    visits.arrived();
    setVisited(wanted.seq);
    unfold(wanted.seq, true);
    jump(wanted.seq, "center");
  });
  createEffect(link.address, (address) => {
    if (!address) return;
    if (opened) return void feed.refresh();
    opened = true;
    unread.open().then((first) => visited() === undefined && void jump(bookmark ?? first));
  });
  createEffect(
    () => ({ sight: jumps() > 0 ? undefined : list.sight(), count: entries().length }),
    ({ sight, count }) => {
      if (sight && sight.first < READ_AHEAD_POSTS) untrack(() => feed.extend("older"));
      if (sight && count - sight.last < READ_AHEAD_POSTS) untrack(() => feed.extend("newer"));
    },
  );
  createEffect(
    () => list.sight() && { seq: atLatest() ? undefined : entries()[list.sight()?.first ?? 0]?.post.seq },
    (top) => {
      if (top?.seq !== undefined) visits.bookmarks.set(here.topic, top.seq);
      else if (top) visits.bookmarks.delete(here.topic);
    },
  );
  onSettled(() =>
    link.listen((event) => {
      if (
        event.type === "post" && event.post.topic === here.topic && event.post.role === "admin" && !list.follows()
      ) jump();
    })
  );
  offerCommands(() => [
    { label: t("log.latest"), icon: ArrowDown, run: () => jump() },
    { label: t("log.first"), icon: ArrowUpToLine, run: () => jump(0) },
    {
      id: "browse",
      label: t("log.browse"),
      icon: ListTree,
      run: () => focusPost(atLatest() ? entries().length - 1 : list.sight()?.last ?? 0),
    },
  ]);

  function LogRow(props: { row: Row<Entry> }): JSX.Element {
    const post = createMemo(() => props.row.item.post);
    const previous = createMemo(() => props.row.item.previous);
    const firstUnread = createMemo(() => post().seq === unread.line());
    let element: HTMLElement | undefined;
    onSettled(() => element && list.measure(element));

    function fold(open: boolean): void {
      list.holdingStill(() => unfold(post().seq, open));
      if (!open) list.toIndex(props.row.index, "auto");
    }

    return (
      <div
        ref={(made) => (element = made)}
        class="log-row"
        data-index={props.row.index}
        style={{ top: `${props.row.top}px` }}
      >
        <Show when={opensDay(post(), previous())}>
          <p class="log-day">{dayName(new Date(post().at))}</p>
        </Show>
        <Show when={firstUnread()}>
          <p class="log-unread">{t("log.unread")}</p>
        </Show>
        <PostView
          post={post()}
          continued={!firstUnread() && continues(post(), previous())}
          visited={visited() === post().seq}
          unfolded={unfolded().has(post().seq)}
          onFold={fold}
        />
      </div>
    );
  }

  return (
    <div class="log-frame">
      <div ref={(element) => (elements.scroller = element)} class="log-scroller" tabindex="0" onKeyDown={press}>
        <Show when={feed.stretch()?.posts.length === 0}>
          <EmptyTopic />
        </Show>
        <Show when={!feed.stretch() && !feed.fault()}>
          <div class="log-state">
            <Pending />
          </div>
        </Show>
        <div
          ref={(element) => (elements.list = element)}
          class={["log", { filled: entries().length > 0 }]}
          role="log"
          aria-label={t("log.label")}
          aria-live={atLatest() ? "polite" : "off"}
        >
          <For each={list.rows()} keyed={(row) => row.item.id}>{(row) => <LogRow row={row()} />}</For>
        </div>
      </div>
      <Fault text={feed.fault()} />
      <Show when={!atLatest()}>
        <Button class="to-latest" icon={ArrowDown} label={t("log.latest")} onClick={() => jump()} />
      </Show>
    </div>
  );
}

export function Log(): JSX.Element {
  const { place } = useContext(AppContext);
  return <Show when={place.here()} keyed>{(here) => <TopicLog here={here} />}</Show>;
}
