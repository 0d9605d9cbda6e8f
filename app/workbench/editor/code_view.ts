import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  LanguageDescription,
  syntaxHighlighting,
} from "@codemirror/language";
import { closeSearchPanel, highlightSelectionMatches, openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, StateEffect, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { t } from "../../strings/wording.ts";
import { highlighter } from "../../syntax/highlighter.ts";
import { nameOf } from "../paths.ts";

/** Parsing a longer file would take more memory than colour is worth. */
const MAX_COLOURED_LENGTH = 2_000_000;
const INDENT_SAMPLE = 20_000;

/** Mod+Shift+G and Mod+Shift+L are the app's, as they lead out of the editor. */
const SEARCH_KEYS = searchKeymap.filter(({ key }) => key !== "Mod-Shift-l")
  .map((binding) => binding.key === "Mod-g" ? { ...binding, shift: undefined } : binding);

// deno-fmt-ignore
const PHRASES = [
  "Find", "Replace", "next", "previous", "match case", "regexp", "by word", "replace", "replace all", "close",
] as const;

function wordingFor(path: string): Extension {
  return [
    EditorState.phrases.of(Object.fromEntries(PHRASES.map((phrase) => [phrase, t(`editor.search.${phrase}`)]))),
    EditorView.contentAttributes.of({ "aria-label": t("editor.label", { path }), tabindex: "0" }),
  ];
}

export interface CodeView {
  view: EditorView;
  /** Takes the disk's text, leaving the caret and the scroll where they are if it can. It is not a step to undo. */
  replace(text: string, readOnly: boolean): void;
  goTo(line: number): void;
  /** Takes up the language that the page now has. */
  reword(): void;
}

interface CodeOptions {
  parent: HTMLElement;
  path: string;
  text: string;
  readOnly: boolean;
  onUpdate(update: ViewUpdate): void;
}

async function languageOf(path: string): Promise<Extension> {
  const { languages } = await import("@codemirror/language-data");
  return await LanguageDescription.matchFilename(languages, nameOf(path))?.load() ?? [];
}

export function openCodeView({ parent, path, text, readOnly, onUpdate }: CodeOptions): CodeView {
  const lock = new Compartment();
  const wording = new Compartment();
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lock.of(EditorState.readOnly.of(readOnly)),
      wording.of(wordingFor(path)),
      EditorState.allowMultipleSelections.of(true),
      EditorView.updateListener.of(onUpdate),
      /\.(md|markdown|txt)$/i.test(path) && text.length < MAX_COLOURED_LENGTH ? EditorView.lineWrapping : [],
      indentUnit.of(/^(\t| {4}| {2})(?=[^\s*])/m.exec(text.slice(0, INDENT_SAMPLE))?.[1] ?? "  "),
      [lineNumbers(), highlightActiveLineGutter(), highlightActiveLine(), highlightSpecialChars(), drawSelection()],
      [history(), indentOnInput(), bracketMatching(), search({ top: true }), highlightSelectionMatches()],
      syntaxHighlighting(highlighter),
      keymap.of([...defaultKeymap, ...SEARCH_KEYS, ...historyKeymap, indentWithTab]),
    ],
  });
  if (text.length < MAX_COLOURED_LENGTH) {
    // Without its language a file is still there to edit.
    languageOf(path).then((language) => view.dispatch({ effects: StateEffect.appendConfig.of(language) }), () => {});
  }

  return {
    view,
    replace(next, locked): void {
      const now = view.state.doc.toString();
      const shorter = Math.min(now.length, next.length);
      let [head, tail] = [0, 0];
      while (head < shorter && now[head] === next[head]) head++;
      while (tail < shorter - head && now[now.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
      view.dispatch({
        changes: { from: head, to: now.length - tail, insert: next.slice(head, next.length - tail) },
        effects: lock.reconfigure(EditorState.readOnly.of(locked)),
        annotations: Transaction.addToHistory.of(false),
      });
    },
    reword(): void {
      view.dispatch({ effects: wording.reconfigure(wordingFor(path)) });
      // The search panel reads its phrases only as it opens.
      if (closeSearchPanel(view)) openSearchPanel(view);
    },
    goTo(line): void {
      const { from } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    },
  };
}
