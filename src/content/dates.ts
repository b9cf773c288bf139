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
