import { dirname } from "node:path";

/** A folder and each one above it, the nearest first. */
export function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}
