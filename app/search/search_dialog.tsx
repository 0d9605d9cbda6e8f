import type { JSX } from "@solidjs/web";
import { createEffect, createMemo, createSignal, flush, For, onSettled, Show, untrack, useContext } from "solid-js";
import type { Input, Output } from "../../core/protocol/calls.ts";
import type { Hit, SearchProgress } from "../../core/protocol/calls/search.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Fault } from "../controls/notice.tsx";
import { Name } from "../controls/speaker.tsx";
import { VisitsContext } from "../conversation/visits.ts";
import { Picker } from "../palette/picker.tsx";
import { AppContext } from "../state/app.ts";
import { errorText } from "../strings/problems.ts";
import { postTime } from "../strings/time.ts";
import { numeral, t } from "../strings/wording.ts";
import { excerptPieces } from "./excerpt_pieces.ts";
import { FilterFields, type Filters, NO_FILTERS, queryOf } from "./filters.tsx";
import "./search_dialog.css";

function Excerpt(props: { hit: Hit }): JSX.Element {
  return (
    <p class="hit-text">
      <For each={excerptPieces(props.hit)} keyed={false}>
        {(piece, index) => index % 2 === 1 ? <mark>{piece()}</mark> : <>{piece()}</>}
      </For>
    </p>
  );
}

function HitView(props: { hit: Hit }): JSX.Element {
  const { speaker } = useContext(AppContext);
  return (
    <>
      <div class="row hit-head">
        <Name of={speaker(props.hit.account, props.hit.from)} />
        <span class="hint clip grow">
          #{props.hit.room} / <bdi>{props.hit.title}</bdi>
        </span>
        <time class="hint" datetime={props.hit.at}>{postTime(props.hit.at)}</time>
      </div>
      <Excerpt hit={props.hit} />
    </>
  );
}

/** `words` outlives the dialog, so that the next hit is one shortcut away. */
export function SearchDialog(
  props: { words: string; onWords: (words: string) => void; onClose: () => void },
): JSX.Element {
  const { call, link } = useContext(AppContext);
  const visits = useContext(VisitsContext);
  const [filters, setFilters] = createSignal<Filters>(NO_FILTERS);
  const [found, setFound] = createSignal<Output<"search.find"> & { query: Input<"search.find"> }>();
  const [fault, setFault] = createSignal<string>();
  const [building, setBuilding] = createSignal<SearchProgress | null>(null);
  const query = createMemo(() => queryOf(props.words, filters()));
  let asking = false;

  /** One question at a time: the keys that are typed meanwhile make one more. */
  async function ask(before?: string): Promise<void> {
    if (asking) return;
    asking = true;
    const asked = untrack(query);
    try {
      const page = await call("search.find", { ...asked, before });
      setFound((now) => ({ ...page, query: asked, hits: before ? [...now?.hits ?? [], ...page.hits] : page.hits }));
      setBuilding(page.building);
      setFault(undefined);
    } catch (error) {
      setFound(undefined);
      setFault(errorText(error));
    }
    asking = false;
    if (untrack(query) !== asked) await ask();
  }

  const complete = createMemo(() => building() === null);
  createEffect(() => [query(), complete(), link.address()], () => void ask());
  onSettled(() =>
    link.listen((event) => event.type === "search-progress" && setBuilding(event.done < event.total ? event : null))
  );

  function more(): void {
    const next = found()?.next;
    if (next) ask(next);
  }

  function open(hit: Hit): void {
    flush(props.onClose);
    visits.visit(hit);
  }

  return (
    <Dialog casual class="picker wide" title={t("search.heading")} onClose={props.onClose}>
      <Picker
        label={t("search.heading")}
        placeholder={t("search.placeholder")}
        words={props.words}
        onWords={props.onWords}
        options={found()?.hits ?? []}
        stale={found()?.query !== query()}
        onPick={open}
        onEnd={more}
        above={
          <>
            <FilterFields filters={filters()} onInput={setFilters} />
            <Show when={building()}>
              {(progress) => (
                <p class="search-building hint row" role="status">
                  <progress value={progress().done} max={progress().total} aria-hidden="true" />
                  {t("search.building", { share: numeral(progress().done / progress().total, { style: "percent" }) })}
                </p>
              )}
            </Show>
          </>
        }
      >
        {(hit) => <HitView hit={hit()} />}
      </Picker>
      <Fault text={fault()} />
      <Show when={!fault() && !found()?.hits.length}>
        <p class="blank" role="status">
          {t(found()?.query.words.trim() && complete() ? "search.none" : "search.hint")}
        </p>
      </Show>
    </Dialog>
  );
}
