import { locale } from "./language.ts";

/** A format that follows the language. It is made once for each, as making one costs far more than using it. */
export function dateFormat(options: Intl.DateTimeFormatOptions): (date: Date) => string {
  const formats = new Map<string, Intl.DateTimeFormat>();
  return (date) => {
    const format = formats.get(locale()) ?? new Intl.DateTimeFormat(locale(), options);
    formats.set(locale(), format);
    return format.format(date);
  };
}

const clock = dateFormat({ timeStyle: "short" });
const day = dateFormat({ month: "short", day: "numeric" });
const dayAndYear = dateFormat({ dateStyle: "medium" });
const full = dateFormat({ dateStyle: "medium", timeStyle: "medium" });

function dayUnlessToday(date: Date, now: Date): string | undefined {
  if (date.toDateString() === now.toDateString()) return undefined;
  return (date.getFullYear() === now.getFullYear() ? day : dayAndYear)(date);
}

export function clockTime(at: string): string {
  return clock(new Date(at));
}

/** The time of day, with the day where it is not today. */
export function postTime(at: string): string {
  const other = dayUnlessToday(new Date(at), new Date());
  return other ? `${other} ${clockTime(at)}` : clockTime(at);
}

/** The time of day for today, else the day alone. */
export function briefTime(at: string, today = new Date()): string {
  return dayUnlessToday(new Date(at), today) ?? clockTime(at);
}

export function fullTime(at: string): string {
  return full(new Date(at));
}
