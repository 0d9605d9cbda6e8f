import { type Accessor, createEffect, createSignal } from "solid-js";
import { problemOf } from "../../core/protocol/failure.ts";
import { errorText } from "../strings/problems.ts";
import type { Link } from "./link.ts";

interface StatusMessage {
  tone: "plain" | "bad";
  text: string;
  undo?: () => Promise<unknown>;
  /** Whether it holds only until the backend is back. */
  offline?: boolean;
}

/** What the status line says. */
export interface Status {
  message: Accessor<StatusMessage | undefined>;
  say(message: StatusMessage | undefined): void;
  /** Lets work run, and says why if it fails. */
  watch(work: Promise<unknown>): void;
}

export function createStatus(link: Link): Status {
  const [message, say] = createSignal<StatusMessage>();
  createEffect(link.address, (address) => void (address && say((now) => now?.offline ? undefined : now)));
  return {
    message,
    say,
    watch: (work) =>
      work.catch((error) =>
        say({ tone: "bad", text: errorText(error), offline: problemOf(error).code === "disconnected" })
      ),
  };
}
