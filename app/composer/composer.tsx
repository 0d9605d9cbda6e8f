import type { JSX } from "@solidjs/web";
import { ArrowUp, Paperclip, PenLine } from "lucide";
import { createEffect, createMemo, createSignal, createUniqueId, Show, useContext } from "solid-js";
import { takeMentions } from "../../core/rules/mentions.ts";
import { Button } from "../controls/button.tsx";
import { Growing } from "../controls/growing.tsx";
import { Fault } from "../controls/notice.tsx";
import type { Speaker } from "../controls/speaker.tsx";
import { CommandsContext, offerCommands } from "../palette/commands.ts";
import { AppContext } from "../state/app.ts";
import { errorText } from "../strings/problems.ts";
import { listed, t } from "../strings/wording.ts";
import { createAttaching } from "./attaching.ts";
import { createCompletion } from "./completion.ts";
import { isBlank } from "./draft.ts";
import { DraftFiles } from "./draft_files.tsx";
import { DraftsContext } from "./drafts.ts";
import { createFileDrop } from "./file_drop.ts";
import { ALL, MentionList } from "./mention_list.tsx";
import "./composer.css";

const CARET_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];

export function Composer(): JSX.Element {
  const { account, accounts, bench, link, place, present, snapshot } = useContext(AppContext);
  const commands = useContext(CommandsContext);
  const drafts = useContext(DraftsContext);
  const completion = createCompletion(() => {
    const here = present().flatMap((seat) => account(seat.account) ?? []);
    return here.length > 1 ? [...here, ALL] : here;
  });
  const [fault, setFault] = createSignal<{ topic: string; text: string }>();
  const attaching = createAttaching((topic, text) => setFault({ topic, text }));
  const draft = createMemo(() => drafts.of(place.here().topic));
  const text = createMemo(() => draft().text);
  const working = createMemo(() =>
    link.address() ? present().filter((seat) => seat.state === "working").map((seat) => seat.name) : []
  );
  const listId = createUniqueId();
  let field: HTMLTextAreaElement | undefined;
  let chooser: HTMLInputElement | undefined;
  const dropping = createFileDrop(() => field?.closest<HTMLElement>(".room-pane"), attach);

  createEffect(text, (value) => {
    // Setting it needlessly would end an IME conversion and empty the undo history.
    if (field && field.value !== value) field.value = value;
  });
  // A new topic in view, or the end of the first run, is the moment to write.
  const welcomed = createMemo(() => snapshot().settings.welcomed);
  createEffect(() => [place.here(), welcomed()], () => field?.focus());
  createEffect(bench.quoted, (quoted) => {
    if (quoted === "") return;
    drafts.edit(place.here(), (before) => ({ ...before, text: before.text.replace(/(?<=[^\n])$/, "\n") + quoted }));
    bench.setQuoted("");
    write();
  });

  function hint(): string {
    if (dropping()) return t("composer.drop");
    // A mistyped name would cost every seat a turn.
    const [, name] = /^\s*[@＠]([^\s/]{1,64})\s/.exec(text()) ?? [];
    if (name && takeMentions(text(), [ALL, ...accounts()].map((each) => each.name)).to.length === 0) {
      return t("composer.unknown", { name });
    }
    return working().length > 0 ? t("activity.working", { names: listed(working()) }) : t("composer.keys");
  }

  function edited(target: HTMLTextAreaElement): void {
    drafts.edit(place.here(), (before) => ({ ...before, text: target.value }));
    if (target.value === "") setFault(undefined);
    completion.follow(target);
  }

  function attach(files: Iterable<File>): void {
    setFault(undefined);
    attaching.attach(files);
    field?.focus();
  }

  function paste(event: ClipboardEvent): void {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // A spreadsheet copies its cells as text, and a picture of them too.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach(files);
  }

  async function send(): Promise<void> {
    const here = place.here();
    setFault(undefined);
    completion.dismiss();
    field?.focus();
    if (attaching.uploading().length > 0 && !await attaching.finished()) return;
    await drafts.send(here)
      .catch((error) => setFault({ topic: here.topic, text: t("composer.unsent", { reason: errorText(error) }) }));
  }

  function write(): void {
    commands.run("room");
    field?.focus();
    // A pane that was covered can take the keyboard only once it is drawn.
    if (document.activeElement !== field) requestAnimationFrame(() => field?.focus());
  }

  offerCommands(() => [
    { id: "write", label: t("composer.write"), icon: PenLine, keys: ["Mod+Shift+L"], run: write },
    { label: t("composer.attach"), icon: Paperclip, run: () => chooser?.click() },
  ]);

  function complete({ name }: Speaker): void {
    const start = completion.start();
    if (!field || start === undefined) return;
    field.setRangeText(`@${name} `, start, field.selectionEnd, "end");
    edited(field);
    completion.dismiss();
  }

  function press(event: KeyboardEvent): void {
    const option = completion.options()[completion.active()];
    if (CARET_KEYS.includes(event.key)) completion.dismiss();
    if (event.shiftKey) return;
    if (option && (event.key === "Enter" || event.key === "Tab")) complete(option);
    else if (option && event.key === "ArrowDown") completion.step(1);
    else if (option && event.key === "ArrowUp") completion.step(-1);
    else if (option && event.key === "Escape") completion.dismiss();
    else if (event.key === "Enter") send();
    else if (event.key === "ArrowUp" && !event.altKey && text() === "") commands.run("browse");
    else return;
    event.preventDefault();
  }

  return (
    <>
      <Fault text={fault()?.topic === place.here().topic ? fault()?.text : undefined} />
      <div class={["composer", { dropping: dropping() }]}>
        <Show when={completion.options().length > 0}>
          <MentionList id={listId} completion={completion} onPick={complete} />
        </Show>
        <Growing text={text()}>
          <textarea
            ref={(element) => (field = element)}
            rows={1}
            aria-label={t("composer.label")}
            aria-autocomplete="list"
            aria-controls={completion.options().length > 0 ? listId : undefined}
            aria-activedescendant={completion.options().length > 0 ? `${listId}-${completion.active()}` : undefined}
            placeholder={t("composer.placeholder")}
            onPaste={paste}
            onInput={(event) => edited(event.currentTarget)}
            onClick={completion.dismiss}
            onBlur={completion.dismiss}
            onKeyDown={press}
          />
        </Growing>
        <Show when={draft().attachments.length + attaching.uploading().length > 0}>
          <DraftFiles uploading={attaching.uploading()} />
        </Show>
        <div class="row">
          <Button look="icon" icon={Paperclip} label={t("composer.attach")} onClick={() => chooser?.click()} />
          <input
            ref={(element) => (chooser = element)}
            type="file"
            multiple
            hidden
            onChange={({ currentTarget }) => {
              attach(currentTarget.files ?? []);
              currentTarget.value = "";
            }}
          />
          <p class="hint clip grow">{hint()}</p>
          <Button
            look="primary"
            class="send"
            icon={ArrowUp}
            label={t("composer.send")}
            disabled={isBlank(draft())}
            onClick={send}
          />
        </div>
      </div>
    </>
  );
}
