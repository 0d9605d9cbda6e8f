import { type Accessor, createEffect, createSignal } from "solid-js";

/** A moment of the present day. It changes at midnight, as the window stays open from one day to the next. */
export function createToday(): Accessor<Date> {
  const [today, setToday] = createSignal(new Date());
  const look = (): void => void setToday(new Date());
  createEffect(today, (now) => {
    const timer = setTimeout(look, new Date(now).setHours(24, 0, 0, 0) - now.getTime());
    // A timer stands still while the computer sleeps.
    addEventListener("focus", look);
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", look);
    };
  });
  return today;
}
