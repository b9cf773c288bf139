import { posix } from "node:path";
import { z } from "zod";
import { STATUSES } from "../../../content/article.ts";
import { dayOf } from "../../../content/dates.ts";
import { canonicalLanguage } from "../../../content/fields.ts";
import { isWebAddress, normalisePath, slugify } from "../../../content/paths.ts";
import { parseWrittenDate } from "../../../content/written-dates.ts";
import { validate } from "../../../refusal.ts";
import type { OldPost } from "../source.ts";
import type { FrontMatter } from "./front-matter.ts";

/** What Postern's own export adds under `postern`, because other generators have no name for it. */
const ownFields = z.object({
  status: z.enum(STATUSES),
  original: z.stringbool(),
  standalone: z.stringbool(),
  type: z.string().optional(),
  keyword: z.string().optional(),
  redirectTo: z.string().optional(),
  copy: z.looseObject({}),
});

/** Jekyll's named styles of address. */
const PERMALINKS: Record<string, string> = {
  date: "/:categories/:year/:month/:day/:title.html",
  pretty: "/:categories/:year/:month/:day/:title",
  none: "/:categories/:title.html",
};

export interface Conventions {
  timeZone: string;
  /** Jekyll's `permalink`, or Hugo's `permalinks` by section. */
  permalink?: string;
  permalinks: FrontMatter;
}

/** What a file's own name says: `content/posts/2026-03-01-hello.de.md`. */
function readName(name: string) {
  const [, folder = "", stem = ""] = /^(?:content\/)?(.*\/)?(.*)\.\w+$/s.exec(name) ?? [];
  const [, base = stem, lang] = /^(.*)\.([a-z]{2}(?:-[a-z]{2})?)$/i.exec(stem) ?? [];
  const [, date, slug = base] = /^(\d{4}-\d\d?-\d\d?)-(.+)$/.exec(base) ?? [];
  // A Hugo bundle is named by its folder.
  const isBundle = /^index$/i.test(slug);
  const section = (isBundle ? folder.replace(/[^/]+\/$/, "") : folder).replace(/(^|\/)_\w+\//g, "$1");
  return { section, slug: isBundle ? posix.basename(folder) : slug, date, lang, group: folder + base };
}

/** Everything about a post but its body. `name` is its file's path in the folder. */
export function describePost(
  name: string,
  matter: FrontMatter,
  conventions: Conventions,
): Omit<OldPost, "html"> {
  const file = readName(name);
  const own = matter.raw("postern") ? validate(ownFields, matter.raw("postern")) : undefined;
  const date = (written: string | undefined) => written && parseWrittenDate(written, conventions.timeZone);
  const datePublished = date(matter.text("publishDate", "date", "pubDate") ?? file.date);
  const title = matter.text("title") ?? (file.slug.replace(/[-_]/g, " ") || "Home");
  const terms = (plural: string, singular: string) => {
    const written = matter.raw(plural);
    if (typeof written !== "string") return matter.list(plural, singular);
    // Jekyll splits a plain string at its spaces.
    return written.trim().split(file.date && !written.includes(",") ? /\s+/ : /\s*,\s*/);
  };
  const categories = terms("categories", "category");
  const path = pathOf(file, matter, conventions, { title, categories, datePublished });
  const lang = canonicalLanguage(matter.text("lang", "language") ?? file.lang ?? "");
  const cover = matter.list("image", "cover", "featuredImage", "images")[0];

  const isPast = (time: string | undefined) => !time || Date.parse(time) <= Date.now();
  const expiry = date(matter.text("expiryDate"));
  const isHidden = /(^|\/)_drafts\//i.test(name) || isMarkedHidden(matter) || (expiry && isPast(expiry));
  const status = isHidden ? "draft" : own || isPast(datePublished) ? "live" : "scheduled";
  return {
    key: `markdown ${own ? matter.text("translationKey") : path} ${lang ?? ""}`,
    name,
    path,
    aliases: matter.list("aliases", "redirectFrom").map((alias) => posix.resolve(posix.dirname(path), alias)),
    lang,
    group: { key: matter.text("translationKey") ?? file.group, size: 1, original: own?.original },
    title,
    copy: { metaDescription: matter.text("description", "summary", "excerpt"), ...own?.copy },
    notes: [],
    details: {
      status: own?.status === "withdrawn" || own?.status === "scheduled" ? own.status : status,
      standalone: own?.standalone ?? matter.text("layout", "type") === "page",
      datePublished,
      dateModified: date(matter.text("lastmod", "lastModifiedAt", "updated")),
      author: matter.text("author", "authors"),
      category: categories[0],
      tags: [...categories.slice(1), ...terms("tags", "tag")],
      cover: cover ? { url: cover, alt: matter.text("imageAlt") } : null,
      type: own?.type,
      keyword: own?.keyword,
      redirectTo: own?.redirectTo,
    },
  };
}

const isMarkedHidden = (matter: FrontMatter) =>
  matter.flag("draft") ||
  matter.flag("private") ||
  matter.flag("published") === false ||
  matter.text("password") ||
  ["visibility", "status"].some(
    (name) => !/^(public|publish(ed)?|live)$/i.test(matter.text(name) ?? "public"),
  );

/** The address that Jekyll gives a file with a date in its name, or that Hugo gives any other. */
function pathOf(
  file: ReturnType<typeof readName>,
  matter: FrontMatter,
  conventions: Conventions,
  post: { title: string; categories: string[]; datePublished?: string },
): string {
  const jekylls = file.date && (conventions.permalink ?? "date");
  const pattern =
    conventions.permalinks.text(file.section.split("/")[0] ?? "") ??
    (jekylls ? (PERMALINKS[jekylls] ?? jekylls) : "/:section/:slug");
  const slug = matter.text("slug") ?? file.slug;
  const [year, month, day] = post.datePublished
    ? dayOf(post.datePublished, conventions.timeZone).split("-")
    : [];
  const places: Record<string, string | undefined> = {
    year,
    month,
    day,
    slug,
    filename: file.slug,
    title: jekylls ? slug : slugify(post.title),
    section: file.section,
    categories: post.categories.join("/").toLowerCase(),
    output_ext: ".html",
  };
  const filled = pattern
    .replace(/:([a-z_]+)/g, (_, place: string) => places[place] ?? "")
    .replace(/\s+/g, "-");
  const address = matter.text("url", "permalink") ?? (jekylls ? filled : filled.toLowerCase());
  const path = isWebAddress(address) ? new URL(address).pathname : `/${address}`;
  return normalisePath(path.replace(/\/+/g, "/").replace(/\/index\.html$/, "/"));
}
