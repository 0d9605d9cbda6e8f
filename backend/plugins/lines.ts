/** Room for the longest post with every character escaped. */
const MAX_LINE_LENGTH = 8 * 1024 * 1024;
export const TOO_LONG = "(A line of over 8 MiB was left out.)";

/** The lines of a program's output. One that is too long is replaced whole: a cut could leave half a secret. */
export async function* linesOf(output: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let line: string | undefined = "";
  for await (const chunk of output) {
    for (const [index, piece] of decoder.decode(chunk, { stream: true }).split("\n").entries()) {
      if (index > 0) {
        yield line ?? TOO_LONG;
        line = "";
      }
      if (line !== undefined) line = line.length + piece.length > MAX_LINE_LENGTH ? undefined : line + piece;
    }
  }
  if (line !== "") yield line ?? TOO_LONG;
}
