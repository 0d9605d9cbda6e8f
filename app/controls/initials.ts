/** What stands for a name in its avatar. One letter would not tell Claude from Codex; one wide character is enough. */
export function initials(name: string): string {
  const [, first, second = ""] = /^(\p{LC})(?:\S*\s+(?=\p{LC}|\d))?(\p{LC}|\d)?/u.exec(name.normalize()) ?? [];
  return first ? (first + second).toUpperCase() : new Intl.Segmenter().segment(name).containing(0)?.segment ?? "";
}
