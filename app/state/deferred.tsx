import type { JSX } from "@solidjs/web";
import { type Component, lazy, Loading, onSettled, useContext } from "solid-js";
import { AppContext } from "./app.ts";
import { t } from "../strings/wording.ts";

function Unavailable(): JSX.Element {
  const { status } = useContext(AppContext);
  onSettled(() => void status.say({ tone: "bad", text: t("app.unloaded") }));
  return undefined;
}

/** A component whose code is fetched when it is first shown. If that fails, the rest of the page carries on. */
export function deferred<Props extends object>(load: () => Promise<Component<Props>>): Component<Props> {
  const Loaded = lazy<Component<Props>>(async () => ({ default: await load().catch(() => Unavailable) }));
  return (props) => (
    <Loading>
      <Loaded {...props} />
    </Loading>
  );
}
