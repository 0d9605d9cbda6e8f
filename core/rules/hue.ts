/** Twelve hues that are easy to tell apart, on the OKLCH wheel. */
const HUES = [20, 50, 80, 125, 150, 180, 205, 235, 265, 295, 325, 350];

/** The hue of an account that has not picked one. The constants keep the three CLIs' usual names apart. */
export function hueOf(name: string): number {
  let hash = 583;
  for (const character of name.toLowerCase()) hash = (hash * 37 + (character.codePointAt(0) ?? 0)) % 65_521;
  return HUES[hash % HUES.length] ?? 0;
}
