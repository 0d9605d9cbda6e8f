import { type Accessor, createEffect, createMemo, createSignal, untrack } from "solid-js";
import type { Invoke } from "../../core/protocol/client.ts";
import type { Settings } from "../../core/protocol/settings.ts";
import { type ThemeName, themeName, THEMES } from "../../core/themes.ts";
import type { Link } from "../state/link.ts";
import { language, loadCatalogue, speak, systemLanguage } from "../strings/language.ts";
import { codeFonts, textFonts } from "./fonts.ts";
import { createSystemScheme, systemScheme } from "./system_scheme.ts";

function paint(name: ThemeName): void {
  const { dataset, style } = document.documentElement;
  dataset.theme = name;
  dataset.scheme = THEMES[name].scheme;
  style.setProperty("--terminal-surface", THEMES[name].background);
}

/** For the time before the settings have come. A chosen theme is named in the HTML already. */
export function paintFirstTheme(): void {
  if (!document.documentElement.dataset.theme) paint(themeName("system", systemScheme()));
}

function followTheme(settings: Accessor<Settings | undefined>, call: Invoke): void {
  const system = createSystemScheme();
  const choice = createMemo(() => settings()?.theme);
  createEffect(() => ({ choice: choice(), system: system() }), ({ choice, system }) => {
    if (!choice) return;
    paint(themeName(choice, system));
    if (choice !== "system" || untrack(settings)?.systemScheme === system) return;
    // A lost connection is shown elsewhere, and costs only a program's choice of palette.
    call("settings.set", { systemScheme: system }).catch(() => {});
  });
}

function followMeasures(settings: Accessor<Settings | undefined>): void {
  createEffect(() => ({ now: settings(), spoken: language() }), ({ now, spoken }) => {
    if (!now) return;
    const { dataset, style } = document.documentElement;
    dataset.density = now.density;
    style.setProperty("--font", textFonts(now.font, spoken));
    style.setProperty("--font-mono", codeFonts(now.codeFont, spoken));
    style.setProperty("--size-base", `${now.fontSize}px`);
    style.setProperty("--size-code", `${now.codeSize}px`);
  });
}

/** Keeps the page as the settings want it. The result turns true once it can be drawn in the right language. */
export function followAppearance({ snapshot, problem, call }: Link): Accessor<boolean> {
  const settings = createMemo(() => snapshot()?.settings);
  const [ready, setReady] = createSignal(false);
  const choice = createMemo(() => settings()?.language ?? (problem() ? "system" : undefined));
  followTheme(settings, call);
  followMeasures(settings);
  createEffect(choice, (chosen) => {
    if (!chosen) return;
    let current = true;
    // If the catalogue cannot be fetched, the page stays in the language that it has.
    loadCatalogue(chosen === "system" ? systemLanguage(navigator.languages) : chosen)
      .then((catalogue) => current && speak(catalogue), console.error)
      .then(() => current && setReady(true));
    return () => void (current = false);
  });
  return ready;
}
