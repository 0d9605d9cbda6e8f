import { failure } from "../../../core/protocol/failure.ts";

/** What comes along when a value is copied from a page, a shell line or a settings file. */
function unwrapped(typed: string): string {
  return typed.replace(/\p{Default_Ignorable_Code_Point}/gu, "").trim().replace(/^(["'])(.*)\1$/, "$2");
}

/** The base address of an API, from one that may end in a slash or name one of its endpoints. */
export function typedAddress(typed: string): string {
  const url = URL.parse(unwrapped(typed));
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw failure("provider-address", {});
  }
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|responses|messages|models)$/, "");
  return url.origin + path;
}

export function typedKey(typed: string): string {
  const value = unwrapped(typed).replace(/^(export\s+|\$env:)?[A-Z_]+_(KEY|TOKEN)\s*=(?=[^=])/, "");
  const key = unwrapped(value).replace(/^Bearer\s+/i, "");
  if (/[^!-~]/.test(key)) throw failure("provider-key-characters", {});
  return key;
}
