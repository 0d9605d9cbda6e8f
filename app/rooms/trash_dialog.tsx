import type { JSX } from "@solidjs/web";
import { Hash, MessageSquare, Undo2 } from "lucide";
import { For, Show, useContext } from "solid-js";
import { Answered, createAnswer } from "../controls/answer.tsx";
import { createAttempt } from "../controls/attempt.ts";
import { Button, TwoPress } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import { Fault } from "../controls/notice.tsx";
import { AppContext } from "../state/app.ts";
import { postTime } from "../strings/time.ts";
import { t } from "../strings/wording.ts";

export function TrashDialog(props: { onClose: () => void }): JSX.Element {
  const { call } = useContext(AppContext);
  const items = createAnswer(() => call("trash.list", {}));
  const attempt = createAttempt();
  const act = (name: "trash.restore" | "trash.erase", id: string): Promise<void> =>
    attempt.run(() => call(name, { id }).finally(items.again));

  return (
    <Dialog casual title={t("trash.heading")} onClose={props.onClose}>
      <div class="dialog-body stack">
        <Fault text={attempt.fault()} />
        <Answered answer={items}>
          {(list) => (
            <Show when={list().length > 0} fallback={<p class="blank">{t("trash.empty")}</p>}>
              <ul class="cards">
                <For each={list()} keyed={(item) => item.id}>
                  {(item) => (
                    <li class="row">
                      <Icon of={item().topic ? MessageSquare : Hash} />
                      <div class="grow">
                        <p class="clip">
                          <strong>{item().topic ? item().title : item().room}</strong>
                        </p>
                        <p class="hint">
                          {item().topic
                            ? t("trash.topic", { room: item().room, at: postTime(item().at) })
                            : t("trash.room", { at: postTime(item().at) })}
                        </p>
                      </div>
                      <Button icon={Undo2} label={t("trash.restore")} onClick={() => act("trash.restore", item().id)} />
                      <TwoPress
                        look="quiet"
                        label={t("trash.erase")}
                        sure={t("trash.erase.sure")}
                        onConfirm={() => act("trash.erase", item().id)}
                      />
                    </li>
                  )}
                </For>
              </ul>
            </Show>
          )}
        </Answered>
      </div>
    </Dialog>
  );
}
