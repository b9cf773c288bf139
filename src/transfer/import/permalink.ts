const DAY_MS = 86_400_000;
const PLACEHOLDER = /:([a-z]+(?:_[a-z]+)*(?:\[[^\]]*\])?|\d+)/g;

const NAMES = new Intl.DateTimeFormat("en", { weekday: "long", month: "long", timeZone: "UTC" });

/** Fills a pattern such as `/:year/:slug`. What it cannot fill is left out and reported. */
export function fillPermalink(
  pattern: string,
  valueOf: (place: string) => string | undefined,
  notes: string[],
): string {
  return pattern.replace(PLACEHOLDER, (whole, place: string) => {
    const value = valueOf(place);
    if (typeof value === "string") return value;
    notes.push(`its address lacks the ${whole} of ${pattern}`);
    return "";
  });
}

/** The parts of a date as it is written, by Jekyll's and Hugo's names for them. */
export function dateParts(written: string | undefined): Record<string, string> {
  if (!written) return {};
  const [year = "", month = "", day = "", hour = "00", minute = "00", second = "00"] = written.split(/\D/);
  const date = new Date(written.slice(0, 10));
  const dayOfYear = (one: Date) => (one.getTime() - Date.UTC(one.getUTCFullYear())) / DAY_MS + 1;
  const weekday = date.getUTCDay() || 7;
  // An ISO week belongs to the year of its Thursday.
  const thursday = new Date(date.getTime() + (4 - weekday) * DAY_MS);
  const names = Object.fromEntries(NAMES.formatToParts(date).map(({ type, value }) => [type, value]));
  return {
    year,
    month,
    day,
    hour,
    minute,
    second,
    short_year: year.slice(2),
    i_month: String(Number(month)),
    short_month: names.month!.slice(0, 3),
    long_month: names.month!,
    monthname: names.month!,
    i_day: String(Number(day)),
    y_day: String(dayOfYear(date)).padStart(3, "0"),
    yearday: String(dayOfYear(date)),
    w_year: String(thursday.getUTCFullYear()),
    week: String(Math.ceil(dayOfYear(thursday) / 7)).padStart(2, "0"),
    w_day: String(weekday),
    weekday: String(weekday % 7),
    short_day: names.weekday!.slice(0, 3),
    long_day: names.weekday!,
    weekdayname: names.weekday!,
  };
}
