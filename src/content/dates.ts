const dayFormats = new Map<string, Intl.DateTimeFormat>();

function dayFormat(timeZone: string): Intl.DateTimeFormat {
  // Swedish writes dates as ISO 8601 does.
  const format = dayFormats.get(timeZone) ?? new Intl.DateTimeFormat("sv", { timeZone });
  dayFormats.set(timeZone, format);
  return format;
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(dayFormat(name));
  } catch {
    return false;
  }
}

/** The day that readers are told. A bare day, or a time with its own offset, is taken as written. */
export const dayOf = (date: string, timeZone: string): string =>
  date.endsWith("Z") && timeZone !== "UTC" ? dayFormat(timeZone).format(new Date(date)) : date.slice(0, 10);

/** Gives a bare day a time at which it is that day both in UTC and at the site. */
export function momentOf(date: string, timeZone: string): string {
  if (date.length > 10) return date;
  const noon = `${date}T12:00:00Z`;
  return dayOf(noon, timeZone) === date ? noon : `${date}T00:00:00Z`;
}
