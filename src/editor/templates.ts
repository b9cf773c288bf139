import nunjucks from "nunjucks";
import type { Status } from "../content/articles/article-fields.ts";
import { isSender } from "../content/articles/writer.ts";
import { localTime } from "../content/values/dates.ts";
import type { Writer } from "../db/audit-log.ts";
import { packageFile } from "../package-file.ts";
import type { Services } from "./screen.ts";
import { settingsVersion } from "./settings-form.ts";
import { inFormWords, STATE_NAMES } from "./wording.ts";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export function editorTemplates({ db, siteUrl, site, connections }: Services): nunjucks.Environment {
  const loader = new nunjucks.FileSystemLoader(packageFile("views/editor"));
  const exact = (time: number) =>
    localTime(new Date(time).toISOString(), site.context.settings.timeZone).join(" ");
  const ago = (time: number) => {
    const elapsed = Date.now() - time;
    const [unit, length] = UNITS.find(([, length]) => elapsed >= length) ?? [];
    if (!unit || !length) return "just now";
    return elapsed > 7 * 86_400_000 ? exact(time) : relative.format(-Math.floor(elapsed / length), unit);
  };
  return new nunjucks.Environment(loader, { autoescape: true, trimBlocks: true, lstripBlocks: true })
    .addGlobal("admin", (path = "") => `${siteUrl.basePath}/admin${path}`)
    .addGlobal("href", (path: string) => siteUrl.href(path))
    .addGlobal("settingsVersion", () => settingsVersion(db))
    .addGlobal("states", Object.entries(STATE_NAMES))
    .addFilter("state", (status: Status) => STATE_NAMES[status])
    .addFilter("problem", inFormWords)
    .addFilter("ago", ago)
    .addFilter("exact", exact)
    .addFilter("due", (date: string) => (date.length > 10 ? exact(Date.parse(date)) : date))
    .addFilter("iso", (time: number) => new Date(time).toISOString())
    .addFilter(
      "sender",
      (name: string) => connections.find(name)?.title ?? (name === "local" ? "Your own" : name),
    )
    .addFilter(
      "writer",
      (writer: Writer) => (isSender(writer) && connections.find(writer.name)?.title) || writer.name,
    )
    .addFilter("language", (lang: string) => site.context.localeOf(lang).name);
}
