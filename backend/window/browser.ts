import { dataFolder } from "../os/folders.ts";

/** Long enough for a browser to start and read the page that leads to the link. */
const FORWARD_SECONDS = 60;

/** Hands a web address or a file to the program that the user has chosen for it. A machine may have none. */
async function openWithSystem(target: string): Promise<void> {
  const { default: open } = await import("open");
  await open(target).catch(() => {});
}

/** Opens a web or mail address, and nothing else: other schemes, and files, can start programs. */
export async function openAddress(address: string): Promise<void> {
  const url = URL.parse(address);
  if (url && ["http:", "https:", "mailto:"].includes(url.protocol)) await openWithSystem(url.href);
}

/**
 * Opens a one-time link in the browser, if there is one. On Linux and macOS every user can read a program's arguments,
 * so there the browser is given a page that only this user can read, which leads on to the link.
 */
export async function openBrowser(link: string): Promise<void> {
  if (Deno.build.os === "windows") return await openWithSystem(link);
  const page = `${dataFolder()}/open.html`;
  await Deno.writeTextFile(page, `<meta http-equiv="refresh" content="0;url=${link}">`, { mode: 0o600 });
  Deno.unrefTimer(setTimeout(() => Deno.remove(page).catch(() => {}), FORWARD_SECONDS * 1000));
  await openWithSystem(page);
}
