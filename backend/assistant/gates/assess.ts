import type { Reason } from "../../../core/protocol/risk.ts";
import { absolute, tidy } from "./paths.ts";
import { BLOCKED_CALLS, BLOCKED_PLACES } from "./rules/blocklist.ts";
import { touchesOf } from "./rules/effects.ts";
import { placeOf, whole } from "./rules/places.ts";
import { onlyReads } from "./rules/reading_only.ts";
import { RISKY_CALLS, RISKY_PLACES } from "./rules/risks.ts";
import { applies } from "./rules/rule.ts";
import type { Boundary } from "./scope.ts";
import { type Call, type Effect, STEP, type Touch, type Trace, UNKNOWN } from "./trace.ts";

const CALL_RULES = [...BLOCKED_CALLS, ...RISKY_CALLS];
const PLACE_RULES = [...BLOCKED_PLACES, ...RISKY_PLACES];
const NO_FILE = /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/\d+)$/;

/** The reason that an effect gives wherever it falls. */
const PLAIN: Readonly<Record<Effect, Reason["code"] | undefined>> = {
  "names": undefined,
  "writes": "writes",
  "redirects": "redirects",
  "erases": "erases",
  "deletes": "deletes",
  "wipes": "deletes",
  "moves": "writes",
  "owns": "writes",
  "owns-tree": "writes",
};

/** Holds what a command does against the rules and the scope, and adds the reasons to its trace. */
export class Assessment {
  readonly outside = new Set<string>();

  constructor(private readonly trace: Trace, private readonly boundary: Boundary, private readonly home: string) {}

  call(call: Call): void {
    const { trace } = this;
    const { program, args } = call;
    const before = trace.reasons.length;
    const touches = touchesOf(call);
    for (const { reason } of CALL_RULES.filter((rule) => applies(rule, call))) {
      trace.reasons.push({ code: reason, params: { program } });
    }
    // The first argument may be the signal, and -1 after it is every process.
    if (
      program === "kill" &&
      args.some((arg, at) => arg === "1" && !/^-[sn]$/.test(args[at - 1] ?? "") || (at > 0 && arg === "-1"))
    ) {
      trace.note("kills-all", { program });
    }
    const explained = trace.reasons.length > before ||
      touches.some(({ effect, path }) => effect !== "names" && !NO_FILE.test(path));
    if (!explained && program === UNKNOWN) trace.note("unknown-word", {});
    else if (!explained && !onlyReads(call)) trace.note("unknown-program", { program });
    for (const touch of touches) this.touch(touch);
    this.#confine(this.boundary.real(call.world.cwd));
  }

  touch(touch: Touch): void {
    const { trace } = this;
    const path = absolute(touch.path, touch);
    trace.spend(STEP + path.length);
    const spelled = tidy(path);
    if (NO_FILE.test(spelled) && !/^(deletes|wipes|moves)$/.test(touch.effect)) return;
    if (/^\/dev\/(tcp|udp)\//.test(spelled)) {
      const shell = trace.calls.find(({ program, args }) => /^(ba|z)?sh$/.test(program) && args.includes("-i"));
      return trace.note(shell ? "remote-shell" : "network", { program: shell?.program ?? spelled });
    }
    if (path.includes(UNKNOWN)) trace.note("unknown-word", {});
    const code = PLAIN[touch.effect];
    if (code) trace.reasons.push({ code, params: { path: touch.path } });
    this.#reach(touch.effect, path);
    const matches = this.boundary.matches(path);
    // A file's name that starts with a dash would be taken for an option.
    if (!matches || matches.some((match) => /\/-[^/]*$/.test(match.path))) trace.note("unknown-word", {});
    for (const match of matches ?? []) {
      if (match.isLink) this.#reach(touch.effect, match.path);
      else if (placeOf(tidy(match.path), this.home) === "secret") trace.note("secrets", { path: match.path });
    }
  }

  #reach(effect: Effect, path: string): void {
    // Deleting or moving a link leaves what it points to alone, unless a slash follows it.
    const [, folder, name] = /^(deletes|wipes|moves)$/.test(effect) ? /^(.*\/)([^/]+)$/s.exec(path) ?? [] : [];
    const real = folder ? tidy(`${this.boundary.real(folder)}/${name}`) : this.boundary.real(path);
    for (const reached of new Set([tidy(path), real])) this.#place(effect, reached);
    this.#confine(real);
  }

  #place(given: Effect, path: string): void {
    const folder = whole(path);
    const isAll = folder !== path && !/^(names|writes|redirects)$/.test(given);
    const effect = isAll && /^(deletes|erases)$/.test(given)
      ? "wipes"
      : isAll && given === "owns"
      ? "owns-tree"
      : given;
    const place = placeOf(isAll ? folder : path, this.home);
    // A project may lie in a system folder, as /usr/src/app does.
    if (place === "in-system" && this.boundary.contains(path)) return;
    const rule = PLACE_RULES.find((rule) => rule.place === place && rule.effects.includes(effect));
    if (rule) this.trace.reasons.push({ code: rule.reason, params: { path: isAll ? folder : path } });
  }

  #confine(real: string): void {
    if (!this.boundary.contains(real)) this.outside.add(real);
  }
}
