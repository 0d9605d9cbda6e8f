import { Buffer } from "node:buffer";

const ESC = 0x1b;
const BEL = 0x07;
const CAN = 0x18;
const SUB = 0x1a;

/** A sequence longer than this is passed on in pieces. */
const MAX_HELD_BYTES = 1024 * 1024;

/** Where a VT parser stands. `string` is the body of a DCS, SOS, PM or APC. */
type State = "text" | "escape" | "intermediate" | "csi" | "osc" | "string";

/**
 * Cuts a program's output only between whole characters and whole escape sequences, holding back an unfinished one.
 * So a view can join after any piece, as no parser has a state that a snapshot would miss. It also spares xterm's
 * decoder, which drops a character that is cut after a 0x80 byte, such as "…".
 */
export class OutputCutter {
  #held: Uint8Array<ArrayBuffer>[] = [];
  #heldBytes = 0;
  #state: State = "text";
  #previous = 0;

  /** Returns what is whole now, which may be nothing. */
  push(chunk: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
    const unfinished = this.#scan(chunk);
    this.#held.push(chunk);
    this.#heldBytes += chunk.length;
    const overlong = this.#heldBytes > MAX_HELD_BYTES;
    if (unfinished < 0 && !overlong) return new Uint8Array();

    const bytes = this.#held.length === 1 ? chunk : new Uint8Array(Buffer.concat(this.#held));
    const cut = wholeCharacters(bytes, unfinished < 0 ? bytes.length : bytes.length - chunk.length + unfinished);
    this.#held = cut < bytes.length ? [bytes.slice(cut)] : [];
    this.#heldBytes = bytes.length - cut;
    return bytes.subarray(0, cut);
  }

  /** Where an unfinished sequence begins: the chunk's length if there is none, and -1 if in an earlier chunk. */
  #scan(chunk: Uint8Array): number {
    let state = this.#state;
    let start = -1;
    for (let at = 0; at < chunk.length; at++) {
      if (state === "text") {
        at = start = chunk.indexOf(ESC, at);
        if (at < 0) break;
      }
      const byte = chunk[at] ?? 0;
      state = advance(state, byte, this.#previous);
      this.#previous = byte;
    }
    this.#state = state;
    return state === "text" ? chunk.length : start;
  }
}

function advance(state: State, byte: number, previous: number): State {
  if (byte === ESC) return "escape";
  if (byte === CAN || byte === SUB) return "text";
  // 0xC2 and a byte below 0xA0 are a C1 control, such as the one-character terminator.
  if (state === "osc") return byte === BEL || (previous === 0xc2 && byte < 0xa0) ? "text" : state;
  if (byte >= 0x80) return "text";
  if (state === "string" || byte < 0x20 || byte === 0x7f) return state;
  if (state === "csi") return byte < 0x40 ? state : "text";
  if (byte < 0x30) return "intermediate";
  if (state === "intermediate") return "text";
  if (byte === 0x5b) return "csi";
  if (byte === 0x5d) return "osc";
  return "PX^_".includes(String.fromCharCode(byte)) ? "string" : "text";
}

/** The last position up to `end` that is not inside a UTF-8 character. */
function wholeCharacters(bytes: Uint8Array, end: number): number {
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[end - back] ?? 0;
    if (byte < 0x80) break;
    // A first byte has as many leading ones as its character has bytes.
    if (byte >= 0xc0) return Math.clz32(~byte << 24) > back ? end - back : end;
  }
  return end;
}
