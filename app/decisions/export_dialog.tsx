import type { JSX } from "@solidjs/web";
import { For, useContext } from "solid-js";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";
import { exportCommands } from "./exporting.ts";
import "./export_dialog.css";

export function ExportDialog(props: { onClose: () => void }): JSX.Element {
  const app = useContext(AppContext);
  return (
    <Dialog casual class="exports" title={t("export.heading")} onClose={props.onClose}>
      <div class="dialog-body stack">
        <p class="hint">{t("export.hint")}</p>
        <For each={exportCommands(app)} keyed={false}>
          {(command) => (
            <Button
              label={command().label}
              icon={command().icon}
              onClick={() => {
                command().run();
                props.onClose();
              }}
            />
          )}
        </For>
      </div>
    </Dialog>
  );
}
