import { toNamespacedPath } from "node:path";
import { toCString } from "./posix/libc.ts";
import { wide } from "./windows/kernel.ts";

type Carry = (from: string, to: string) => void;

const DACL = 4;
const COPYFILE_ACL_AND_XATTR = 5;
/** Neither an access list nor a Linux attribute can be longer. */
const MOST_BYTES = 66 * 1024;

const onWindows: Carry = (from, to) => {
  const library = Deno.dlopen("advapi32.dll", {
    GetFileSecurityW: { parameters: ["buffer", "u32", "buffer", "u32", "buffer"], result: "i32" },
    SetFileSecurityW: { parameters: ["buffer", "u32", "buffer"], result: "i32" },
  });
  const { GetFileSecurityW: get, SetFileSecurityW: set } = library.symbols;
  const list = new Uint8Array(MOST_BYTES);
  const found = get(wide(toNamespacedPath(from)), DACL, list, list.length, new Uint32Array(1));
  if (found) set(wide(toNamespacedPath(to)), DACL, list);
  library.close();
};

const onMac: Carry = (from, to) => {
  const library = Deno.dlopen("/usr/lib/libSystem.B.dylib", {
    copyfile: { parameters: ["buffer", "buffer", "pointer", "u32"], result: "i32" },
  });
  library.symbols.copyfile(toCString(from), toCString(to), null, COPYFILE_ACL_AND_XATTR);
  library.close();
};

/** The access list and the SELinux label are among the extended attributes. */
const onLinux: Carry = (from, to) => {
  const library = Deno.dlopen("libc.so.6", {
    listxattr: { parameters: ["buffer", "buffer", "usize"], result: "isize" },
    getxattr: { parameters: ["buffer", "buffer", "buffer", "usize"], result: "isize" },
    setxattr: { parameters: ["buffer", "buffer", "buffer", "usize", "i32"], result: "i32" },
    removexattr: { parameters: ["buffer", "buffer"], result: "i32" },
  });
  const { listxattr, getxattr, setxattr, removexattr } = library.symbols;
  // A new file starts with its folder's default list, which the old one may not have.
  removexattr(toCString(to), toCString("system.posix_acl_access"));
  const [names, value] = [new Uint8Array(MOST_BYTES), new Uint8Array(MOST_BYTES)];
  listxattr(toCString(from), names, BigInt(names.length));
  for (const name of new TextDecoder().decode(names).match(/[^\0]+/g) ?? []) {
    const length = getxattr(toCString(from), toCString(name), value, BigInt(value.length));
    if (length >= 0) setxattr(toCString(to), toCString(name), value, length, 0);
  }
  library.close();
};

/**
 * Gives a new file the owner, group, mode and access list of the one that it is to replace, as far as the user and the
 * disk allow: only root can give a file away, and a FAT disk has none of these.
 */
export async function carryAccess(from: string, to: string): Promise<void> {
  if (Deno.build.os === "windows") return onWindows(from, to);
  const { uid, gid, mode } = Deno.statSync(from);
  await Deno.chown(to, uid, gid).catch(() => Deno.chown(to, null, gid)).catch(() => {});
  (Deno.build.os === "darwin" ? onMac : onLinux)(from, to);
  if (mode !== null) await Deno.chmod(to, mode).catch(() => {});
}
