import type { JSX } from "@solidjs/web";
import { KeyRound } from "lucide";
import { For, Show } from "solid-js";
import type { Ask, Request } from "../../core/protocol/assistant.ts";
import { reveal } from "../../core/rules/visible.ts";
import { Notice } from "../controls/notice.tsx";
import { riskText } from "../strings/problems.ts";
import { t } from "../strings/wording.ts";
import "./ask_view.css";

/** A text with nothing hidden in it, and a mark on each thing that was. */
function Revealed(props: { text: string }): JSX.Element {
  return (
    <For each={reveal(props.text).split(/(⟨[^⟩]*⟩)/)} keyed={false}>
      {(piece, index) => index % 2 === 1 ? <mark>{piece()}</mark> : <>{piece()}</>}
    </For>
  );
}

/** It never scrolls by itself, so that no end of it can sit unseen above the facts that follow it. */
function Asked(props: { children: JSX.Element }): JSX.Element {
  return <pre class="code-box asked" role="group" aria-label={t("request.text")}>{props.children}</pre>;
}

function CommandView(props: { ask: Extract<Ask, { kind: "command" }> }): JSX.Element {
  const lines = (): number => props.ask.command.split("\n").length;
  return (
    <>
      <Show when={lines() > 1}>
        <p class="hint">{t("request.lines", { count: lines() })}</p>
      </Show>
      <Asked>
        <Revealed text={props.ask.command} />
      </Asked>
      <dl class="facts">
        <dt>{t("request.risk")}</dt>
        <dd>
          <span class={["verdict", props.ask.judgement.verdict.toLowerCase()]}>
            {t(`risk.${props.ask.judgement.verdict}`)}
          </span>
          <For each={props.ask.judgement.reasons}>{(reason) => <p>{riskText(reason)}</p>}</For>
        </dd>
        <dt>{t("request.scope")}</dt>
        <dd>
          <Show when={props.ask.judgement.outside.length > 0} fallback={t("request.scope.inside")}>
            <strong class="outside">{t("request.scope.outside")}</strong>
            <For each={props.ask.judgement.outside}>{(path) => <p class="mono">{path}</p>}</For>
          </Show>
        </dd>
        <dt>{t("request.cwd")}</dt>
        <dd class="mono">
          <Revealed text={props.ask.cwd} />
        </dd>
        <dt>{t("request.limit")}</dt>
        <dd>{t("request.seconds", { seconds: props.ask.seconds })}</dd>
      </dl>
    </>
  );
}

function DiffLine(props: { line: string }): JSX.Element {
  // Indentation is drawn as it is, unless it is deep enough to push the code out of view.
  const start = (): string => /^.?[ \t]{0,40}/.exec(props.line)?.[0] ?? "";
  return (
    <span
      class={["edit-line", {
        added: props.line[0] === "+",
        removed: props.line[0] === "-",
        hint: props.line[0] === "@",
      }]}
    >
      {start()}
      <Revealed text={props.line.slice(start().length)} />
    </span>
  );
}

/** All that a request asks for, as the person must see it to decide. */
export function AskView(props: { request: Request }): JSX.Element {
  function draw(ask: Ask): JSX.Element {
    switch (ask.kind) {
      case "command":
        return <CommandView ask={ask} />;
      case "edit":
        return (
          <>
            <p class="mono">
              <Revealed text={ask.path} />
            </p>
            <Asked>
              <For each={ask.diff.replace(/\n$/, "").split("\n")} keyed={false}>
                {(line) => <DiffLine line={line()} />}
              </For>
            </Asked>
          </>
        );
      case "read":
        return (
          <>
            <Asked>
              <Revealed text={ask.path} />
            </Asked>
            <Notice tone="warn" icon={KeyRound} text={t("request.read.warning", props.request)} />
          </>
        );
      case "plugin":
        return (
          <>
            <p>
              <Revealed text={t("request.plugin.tool", ask)} />
            </p>
            <Asked>
              <Revealed text={ask.input} />
            </Asked>
          </>
        );
    }
  }
  return <Show when={props.request.ask} keyed>{draw}</Show>;
}
