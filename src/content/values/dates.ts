const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(timeZone: string): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, format);
  return format;
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(formatFor(name));
  } catch {
    return false;
  }
}

/** The day that readers are told. A bare day, or a time with its own offset, is taken as written. */
export const dayOf = (date: string, timeZone: string): string => localTime(date, timeZone)[0];

/** Gives a bare day a time at which it is that day both in UTC and at the site. */
export function momentOf(date: string, timeZone: string): string {
  if (date.length > 10) return date;
  const noon = `${date}T12:00:00Z`;
  return dayOf(noon, timeZone) === date ? noon : `${date}T00:00:00Z`;
}

/** A date's day and its time of day, as `dayOf` reads it. A bare day has no time. */
export function localTime(date: string, timeZone: string): [day: string, time: string] {
  if (!date.endsWith("Z")) return [date.slice(0, 10), date.slice(11, 16)];
  const shifted = new Date(Date.parse(date) + offsetAt(Date.parse(date), timeZone).ms).toISOString();
  return [shifted.slice(0, 10), shifted.slice(11, 16)];
}

/** A day and a time on the clocks of `timeZone`, with that zone's offset. With no time it stays a day. */
export function zonedTime(day: string, time: string, timeZone: string): string {
  const clock = `${day}T${time.length === 5 ? `${time}:00` : time}`;
  const asUtc = Date.parse(`${clock}Z`);
  if (!time || Number.isNaN(asUtc)) return time ? clock : day;
  // Twice, because the offset may change between the guess and the moment itself.
  return clock + offsetAt(asUtc - offsetAt(asUtc, timeZone).ms, timeZone).text;
}

/** The same moment, written on the clocks of `timeZone`. */
export function inZone(date: string, timeZone: string): string {
  const { ms, text } = offsetAt(Date.parse(date), timeZone);
  return date.length > 10 ? new Date(Date.parse(date) + ms).toISOString().slice(0, 19) + text : date;
}

export function formatOffset(minutes: number): string {
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
}

function offsetAt(moment: number, timeZone: string): { ms: number; text: string } {
  const named = timeZone === "UTC" ? "" : formatFor(timeZone).format(moment);
  const [, sign = "+", hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(named) ?? [];
  const offset = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return { ms: offset * 60_000, text: formatOffset(offset) };
}
