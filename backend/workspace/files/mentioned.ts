const CJK = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u;

/**
 * The files that a path taken from running text can mean, by how their full paths end. Such a path has lost whatever
 * stood before a space in it. Japanese and Chinese have no spaces, so there it can also begin with the words before it.
 */
export function mentionedFiles(mention: string, root: string, files: readonly string[]): string[] {
  const ending = mention.replaceAll("\\", "/").replace(/^\.\//, "");
  const above = `/${root.replaceAll("\\", "/")}/`;
  const name = ending.slice(ending.lastIndexOf("/") + 1);
  const found = files.filter((file) =>
    file.endsWith(name) && ["/", " "].some((before) => (above + file).endsWith(before + ending))
  );
  const rest = ending.replace(CJK, "");
  // Digits are more often part of the name, as in メモ2.md.
  return found.length > 0 || rest === ending || /^\d/.test(rest) ? found : mentionedFiles(rest, root, files);
}
