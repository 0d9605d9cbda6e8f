import type { JSX } from "@solidjs/web";
import { Show, useContext } from "solid-js";
import { AccountDialog } from "../accounts/account_dialog.tsx";
import { RoomDialog } from "../rooms/room_dialog.tsx";
import { TrashDialog } from "../rooms/trash_dialog.tsx";
import { AppContext, type OpenDialog } from "../state/app.ts";
import { deferred } from "../state/deferred.tsx";
import { TableDialog } from "../table/table_dialog.tsx";

const SettingsDialog = deferred(async () => (await import("../settings/settings_dialog.tsx")).SettingsDialog);

export function Dialogs(): JSX.Element {
  const app = useContext(AppContext);

  function draw(dialog: OpenDialog): JSX.Element {
    // Work that ends late must not close the dialog that has been opened since.
    const close = (): void => void (app.dialog() === dialog && app.showDialog(undefined));
    switch (dialog.kind) {
      case "account":
        return <AccountDialog account={dialog.account} onClose={close} />;
      case "room":
        return <RoomDialog room={dialog.room} onClose={close} />;
      case "table":
        return <TableDialog plan={dialog.plan} onClose={close} />;
      case "settings":
        return <SettingsDialog onClose={close} />;
      case "trash":
        return <TrashDialog onClose={close} />;
    }
  }

  return <Show when={app.dialog()} keyed>{draw}</Show>;
}
