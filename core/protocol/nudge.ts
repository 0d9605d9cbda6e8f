// Deno's client socket writes a frame of over 1,024 bytes in two pieces and cannot turn Nagle's algorithm off. So the
// second piece waits for the first to be acknowledged, which TCP puts off for 40 ms or more unless it has data to send
// back. An empty frame therefore goes ahead of a long one, and the backend answers it with empty frames.
export const NUDGE = "";

const ONE_PIECE_BYTES = 1024;
const LONGEST_WAIT_MS = 16;

export function needsNudge(frame: string): boolean {
  if (!("Deno" in globalThis)) return false;
  // A UTF-16 unit takes one to three bytes.
  if (frame.length * 3 <= ONE_PIECE_BYTES) return false;
  return frame.length > ONE_PIECE_BYTES || new TextEncoder().encode(frame).length > ONE_PIECE_BYTES;
}

/** An answer can overtake the long frame's first piece, so it is repeated until the returned function is called. */
export function answerNudge(send: (frame: string) => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const answer = (waitMs: number): void => {
    send(NUDGE);
    if (waitMs <= LONGEST_WAIT_MS) timer = setTimeout(answer, waitMs, waitMs * 2 || 1);
  };
  answer(0);
  return () => clearTimeout(timer);
}
