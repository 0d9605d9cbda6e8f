import * as z from "zod/mini";
import type { Problem } from "../../core/protocol/failure.ts";
import type { StoredPost } from "../../core/protocol/log_record.ts";

/** Adds to the report what was left out or changed. */
export type Note = (about: { problem: Problem }) => void;

/** `Date.parse` would take a time without a zone as local, and guess at much else. */
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i;

export const IsoTime = z.string().check(
  z.refine((time) => ISO_TIME.test(time) && Date.parse(time) >= 0, "write the time as in 2026-09-14T01:02:03Z"),
);

/** The topic that some of a file's posts become. */
export interface SourceTopic {
  /** As the source names it. */
  room: string;
  /** The same at every run. */
  id: string;
  title?: string;
  /** Session ids, by the source's account ids. */
  sessions?: Record<string, string>;
}

/** What an export says of a post, and no other program does. */
interface Exported extends Pick<StoredPost, "id" | "role" | "done" | "conclusion" | "attachments"> {
  /** The account id behind each name in `to`. */
  addressees: (string | null)[];
  pinned: boolean;
}

/** A post as its source has it. Its accounts are the source's. */
export interface SourcePost {
  topic: SourceTopic;
  /** Its id in another program, if it has one. */
  id?: string;
  /** In epoch milliseconds. */
  time: number;
  from: string;
  account?: string;
  to: string[];
  text: string;
  exported?: Exported;
}

export interface SourceFile {
  file: string;
  /** The schema of one line. */
  format: z.ZodMiniType<SourcePost>;
}
