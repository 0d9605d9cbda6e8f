/** Where the letters of `query` end if they follow `from` in order, or -1. */
function endOfLetters(text: string, query: string, from: number): number {
  let at = from;
  for (let index = 0; index < query.length; index++) {
    at = text.indexOf(query.charAt(index), at) + 1;
    if (at === 0) return -1;
  }
  return at;
}

/** Lower is better: the name's start, a run in the name, a run in the path, letters in the name, letters anywhere. */
function cost(path: string, name: number, query: string): number {
  const run = path.indexOf(query, name);
  const rank = run === name ? 0 : run > 0 ? 1 : path.includes(query) ? 2 : endOfLetters(path, query, name) > 0 ? 3 : 4;
  return rank * 1e6 + (path.length - name) * 1e3 + path.length;
}

/** The best matches, the best first. */
export type Find = (query: string, most: number) => string[];

/** Finds paths by a few of their letters. `exists` is asked only of a path that would be shown. */
export function finder(paths: readonly string[], exists: (path: string) => boolean): Find {
  const prepared = paths.map((path) => {
    const folded = path.normalize("NFKC").toLowerCase();
    return { path, folded, name: folded.lastIndexOf("/") + 1 };
  });
  const known = new Map<string, boolean>();
  // One more letter can only narrow what matched.
  let last = { query: "", matches: prepared };
  return (typed, most) => {
    const query = typed.normalize("NFKC").toLowerCase().replaceAll("\\", "/").replace(/^\.\/|\s/g, "");
    const best: { path: string; cost: number }[] = [];
    let worst = Infinity;
    const candidates = query.startsWith(last.query) ? last.matches : prepared;
    last = { query, matches: candidates.filter(({ folded }) => endOfLetters(folded, query, 0) >= 0) };
    for (const { path, folded, name } of last.matches) {
      const own = cost(folded, name, query);
      if (own >= worst || !known.getOrInsertComputed(path, exists)) continue;
      best.splice(best.findLastIndex((other) => other.cost <= own) + 1, 0, { path, cost: own });
      if (best.length > most) best.pop();
      worst = best[most - 1]?.cost ?? Infinity;
    }
    return best.map(({ path }) => path);
  };
}
