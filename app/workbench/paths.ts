/** The last name of a path, in the project or on the disk. */
export function nameOf(path: string): string {
  return path.split(/[\\/]/).findLast((name) => name !== "") ?? path;
}

/** The folder of a path in the project; empty for the project's own. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

const LONGEST_FOLDER = 32;

/** A folder on the disk, with `~` for the home folder. A long one loses its start, as its end says which it is. */
export function shortFolder(folder: string, home: string): string {
  const inHome = folder.startsWith(home) && /^([\\/]|$)/.test(folder.slice(home.length));
  const whole = inHome ? `~${folder.slice(home.length)}` : folder;
  if (whole.length <= LONGEST_FOLDER) return whole;
  const end = /[\\/].*/s.exec(whole.slice(1 - LONGEST_FOLDER))?.[0];
  return end ? `…${end}` : nameOf(whole);
}
