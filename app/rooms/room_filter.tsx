import type { JSX } from "@solidjs/web";
import { useContext } from "solid-js";
import { SelectField } from "../controls/field.tsx";
import { AppContext } from "../state/app.ts";
import { t } from "../strings/wording.ts";

/** Chooses one room, or with an empty value all of them. */
export function RoomFilter(props: { value: string; onInput: (room: string) => void }): JSX.Element {
  const { rooms } = useContext(AppContext);
  return (
    <SelectField
      {...props}
      label={t("search.room")}
      options={["", ...rooms().map(({ name }) => name)]}
      wording={(room) => room ? `#${room}` : t("search.room.all")}
    />
  );
}
