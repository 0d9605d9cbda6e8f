import type { JSX } from "@solidjs/web";
import { Pencil } from "lucide";
import { createSignal, For, onSettled, Show, useContext } from "solid-js";
import type { Conversation } from "../../core/protocol/assistant.ts";
import { Answered, createAnswer } from "../controls/answer.tsx";
import { createAttempt } from "../controls/attempt.ts";
import { Button, DeleteButton } from "../controls/button.tsx";
import { Dialog, DialogForm } from "../controls/dialog.tsx";
import { TextField } from "../controls/field.tsx";
import { AppContext } from "../state/app.ts";
import { briefTime } from "../strings/time.ts";
import { t } from "../strings/wording.ts";

function RenameDialog(props: { conversation: Conversation; onClose: () => void }): JSX.Element {
  const { call } = useContext(AppContext);
  const attempt = createAttempt();
  const [title, setTitle] = createSignal(() => props.conversation.title);
  return (
    <Dialog title={t("assistant.rename")} onClose={props.onClose}>
      <DialogForm
        attempt={attempt}
        incomplete={!title().trim()}
        onSubmit={() => call("assistant.rename", { conversation: props.conversation.id, title: title() })}
        onClose={props.onClose}
      >
        <TextField label={t("assistant.title")} value={title()} onInput={setTitle} />
      </DialogForm>
    </Dialog>
  );
}

export function ConversationList(
  props: { project: string; current: string; onOpen: (id: string) => void },
): JSX.Element {
  const { call, link, status } = useContext(AppContext);
  const [query, setQuery] = createSignal("");
  const [renaming, setRenaming] = createSignal<Conversation>();
  const list = createAnswer(() => call("assistant.list", { project: props.project, query: query() }));
  onSettled(() =>
    link.listen(({ type }) => (type === "conversation" || type === "conversation-deleted") && list.again())
  );

  return (
    <div class="assistant-scroll assistant-list">
      <input
        type="search"
        class="input"
        aria-label={t("assistant.search")}
        placeholder={t("assistant.search")}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <Answered answer={list}>
        {(all) => (
          <ul aria-label={t("assistant.conversations")}>
            <For
              each={all()}
              keyed={({ id }) => id}
              fallback={<li class="hint">{t(query().trim() ? "assistant.noMatch" : "assistant.none")}</li>}
            >
              {(conversation) => (
                <li class={{ current: conversation().id === props.current }} aria-label={conversation().title}>
                  <button
                    type="button"
                    class="grow"
                    onClick={() =>
                      props.onOpen(conversation().id)}
                  >
                    <p class="clip">{conversation().title}</p>
                    <p class="hint clip">
                      {conversation().state === "working" ? t("assistant.working") : briefTime(conversation().at)}
                      {` · ${conversation().choice.model}`}
                    </p>
                  </button>
                  <Button
                    look="icon"
                    icon={Pencil}
                    label={t("assistant.rename")}
                    onClick={() =>
                      setRenaming(conversation())}
                  />
                  <DeleteButton
                    look="icon"
                    onConfirm={() => status.watch(call("assistant.delete", { conversation: conversation().id }))}
                  />
                </li>
              )}
            </For>
          </ul>
        )}
      </Answered>
      <Show when={renaming()} keyed>
        {(conversation) => <RenameDialog conversation={conversation} onClose={() => setRenaming(undefined)} />}
      </Show>
    </div>
  );
}
