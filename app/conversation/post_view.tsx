import type { JSX } from "@solidjs/web";
import { CheckCheck, Gavel, type IconNode, Info, Pin, Plug, Terminal } from "lucide";
import { createMemo, createSignal, For, Show, useContext } from "solid-js";
import type { Post, Role } from "../../core/protocol/post.ts";
import { plainText } from "../../core/rules/text.ts";
import { Button } from "../controls/button.tsx";
import { Icon } from "../controls/icon.tsx";
import { Avatar, hueStyle, Name, type Speaker } from "../controls/speaker.tsx";
import { AppContext } from "../state/app.ts";
import { noticeText } from "../strings/problems.ts";
import { clockTime, fullTime, postTime } from "../strings/time.ts";
import { t } from "../strings/wording.ts";
import { Attachments } from "./attachments.tsx";
import { Deliveries } from "./deliveries.tsx";
import { isLong } from "./grouping.ts";
import { PostActions } from "./post_actions.tsx";
import { LONGEST_MARKDOWN, Prose } from "./prose.tsx";
import "./post_view.css";

const ROLE_ICONS: Readonly<Partial<Record<Role, IconNode>>> = { cli: Terminal, mcp: Plug };

function Time(props: { at: string; wording?: (at: string) => string }): JSX.Element {
  return (
    <time class="hint" datetime={props.at} title={fullTime(props.at)}>{(props.wording ?? postTime)(props.at)}</time>
  );
}

function Addressees(props: { post: Post }): JSX.Element {
  const { speaker } = useContext(AppContext);
  return (
    <Show when={props.post.to.length > 0}>
      <span class="hint">{t("post.to")}</span>
      <For each={props.post.to} keyed={false}>
        {(name, index) => {
          const who = createMemo(() => speaker(props.post.addressees[index] ?? null, name()));
          return <bdi class="addressee hued clip" style={hueStyle(who())}>{who().name}</bdi>;
        }}
      </For>
    </Show>
  );
}

function Header(props: { post: Post; speaker: Speaker }): JSX.Element {
  return (
    <header>
      <Name of={props.speaker} />
      {(props.post.role === "cli" || props.post.role === "mcp") && (
        <span class="tag">{t(`post.role.${props.post.role}`)}</span>
      )}
      <Addressees post={props.post} />
      <Time at={props.post.at} />
      {props.post.done && (
        <span class="tag agreed">
          <Icon of={CheckCheck} />
          {t("post.done")}
        </span>
      )}
      {props.post.pinned && !props.post.conclusion && (
        <span class="tag kept">
          <Icon of={Pin} />
          {t("post.pinned")}
        </span>
      )}
    </header>
  );
}

interface SaidProps {
  post: Post;
  /** Leaves out the avatar and the header. */
  continued?: boolean;
  unfolded: boolean;
  onFold: (open: boolean) => void;
}

/** Who said what and when, with `children` under it. `margin` stands where a continued post has no avatar. */
export function Said(props: SaidProps & { margin?: JSX.Element; children?: JSX.Element }): JSX.Element {
  const { seats, speaker } = useContext(AppContext);
  const who = createMemo(() => speaker(props.post.account, props.post.from));
  const folds = createMemo(() => props.post.text.length <= LONGEST_MARKDOWN && isLong(props.post.text));
  return (
    <>
      <Show when={!props.continued} fallback={<span class="post-margin">{props.margin}</span>}>
        <Avatar of={who()} icon={ROLE_ICONS[props.post.role]} />
      </Show>
      <div class="post-body">
        <Show when={!props.continued}>
          <Header post={props.post} speaker={who()} />
        </Show>
        <div class={{ conclusion: Boolean(props.post.conclusion) }}>
          <Show when={props.post.conclusion}>
            {(verdict) => (
              <p class="conclusion-title row">
                <Icon of={Gavel} />
                {t("post.conclusion")}
                <span class={["tag", verdict()]}>{t(`verdict.${verdict()}`)}</span>
              </p>
            )}
          </Show>
          <div class={{ folded: folds() && !props.unfolded }}>
            <Prose text={props.post.text} folder={seats().find((seat) => seat.account === props.post.account)?.cwd} />
          </div>
          <Show when={folds()}>
            <Button
              look="link"
              class="fold"
              label={t(props.unfolded ? "post.less" : "post.more")}
              onClick={() => props.onFold(!props.unfolded)}
            />
          </Show>
        </div>
        <Show when={props.post.attachments.length > 0}>
          <Attachments post={props.post} />
        </Show>
        {props.children}
      </div>
    </>
  );
}

export function PostView(props: SaidProps & { visited: boolean }): JSX.Element {
  const [hovered, setHovered] = createSignal(false);
  const [focused, setFocused] = createSignal(false);
  return (
    <Show
      when={props.post.role !== "app"}
      fallback={
        <article class={["post aside", { visited: props.visited }]} tabindex="-1">
          <Icon of={Info} />
          <p>
            {props.post.notice ? noticeText(props.post.notice) : plainText(props.post.text)} <Time at={props.post.at} />
          </p>
        </article>
      }
    >
      <article
        class={["post", { continued: Boolean(props.continued), visited: props.visited }]}
        tabindex="-1"
        onPointerEnter={() => setHovered(true)}
        onPointerLeave={() => setHovered(false)}
        onFocusIn={(event) => setFocused(event.target.matches(":focus-visible"))}
        onFocusOut={({ currentTarget, relatedTarget }) =>
          relatedTarget instanceof Node && currentTarget.contains(relatedTarget) ||
          queueMicrotask(() => setFocused(false))}
      >
        <Said
          post={props.post}
          continued={props.continued}
          unfolded={props.unfolded}
          onFold={props.onFold}
          margin={(hovered() || focused()) && <Time at={props.post.at} wording={clockTime} />}
        >
          <Deliveries post={props.post} />
        </Said>
        <Show when={hovered() || focused()}>
          <PostActions post={props.post} />
        </Show>
      </article>
    </Show>
  );
}
