import type { Article, ArticleState, Ownership, Status } from "../content/articles/article.ts";
import { localTime, zonedTime } from "../content/values/dates.ts";
import { canonicalLanguage } from "../content/values/fields.ts";
import { wasEverLive } from "../content/articles/revisions.ts";
import { inForm } from "./as-typed.ts";
import type { Fields, ScreenRequest } from "./screen.ts";

/** The form's side panels. Whatever is untouched there stays as it is stored. */
export function typedDetails({ form, site }: ScreenRequest, base: ArticleState) {
  // A one-line field drops line breaks, so a value that has some would seem to have been changed.
  const untouched = (name: string, shown: string | null | undefined) =>
    form.line(name) ===
    inForm(shown ?? "")
      .replaceAll("\n", "")
      .trim();
  const detail = (name: "type" | "category" | "author" | "keyword" | "redirectTo") =>
    untouched(name, base[name]) ? base[name] : form.line(name) || null;
  const { timeZone } = site.context.settings;
  const [day, time] = localTime(base.datePublished, timeZone);
  const sameDate = !form.line("day") || (untouched("day", day) && untouched("time", time));
  const cover = untouched("cover", base.cover?.url)
    ? base.cover
    : form.line("cover")
      ? { url: form.line("cover") }
      : null;
  return {
    path: untouched("path", base.path) ? base.path : form.path("path"),
    lang: canonicalLanguage(form.line("lang")) ?? form.line("lang"),
    status: form.line("status") as Status,
    redirectTo: detail("redirectTo"),
    type: detail("type"),
    category: detail("category"),
    author: detail("author"),
    keyword: detail("keyword"),
    tags: untouched("tags", base.tags.join(", ")) ? base.tags : splitTags(form.line("tags"), base.tags),
    cover:
      cover &&
      (untouched("coverAlt", cover.alt) ? cover : { ...cover, alt: form.line("coverAlt") || undefined }),
    standalone: form.has("standalone"),
    datePublished: sameDate ? base.datePublished : zonedTime(form.line("day"), form.line("time"), timeZone),
  };
}

/** A sender's tag may hold a comma, and stays whole when another is added. */
function splitTags(line: string, stored: string[]): string[] {
  const masked = stored.reduce((text, tag) => text.replace(tag, () => tag.replaceAll(",", "\n")), line);
  return masked.split(",").map((tag) => tag.replaceAll("\n", ","));
}

/** An article is dated when it first goes live, unless its date was chosen. Only our own stamps are in UTC. */
export function withPublicationDate(
  { db }: ScreenRequest,
  article: Article | undefined,
  base: ArticleState,
  state: ArticleState,
): ArticleState {
  if (
    !article ||
    state.status !== "live" ||
    state.datePublished !== base.datePublished ||
    wasEverLive(db, article.id)
  )
    return state;
  const now = new Date().toISOString();
  return base.datePublished.endsWith("Z") || base.datePublished > now
    ? { ...state, datePublished: now }
    : state;
}

/** A standing has no version, so the form carries the one that it showed. */
export const shownOwnership = ({ keptBack = false, maintenance = null }: Partial<Ownership> = {}): string =>
  JSON.stringify([keptBack, maintenance?.kind, maintenance?.reason]);

/** Nothing if it is untouched, so that an old tab undoes no change that was made since. */
export function typedOwnership(form: Fields): Partial<Ownership> {
  const kind = form.line("maintenance");
  const maintenance = kind ? ({ kind, reason: form.line("reason") } as Ownership["maintenance"]) : null;
  const typed = { keptBack: form.has("keptBack"), maintenance };
  return form.has("ownership") && form.text("ownership") !== shownOwnership(typed) ? typed : {};
}
