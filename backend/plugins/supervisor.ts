import { setTimeout as delay } from "node:timers/promises";
import { describe, Failure, failure, messageOf, type Problem, problemOf } from "../../core/protocol/failure.ts";
import type { Plugin } from "../../core/protocol/plugin.ts";
import { plainText } from "../../core/rules/text.ts";
import type { Platform } from "../os/platform.ts";
import { existingFolder } from "../os/typed_folder.ts";
import { openEnvironment } from "../store/sealed_env.ts";
import { redactor } from "./redact.ts";
import type { Server } from "./server_entry.ts";
import { ServerLog } from "./server_log.ts";
import type { ServerTool } from "./toolbox.ts";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 300_000;
/** A server that has run this long starts the back-off afresh. */
const STEADY_MS = 60_000;

// A shorter value, such as 1 or "info", is no secret, and hiding it would garble ordinary words.
const SHORTEST_IN_LOG = 4;
const SHORTEST_IN_NOTICE = 8;

/** How long to wait after this many crashes in a row. */
function backOff(crashes: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (crashes - 1), LONGEST_WAIT_MS);
}

export interface Outlet {
  changed(): void;
  logged(lines: string[]): void;
  /** Rejects if the notice cannot be posted. */
  post(server: Server, text: string): Promise<void>;
}

/** Keeps one server running from `start` until `stop`. */
export class Supervisor implements AsyncDisposable {
  readonly log: ServerLog;
  status: Pick<Plugin, "state" | "problem"> = { state: "stopped", problem: null };
  #tools: (() => Promise<ServerTool[]>) | undefined;
  #run: { stopping: AbortController; ended: Promise<void> } | undefined;

  /** `server` may be replaced at any time. Its room and addressees count at once, and the rest at the next start. */
  constructor(public server: Server, private readonly platform: Platform, private readonly outlet: Outlet) {
    this.log = new ServerLog(outlet.logged);
  }

  /** Returns without waiting for the server to come up. One that is running is stopped first. */
  async start(): Promise<void> {
    await this.stop();
    const stopping = new AbortController();
    this.#run = { stopping, ended: this.#keepRunning(stopping.signal) };
  }

  /** Resolves once the server and all that it started have ended. */
  async stop(): Promise<void> {
    if (!this.#run) return;
    this.#run.stopping.abort();
    await this.#run.ended;
    this.#run = undefined;
    this.#become("stopped", null, "Stopped.");
  }

  /** None unless it is running. */
  async tools(): Promise<ServerTool[]> {
    return await this.#tools?.() ?? [];
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    this.log[Symbol.dispose]();
  }

  async #keepRunning(signal: AbortSignal): Promise<void> {
    try {
      for (let crashes = 1;; crashes++) {
        this.#become("starting", null, "Starting.");
        const began = performance.now();
        const problem = await this.#runOnce(signal);
        signal.throwIfAborted();
        if (performance.now() - began >= STEADY_MS) crashes = 1;
        const wait = backOff(crashes);
        this.#become("restarting", problem, `${describe(problem)} It starts again in ${wait / 1000} s.`);
        await delay(wait, undefined, { signal });
      }
    } catch (error) {
      if (!signal.aborted) this.#become("failed", problemOf(error), messageOf(error));
    }
  }

  /** Gives the reason why the server ended. Throws where it cannot be started, which trying again would not cure. */
  async #runOnce(signal: AbortSignal): Promise<Problem> {
    const { command, args, problem } = this.server;
    if (problem) throw new Failure(problem);
    const cwd = existingFolder(this.server.cwd);
    const secrets = await openEnvironment(this.server.env, this.platform.sealer);
    const env = this.platform.mergeEnvironment(await this.platform.userEnvironment(), secrets);
    const program = await this.platform.findCommand(command, { cwd, env });
    if (program === undefined) throw failure("command-missing", { command });
    const { converse } = await import("./connection.ts");
    signal.throwIfAborted();

    const child = await this.platform.spawnChild({ program, args, cwd, env });
    const forLog = redactor(Object.entries(secrets), SHORTEST_IN_LOG);
    const forRoom = redactor(Object.entries(secrets), SHORTEST_IN_NOTICE);
    // Colour codes go first, as they can stand in the middle of a value.
    const clean = (text: string): string => forLog(plainText(text));
    const log = (text: string): void => this.log.add(clean(text));
    const { code, params } = await converse(child, {
      log,
      connected: (tools) => {
        this.#tools = () =>
          tools().catch((error) => {
            log(`Its tools could not be listed: ${messageOf(error)}`);
            return [];
          });
        this.#become("running", null, "Connected.");
      },
      notice: (text) =>
        this.outlet.post(this.server, forRoom(plainText(text)))
          .catch((error) => log(`A notice was not posted. ${messageOf(error)}\n${text}`)),
    }, signal).catch(problemOf);
    this.#tools = undefined;
    return { code, params: "detail" in params ? { detail: clean(String(params.detail)) } : params };
  }

  #become(state: Plugin["state"], problem: Problem | null, note: string): void {
    this.status = { state, problem };
    this.log.add(`[pullcept] ${note}`);
    this.outlet.changed();
  }
}
