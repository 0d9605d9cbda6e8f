import type { JSX } from "@solidjs/web";
import { createSignal, Show, useContext } from "solid-js";
import type { Room } from "../../core/protocol/room.ts";
import { createAttempt } from "../controls/attempt.ts";
import { DeleteButton } from "../controls/button.tsx";
import { Dialog, DialogForm } from "../controls/dialog.tsx";
import { TextField } from "../controls/field.tsx";
import { FolderField } from "../folders/folder_field.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";

/** Changes a room, or with none makes one. */
export function RoomDialog(props: { room: Room | null; onClose: () => void }): JSX.Element {
  const { call, place, status } = useContext(AppContext);
  const attempt = createAttempt();
  const [name, setName] = createSignal(() => props.room?.name ?? "");
  const [project, setProject] = createSignal(() => props.room?.project ?? "");

  async function save(): Promise<void> {
    const input = { room: name().trim(), project: project().trim() };
    if (props.room) await call("room.project", input);
    else await place.enter((await call("room.create", input)).name);
  }

  async function remove(): Promise<void> {
    const { id, room } = await call("room.delete", { room: name() });
    status.say({ tone: "plain", text: t("room.deleted", { room }), undo: () => call("trash.restore", { id }) });
    props.onClose();
  }

  return (
    <Dialog title={props.room ? t("room.settings", { room: name() }) : t("room.new")} onClose={props.onClose}>
      <DialogForm
        attempt={attempt}
        confirm={props.room ? undefined : t("room.create")}
        incomplete={!name().trim()}
        onSubmit={save}
        onClose={props.onClose}
        aside={props.room && <DeleteButton onConfirm={() => attempt.run(remove)} />}
      >
        <Show when={!props.room}>
          <TextField label={t("room.name")} hint={t("room.name.hint")} value={name()} onInput={setName} />
        </Show>
        <FolderField label={t("room.project")} hint={t("room.project.hint")} value={project()} onInput={setProject} />
      </DialogForm>
    </Dialog>
  );
}
