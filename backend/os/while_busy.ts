const TRIES = Deno.build.os === "windows" ? 40 : 1;
const PAUSE_MS = 50;

/** Windows refuses to replace a file while another program, such as a virus scanner, has it open. This tries again. */
export async function whileBusy(replace: () => void | Promise<void>): Promise<void> {
  for (let tries = 1;; tries++) {
    try {
      return await replace();
    } catch (error) {
      const busy = error instanceof Error && "code" in error && /^(EPERM|EACCES|EBUSY)$/.test(String(error.code));
      if (!busy || tries >= TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}
