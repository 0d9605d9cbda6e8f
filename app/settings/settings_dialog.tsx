import { Dynamic, type JSX } from "@solidjs/web";
import { Import, Palette, Plug, SlidersHorizontal } from "lucide";
import { createSignal } from "solid-js";
import { Dialog } from "../controls/dialog.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { t } from "../strings/wording.ts";
import { Appearance } from "./appearance.tsx";
import { General } from "./general.tsx";
import { ImportData } from "./import_data.tsx";
import { Plugins } from "./plugins.tsx";
import "./settings_dialog.css";

const PAGES = [
  { name: "settings.general", icon: SlidersHorizontal, content: General },
  { name: "appearance.heading", icon: Palette, content: Appearance },
  { name: "plugins.heading", icon: Plug, content: Plugins },
  { name: "import.heading", icon: Import, content: ImportData },
] as const;

export function SettingsDialog(props: { onClose: () => void }): JSX.Element {
  const [chosen, choose] = createSignal<(typeof PAGES)[number]["name"]>("settings.general");
  return (
    <Dialog class="settings" title={t("settings.heading")} onClose={props.onClose}>
      <div class="settings-tabs">
        <Tabs
          vertical
          label={t("settings.heading")}
          tabs={PAGES.map(({ name, icon }) => ({ name, icon, label: t(name) }))}
          chosen={chosen()}
          onChoose={choose}
        />
        <div class="stack" role="tabpanel" aria-label={t(chosen())}>
          <Dynamic component={PAGES.find(({ name }) => name === chosen())?.content} />
        </div>
      </div>
    </Dialog>
  );
}
