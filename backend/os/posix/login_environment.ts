import { userInfo } from "node:os";
import { homeFolder } from "../folders.ts";
import { spawnGuarded } from "./child.ts";
import { TREE_VARIABLE } from "./guard.ts";

type Environment = Record<string, string>;

/** How long a start waits for the profile. A slower one still serves the starts that come after it has finished. */
const PATIENCE_MS = 3000;
const GIVE_UP_MS = 20_000;
/** More than any system lets an environment be. */
const MAX_LISTING_LENGTH = 8 * 1024 * 1024;

const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/s?bin\/?$/;

/** These describe the shell that was asked, not the user. */
const SHELLS_OWN = new Set(["_", "PWD", "OLDPWD", "SHLVL", TREE_VARIABLE]);

/** An environment, completed with what the user's login shell adds to it. A desktop icon gives an app none of that. */
export class LoginEnvironment implements AsyncDisposable {
  readonly #abort = new AbortController();
  readonly #patience = Promise.withResolvers<void>();
  readonly #reading: Promise<void>;
  #env: Environment;

  constructor(own: Environment) {
    this.#env = own;
    this.#reading = this.#read(own);
  }

  async get(): Promise<Environment> {
    await this.#patience.promise;
    return { ...this.#env };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#abort.abort();
    await this.#reading;
  }

  async #read(own: Environment): Promise<void> {
    const timers = [setTimeout(this.#patience.resolve, PATIENCE_MS), setTimeout(() => this.#abort.abort(), GIVE_UP_MS)];
    // Version managers set themselves up in interactive shells only, but there a profile may also `exec` something else.
    for (const flags of [["-i", "-l"], ["-l"]]) {
      const login = await askShell(flags, own, this.#abort.signal).catch(() => undefined);
      if (login) this.#env = complete(own, login);
      if (login || this.#abort.signal.aborted) break;
    }
    timers.forEach(clearTimeout);
    this.#patience.resolve();
  }
}

/**
 * What the app was given ahead of the system's folders, such as a terminal's virtual environment, stays first. The
 * profile's folders come next, so that its Node or Python is found before the system's older one.
 */
function complete(own: Environment, login: Environment): Environment {
  const [given = [], profile = []] = [own.PATH, login.PATH].map((path) => path?.split(":").filter(Boolean));
  const chosen = given.slice(0, [...given, "/bin"].findIndex((folder) => SYSTEM_FOLDER.test(folder)));
  return { ...login, ...own, PATH: [...new Set([...chosen, ...profile, ...given])].join(":") };
}

async function askShell(flags: string[], env: Environment, signal: AbortSignal): Promise<Environment | undefined> {
  const fence = crypto.randomUUID();
  const { process, guard } = spawnGuarded({
    program: env.SHELL || userInfo().shell || "/bin/sh",
    args: [...flags, "-c", `echo ${fence}; /usr/bin/env -0; echo ${fence}`],
    cwd: env.HOME ?? homeFolder(),
    env,
  });
  const end = (): Promise<void> => guard.end();
  signal.addEventListener("abort", end);
  const quiet = new AbortController();
  const errors = process.stderr.pipeTo(new WritableStream(), { signal: quiet.signal }).catch(() => {});
  try {
    await process.stdin.close();
    const listing = await readBetween(process.stdout, `${fence}\n`, signal);
    // What a working profile has started, such as ssh-agent, is meant to stay.
    if (listing !== undefined) await process.status.then(() => signal.aborted || guard.dismiss());
    return listing === undefined ? undefined : parseListing(listing);
  } finally {
    signal.removeEventListener("abort", end);
    quiet.abort();
    await Promise.all([end(), guard.done, errors]);
  }
}

/** Does not wait for the end of the stream, which a process that the profile started may hold open. */
async function readBetween(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  fence: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  let text = "";
  for await (const chunk of stream.pipeThrough(new TextDecoderStream(), { signal })) {
    text += chunk;
    const [, listing, rest] = text.split(fence);
    if (rest !== undefined) return listing;
    if (listing === undefined) text = text.slice(-fence.length);
    else if (listing.length > MAX_LISTING_LENGTH) return undefined;
  }
}

function parseListing(listing: string): Environment {
  const env: Environment = {};
  for (const entry of listing.split("\0")) {
    const [name, ...value] = entry.split("=");
    if (name && value.length > 0 && !SHELLS_OWN.has(name)) env[name] = value.join("=");
  }
  return env;
}
