import { resolve } from "node:path";
import type { Account } from "../../../core/protocol/account.ts";
import { SEAT_VARIABLE, SERVER_NAME } from "../../../core/protocol/address.ts";
import { failure } from "../../../core/protocol/failure.ts";
import type { Offer } from "../../../core/protocol/seat.ts";
import { joinWords } from "../../../core/rules/words.ts";
import { fileFailure, ifPresent } from "../../os/file_failure.ts";
import { homeFolder } from "../../os/folders.ts";
import type { Platform } from "../../os/platform.ts";
import type { Launch } from "../../os/pty.ts";
import { selfCommand } from "../../os/self.ts";
import { existingFolder, typedFolder } from "../../os/typed_folder.ts";
import type { StoredAccount } from "../../store/accounts.ts";
import { openEnvironment } from "../../store/sealed_env.ts";
import type { Adapter } from "../adapters/adapter.ts";
import { readCatalogue } from "../adapters/catalogue.ts";
import { addEntries } from "../registration/changes.ts";
import type { Registrations } from "../registration/registrations.ts";
import { locate, readEditableJson } from "../registration/workspace_file.ts";
import { homeIn, inheritedEnvironment } from "./environment.ts";
import { type Plan, planLaunch } from "./plan.ts";
import { launchFolder, removeFolder } from "./seat_files.ts";
import { SESSION_PLACEHOLDER, type SessionLine, sessionLine } from "./session.ts";

/** How a seat's CLI reaches the backend. The credential goes into its environment and nowhere else. */
export interface Access {
  credential: string;
  hookUrl: string;
}

export interface Destination {
  room: string;
  /** The room's folder, or empty. */
  project: string;
  /** The session that the topic has recorded for the account. */
  session: string | undefined;
}

/** A launch with its files written and its entries registered. Disposing it takes them away again. */
export interface Prepared extends AsyncDisposable {
  launch: Launch;
  line: string;
  session: SessionLine;
  plan: Plan;
}

/** A CLI's folder in a workspace has the same name as its folder in the home, which is never edited. */
function refuseHome({ name, launch }: Adapter, cwd: string, env: Readonly<Record<string, string>>): void {
  const isHere = (folder: string | undefined): boolean =>
    !!folder && ifPresent(resolve(cwd, folder), Deno.realPathSync) === Deno.realPathSync(cwd);
  for (const { file, homeVariable } of launch.workspace) {
    const homes = [homeFolder(), homeIn(env), homeVariable && env[homeVariable]];
    if (file.includes("/") && homes.some(isHere)) throw failure("workspace-is-home", { name, file });
  }
}

/** Turns an account into a program to start. */
export class Launcher {
  readonly #dataFolder: string;
  readonly #platform: Platform;
  readonly #registrations: Registrations;

  constructor(dataFolder: string, platform: Platform, registrations: Registrations) {
    this.#dataFolder = dataFolder;
    this.#platform = platform;
    this.#registrations = registrations;
  }

  async prepare(
    account: StoredAccount,
    destination: Destination,
    access: Access,
  ): Promise<Prepared> {
    const { launch, session, plan, folder } = await this.#work(account, destination, access);
    await using undo = new AsyncDisposableStack();
    undo.defer(() => removeFolder(folder));
    try {
      await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
      await Promise.all(plan.files.map(({ path, text }) => Deno.writeTextFile(path, text, { mode: 0o600 })));
    } catch (error) {
      throw fileFailure(folder, error);
    }
    for (const { file, entries } of plan.workspace) undo.use(await this.#registrations.add(launch.cwd, file, entries));
    const kept = undo.move();
    return {
      launch,
      line: joinWords([plan.command, ...plan.args]),
      session,
      plan,
      [Symbol.asyncDispose]: () => kept.disposeAsync(),
    };
  }

  /** The program that a start would run. Where that start would fail, this rejects the same way. */
  async check(account: StoredAccount, destination: Destination): Promise<string> {
    const { launch, plan } = await this.#work(account, destination, { credential: "", hookUrl: "" });
    for (const { file: name, entries } of plan.workspace) {
      const { file } = locate(launch.cwd, name);
      addEntries(file, readEditableJson(file) ?? "", entries);
    }
    return launch.program;
  }

  /** The line of a new session, with the id that each start makes left as its placeholder. */
  async preview(
    account: Account,
    { room, project }: Omit<Destination, "session">,
  ): Promise<{ line: string; cwd: string; adapter: string }> {
    const cwd = typedFolder(account.cwd || project);
    const ids = { recorded: undefined, fresh: SESSION_PLACEHOLDER };
    const session = sessionLine(account, readCatalogue(this.#dataFolder), ids);
    const folder = launchFolder(this.#dataFolder, room, account.id);
    const plan = planLaunch(session, account, {
      cwd,
      env: await this.#inherited(),
      folder,
      dataFolder: resolve(this.#dataFolder),
      hookUrl: "{hook_url}",
    });
    return { line: account.command && joinWords([plan.command, ...plan.args]), cwd, adapter: session.adapter.id };
  }

  async offers(): Promise<Offer[]> {
    const where = { cwd: homeFolder(), env: await this.#inherited() };
    const offers = readCatalogue(this.#dataFolder).known.map(async ({ id, name, commands: [command = ""] }) => {
      const path = await this.#platform.findCommand(command, where) ?? null;
      return { adapter: id, name, command, args: [], path };
    });
    const practice = { adapter: "practice", name: "Practice agent", command: SERVER_NAME, args: ["practice"] };
    return [...await Promise.all(offers), { ...practice, path: selfCommand().program }];
  }

  /** Runs the user's own end-of-turn program as the CLI would have: with the payload last, and its output unread. */
  async notify({ plan: { ownNotify: [command, ...args] }, launch }: Prepared, payload: unknown): Promise<void> {
    const program = command && await this.#platform.findCommand(command, launch);
    if (!program) return;
    const child = await this.#platform.spawnChild({ ...launch, program, args: [...args, JSON.stringify(payload)] });
    const drained = [child.stdout, child.stderr].map((output) => output.pipeTo(new WritableStream()));
    await Promise.allSettled([child.stdin.close(), ...drained]);
  }

  /** Works out a launch, and writes nothing. */
  async #work(
    account: StoredAccount,
    destination: Destination,
    access: Access,
  ): Promise<Pick<Prepared, "launch" | "session" | "plan"> & { folder: string }> {
    const cwd = existingFolder(account.cwd || destination.project);
    const own = await openEnvironment(account.env, this.#platform.sealer);
    const base = this.#platform.mergeEnvironment(await this.#inherited(), own);
    const folder = launchFolder(this.#dataFolder, destination.room, account.id);
    const ids = { recorded: destination.session, fresh: crypto.randomUUID() };
    const session = sessionLine(account, readCatalogue(this.#dataFolder), ids);
    const plan = planLaunch(session, account, {
      cwd,
      env: base,
      folder,
      dataFolder: resolve(this.#dataFolder),
      hookUrl: access.hookUrl,
    });
    refuseHome(session.adapter, cwd, base);
    const env = this.#platform.mergeEnvironment(base, plan.env, { [SEAT_VARIABLE]: access.credential });
    const program = await this.#platform.findCommand(plan.command, { cwd, env });
    if (!program) throw failure("command-missing", { command: plan.command });
    return { launch: { program, args: plan.args, cwd, env }, session, plan, folder };
  }

  async #inherited(): Promise<Record<string, string>> {
    return inheritedEnvironment(await this.#platform.userEnvironment());
  }
}
