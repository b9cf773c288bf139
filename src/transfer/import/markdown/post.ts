import { posix } from "node:path";
import { z } from "zod";
import { STATUSES } from "../../../content/article.ts";
import { canonicalLanguage } from "../../../content/fields.ts";
import { parseWrittenDate } from "../../../content/written-dates.ts";
import { validate } from "../../../refusal.ts";
import type { OldPost } from "../source.ts";
import { addressOf } from "./address.ts";
import { type Conventions, whyNotBuilt } from "./conventions.ts";
import { readName } from "./files.ts";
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

/** Everything about a post but its body. `name` is its file's path in the folder. */
export function describePost(
  name: string,
  matter: FrontMatter,
  conventions: Conventions,
): Omit<OldPost, "html"> {
  const file = readName(name, conventions);
  const own = matter.raw("postern") ? validate(ownFields, matter.raw("postern")) : undefined;
  const date = (written: string | undefined) => written && parseWrittenDate(written, conventions.timeZone);
  // To Hugo `published` is a date, and to Jekyll a yes or no.
  const publishedOn = /^\d{4}-.*/.exec(matter.text("published") ?? "")?.[0];
  const datePublished = date(
    matter.text("publishDate", "pubDate") ?? publishedOn ?? matter.text("date") ?? file.date,
  );
  const title = matter.text("title") ?? (file.slug.replace(/[-_]/g, " ") || "Home");
  const terms = (plural: string, singular: string) => {
    const written = matter.raw(plural);
    if (typeof written !== "string") return matter.list(plural, singular);
    // Jekyll splits a plain string at its spaces.
    return written
      .trim()
      .split(file.isJekyllPost && !written.includes(",") ? /\s+/ : ",")
      .map((term) => term.trim());
  };
  const categories = terms("categories", "category");
  const notes: string[] = [];
  const path = addressOf(file, matter, conventions, { title, categories, datePublished, notes });
  const lang = canonicalLanguage(matter.text("lang", "language") ?? file.lang ?? "");
  const cover = matter.list("image", "cover", "featuredImage", "images")[0];

  const isPast = (time: string | undefined) => !time || Date.parse(time) <= Date.now();
  const expiry = date(matter.text("expiryDate", "unpublishDate"));
  const isDraft = /(^|\/)_drafts\//i.test(name);
  const unbuilt = !isDraft && whyNotBuilt(file, conventions);
  if (unbuilt) notes.push(`kept as a draft, because ${unbuilt}`);
  const isHidden =
    isDraft ||
    unbuilt ||
    isMarkedHidden(matter) ||
    (!publishedOn && matter.flag("published") === false) ||
    (expiry && isPast(expiry));
  const status = isHidden ? "draft" : own || isPast(datePublished) ? "live" : "scheduled";
  const aliases = [...matter.list("aliases"), ...matter.list("redirectFrom")];
  // Whether a Jekyll page ends in .html depends on the style of its posts.
  if (conventions.generator === "Jekyll" && !file.isJekyllPost && !/(\.html|\/)$/.test(path))
    aliases.push(`${path}.html`);
  const oldSite = conventions.config.text("url", "baseURL") ?? "";
  return {
    key: `markdown ${(own && matter.text("translationKey")) ?? `${oldSite}${path} ${name}`} ${lang ?? ""}`,
    name,
    path,
    aliases: aliases.map((alias) => posix.resolve(posix.dirname(path), alias)),
    lang,
    group: { key: matter.text("translationKey") ?? file.group, size: 1, original: own?.original },
    title,
    copy: { metaDescription: matter.text("description", "summary", "excerpt"), ...own?.copy },
    notes,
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
  matter.flag("headless") ||
  /^(never|link|false)$/i.test(matter.table("build").text("render") ?? "") ||
  matter.text("password") ||
  ["visibility", "status"].some(
    (name) => !/^(public|publish(ed)?|live)$/i.test(matter.text(name) ?? "public"),
  );
