import { TZDate, tzOffset } from "@date-fns/tz";

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** The day that readers are told. A bare day, or a time with its own offset, is taken as written. */
export const dayOf = (date: string, timeZone: string): string => localTime(date, timeZone)[0];

/** A bare day begins at midnight on the site's clocks. */
export const momentOf = (date: string, timeZone: string): string =>
  date.length > 10 ? date : timeZone === "UTC" ? `${date}T00:00:00Z` : zonedTime(date, "00:00", timeZone);

/** A date's day and its time of day, as `dayOf` reads it. A bare day has no time. */
export function localTime(date: string, timeZone: string): [day: string, time: string] {
  const written = date.endsWith("Z") && timeZone !== "UTC" ? inZone(date, timeZone) : date;
  return [written.slice(0, 10), written.slice(11, 16)];
}

/** A date's day and time on the clocks of `timeZone`, whatever offset it was written with. */
export const clockTime = (date: string, timeZone: string) => localTime(inZone(date, timeZone), timeZone);

/** A day and a time on the clocks of `timeZone`, with that zone's offset. With no time it stays a day. */
export function zonedTime(day: string, time: string, timeZone: string): string {
  const clock = `${day}T${time.length === 5 ? `${time}:00` : time}`;
  if (!time || Number.isNaN(Date.parse(`${clock}Z`))) return time ? clock : day;
  const [year = 0, month = 0, date = 0, hour = 0, minute = 0] = clock.split(/\D/).map(Number);
  return clock + formatOffset(tzOffset(timeZone, new TZDate(year, month - 1, date, hour, minute, timeZone)));
}

/** The same moment, written on the clocks of `timeZone`. */
export const inZone = (date: string, timeZone: string): string =>
  date.length > 10 ? new TZDate(date, timeZone).toISOString().replace(/\.\d+/, "") : date;

export function formatOffset(minutes: number): string {
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
}
