import { join } from "node:path";
import { homeFolder } from "../../backend/os/folders.ts";

/** Where the scripts in `.ci` install what the lanes need. */
export const TOOL_CACHE = join(Deno.env.get("XDG_CACHE_HOME") || join(homeFolder(), ".cache"), "pullcept-ci");
