import { type Accessor, createContext, createMemo, createSignal, untrack } from "solid-js";
import type { Account } from "../../core/protocol/account.ts";
import type { Invoke } from "../../core/protocol/client.ts";
import type { Room } from "../../core/protocol/room.ts";
import type { Seat } from "../../core/protocol/seat.ts";
import { MAIN_ROOM } from "../../core/rules/names.ts";
import type { Host } from "../host/host.ts";
import { type Bench, createBench } from "./bench.ts";
import type { Link } from "./link.ts";
import { createPlace, type Place } from "./place.ts";
import { createSeating, type Seating } from "./seating.ts";
import type { Snapshot } from "./snapshot.ts";
import { createStage, type Stage } from "./stage.ts";
import { createStatus, type Status } from "./status.ts";

/** What the table dialog asks for. Null turns means the default for that many seats. */
export interface TablePlan {
  question: string;
  seats: string[];
  turns: number | null;
  room: string;
}

export type OpenDialog =
  | { kind: "account"; account: Account | null }
  | { kind: "room"; room: Room | null }
  | { kind: "table"; plan: Partial<TablePlan> }
  | { kind: "settings" }
  | { kind: "trash" };

/** All that the parts of the page share. */
export interface App {
  host: Host;
  link: Link;
  call: Invoke;
  snapshot: Accessor<Snapshot>;
  accounts: Accessor<Account[]>;
  agents: Accessor<Account[]>;
  account(id: string | null): Account | undefined;
  /** How to show whoever has that account, or goes by `name` where there is none. */
  speaker(id: string | null, name: string): Pick<Account, "name" | "hue">;
  /** `main` first, then by name. */
  rooms: Accessor<Room[]>;
  room: Accessor<Room | undefined>;
  seats: Accessor<Seat[]>;
  /** The running seats of the topic in view. */
  present: Accessor<Seat[]>;
  place: Place;
  stage: Stage;
  bench: Bench;
  seating: Seating;
  status: Status;
  dialog: Accessor<OpenDialog | undefined>;
  showDialog(dialog: OpenDialog | undefined): void;
}

export const AppContext = createContext<App>();

export function createApp(host: Host, link: Link, snapshot: Accessor<Snapshot>): App {
  const accounts = createMemo(() => snapshot().accounts);
  const seats = createMemo(() => snapshot().seats);
  const rooms = createMemo(() => snapshot().rooms);
  const status = createStatus(link);
  const place = createPlace(link, status, untrack(snapshot).launchTopic);
  const stage = createStage(seats, place);
  const room = createMemo(() => rooms().find(({ name }) => name === place.here().room));
  const account = (id: string | null): Account | undefined => accounts().find((each) => each.id === id);
  const [dialog, showDialog] = createSignal<OpenDialog>();

  return {
    host,
    link,
    call: link.call,
    snapshot,
    accounts,
    agents: createMemo(() => accounts().filter((account) => account.kind === "ai")),
    account,
    speaker: (id, name) => account(id) ?? { name, hue: null },
    rooms: createMemo(() =>
      rooms().toSorted((a, b) =>
        Number(b.name === MAIN_ROOM) - Number(a.name === MAIN_ROOM) || (a.name < b.name ? -1 : 1)
      )
    ),
    room,
    seats,
    present: createMemo(() => stage.seats().filter((seat) => seat.alive && seat.topic === place.here().topic)),
    place,
    stage,
    bench: createBench(link, status, () => stage.selected()?.cwd ?? room()?.project ?? ""),
    seating: createSeating(link, seats, stage, status),
    status,
    dialog,
    showDialog,
  };
}
