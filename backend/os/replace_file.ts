import { fileFailure } from "./file_failure.ts";
import { whileBusy } from "./while_busy.ts";

/** Replaces a file in one step, synced to disk. An existing file keeps its mode unless one is given. */
export async function replaceFile(file: string, text: string, mode?: number): Promise<void> {
  // The library names its temporary file after this CommonJS global, which the bundler does not provide.
  globalThis.__filename ??= import.meta.url;
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await whileBusy(() => writeFileAtomic(file, text, { mode })).catch((error) => {
    throw fileFailure(file, error);
  });
}
