/** A new file's name lasts only once its folder is synced. Windows needs no such step, and cannot open a folder. */
export function syncFolder(folder: string): void {
  if (Deno.build.os === "windows") return;
  using handle = Deno.openSync(folder);
  handle.syncSync();
}
