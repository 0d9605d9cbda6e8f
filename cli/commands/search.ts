import type { Input, Output } from "../../core/protocol/calls.ts";
import type { Hit } from "../../core/protocol/calls/search.ts";
import { postHeading } from "../../core/rules/export.ts";
import { readArguments, wholeNumber } from "../arguments.ts";
import { print, printJson, remark } from "../output.ts";
import { sleep } from "../reach.ts";
import { Session } from "../session.ts";
import { UsageError } from "../usage.ts";

const DEFAULT_LIMIT = 100;
const PAGE = 1000;

/** Longer than any command waits between two tries at the data folder. */
const PAUSE_MS = 100;

/** What a call takes while a build runs, if it need not wait for the data folder. */
const CALL_MS = 1500;

const OPTIONS = {
  room: { type: "string" },
  from: { type: "string" },
  since: { type: "string" },
  until: { type: "string" },
  limit: { type: "string" },
} as const;

const DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i;

/** A local day, or a time of it. `--until` takes in the whole of a day. */
function instant(option: "since" | "until", typed: string | undefined): string | undefined {
  if (typed === undefined) return undefined;
  const [, year, month = "", day = "", time, zone = ""] = DATE.exec(typed.normalize("NFKC").trim()) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const moment = new Date(`${date}T${(time ?? "0:00").replace(/^\d:/, "0$&")}${zone.toUpperCase()}`);
  // `Date` takes February 30 for a day of March.
  if (!year || Number.isNaN(moment.getTime()) || !new Date(date).toJSON().startsWith(date)) {
    throw new UsageError(`--${option} takes a date such as 2026-09-14 or "2026-09-14 15:30", not "${typed}".`);
  }
  if (option === "until" && time === undefined) moment.setDate(moment.getDate() + 1);
  return moment.toISOString();
}

/** Asks until the index is complete. With no backend, each call builds a part and then frees the data folder. */
async function findPage({ call }: Session, request: Input<"search.find">): Promise<Output<"search.find">> {
  for (let tries = 1;; tries++) {
    const start = performance.now();
    const page = await call("search.find", request);
    if (!page.building) return page;
    if (tries === 3) remark("Building the search index...");
    // Having had to wait means that others are building too, so the folder is left to them and to every other command.
    await sleep(PAUSE_MS + Math.min(10_000, 4 * Math.max(0, performance.now() - start - CALL_MS)));
  }
}

function asText(hit: Hit): string {
  return `${postHeading({ ...hit, to: [] })} in ${hit.room}: ${hit.title} (--topic ${hit.topic})\n  ${hit.excerpt}`;
}

export async function run(args: string[]): Promise<void> {
  const { values, words, json, port } = readArguments(args, OPTIONS, "WORDS...");
  const limit = wholeNumber("limit", values.limit, 1) ?? DEFAULT_LIMIT;
  const [since, until] = [instant("since", values.since), instant("until", values.until)];
  const request = { words: words.join(" "), room: values.room, speaker: values.from, since, until };
  if (request.words.trim() === "") throw new UsageError("WORDS is missing.");
  const session = new Session(port);
  let before: string | undefined;
  let count = 0;
  do {
    const { hits, next } = await findPage(session, { ...request, before, limit: Math.min(PAGE, limit - count) });
    await (json ? printJson(hits) : print(...hits.map(asText)));
    count += hits.length;
    before = next ?? undefined;
  } while (before !== undefined && count < limit);
  if (count === 0) remark("No post was found.");
  if (before !== undefined) remark("Older posts were found too. --limit N shows more.");
}
