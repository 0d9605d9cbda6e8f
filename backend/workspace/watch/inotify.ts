import { join } from "node:path";
import { toCString } from "../../os/posix/libc.ts";
import type { OnChange, Watcher } from "./watcher.ts";

const SYMBOLS = {
  inotify_init1: { parameters: ["i32"], result: "i32" },
  inotify_add_watch: { parameters: ["i32", "buffer", "u32"], result: "i32" },
  inotify_rm_watch: { parameters: ["i32", "i32"], result: "i32" },
  eventfd: { parameters: ["u32", "i32"], result: "i32" },
  eventfd_write: { parameters: ["i32", "u64"], result: "i32" },
  poll: { parameters: ["buffer", "u64", "i32"], result: "i32", nonblocking: true },
  read: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  access: { parameters: ["buffer", "i32"], result: "i32" },
  close: { parameters: ["i32"], result: "i32" },
} as const;

const CLOSE_ON_EXEC = 0x80000;
const NO_BLOCKING = 0x800;
const POLL_IN = 1;
const READABLE = 4;
const IN = { modify: 0x2, attrib: 0x4, from: 0x40, to: 0x80, create: 0x100, delete: 0x200 };
const OVERFLOW = 0x4000;
const WATCH_GONE = 0x8000;
const IS_FOLDER = 0x40000000;
const ONLY_FOLDERS_NO_LINKS = 0x3000000;
const MASK = Object.values(IN).reduce((all, bit) => all | bit, ONLY_FOLDERS_NO_LINKS);
const EVENT_BYTES = 16;

/**
 * Linux needs a watch for each folder. `Deno.watchFs` either takes every folder of a tree, `node_modules` included, or
 * compares each event with every path that it was given, so this uses inotify itself.
 */
export function inotifyWatcher(onChange: OnChange): Watcher {
  const library = Deno.dlopen("libc.so.6", SYMBOLS);
  const libc = library.symbols;
  const events = libc.inotify_init1(CLOSE_ON_EXEC | NO_BLOCKING);
  const stop = libc.eventfd(0, CLOSE_ON_EXEC);
  const folders = new Map<number, string>();
  const buffer = new Uint8Array(64 * 1024);
  const view = new DataView(buffer.buffer);
  const decoder = new TextDecoder();
  // The limit is shared by all of the user's programs.
  const capacity = Number(Deno.readTextFileSync("/proc/sys/fs/inotify/max_user_watches")) / 2;
  let open = true;

  /** A watch moves with its folder, and would go on reporting it under the old name. */
  function forget(moved: string): void {
    for (const [watch, folder] of folders) {
      if (folder !== moved && !folder.startsWith(`${moved}/`)) continue;
      libc.inotify_rm_watch(events, watch);
      folders.delete(watch);
    }
  }

  function drain(): void {
    const length = Number(libc.read(events, buffer, BigInt(buffer.length)));
    for (let at = 0; at < length;) {
      const [watch, mask] = [view.getInt32(at, true), view.getUint32(at + 4, true)];
      const end = at + EVENT_BYTES + view.getUint32(at + 12, true);
      const name = decoder.decode(buffer.subarray(at + EVENT_BYTES, end)).replace(/\0+$/, "");
      const folder = folders.get(watch);
      at = end;
      if (mask & OVERFLOW) onChange(null);
      else if (mask & WATCH_GONE) folders.delete(watch);
      else if (folder !== undefined) {
        if (mask & IS_FOLDER && mask & IN.from) forget(join(folder, name));
        onChange(join(folder, name), Boolean(mask & IS_FOLDER && mask & (IN.create | IN.to)));
      }
    }
  }

  async function follow(): Promise<void> {
    const waits = new Int32Array([events, POLL_IN, stop, POLL_IN]);
    while (open) {
      await libc.poll(waits, 2n, -1);
      if (open) drain();
    }
    libc.close(events);
    libc.close(stop);
    library.close();
  }

  follow();
  return {
    recursive: false,
    add(folder): boolean {
      if (!open) return true;
      if (folders.size >= capacity) return false;
      const path = toCString(folder);
      const watch = libc.inotify_add_watch(events, path, MASK);
      if (watch >= 0) folders.set(watch, folder);
      // A folder that is gone or cannot be read has nothing to miss.
      return watch >= 0 || libc.access(path, READABLE) !== 0;
    },
    [Symbol.dispose](): void {
      open = false;
      libc.eventfd_write(stop, 1n);
    },
  };
}
