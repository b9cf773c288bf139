import * as z from "zod";
import { withoutUndefined } from "../../../content/articles/article.ts";
import { type ArticleFields, byField, STATUSES } from "../../../content/articles/article-fields.ts";
import { canonicalLanguage } from "../../../content/values/fields.ts";
import { parseWrittenDate } from "../../../content/values/parse-date.ts";
import { isWebAddress, normalisePath } from "../../../content/values/paths.ts";
import { validate } from "../../../refusal.ts";
import { OWN_FIELDS } from "../../own-markdown.ts";
import type { OldPost } from "../source.ts";
import type { Conventions } from "./conventions.ts";
import { LANGUAGE_FOLDER, readName } from "./files.ts";
import { FrontMatter } from "./front-matter.ts";
import { isDraft, isPast, publishedOn, whyHidden } from "./hidden.ts";
import * as hugo from "./hugo.ts";
import * as jekyll from "./jekyll.ts";

/** What Postern's own export adds under `postern`. Every value in front matter is read as text. */
const ownFields = z.object({
  ...byField(OWN_FIELDS, ({ blank }) => (blank === false ? z.stringbool() : z.string()).optional()),
  status: z.enum(STATUSES),
  redirectTo: z.string().optional(),
  original: z.stringbool(),
  copy: z.looseObject({}),
});

/** The front matter that is read. The report counts any other. */
const UNDERSTOOD = `title description summary excerpt author authors category categories tag tags taxonomies
  date publishDate pubDate lastmod modified lastModifiedAt updated updatedDate expiryDate unpublishDate
  url permalink path slug aliases redirectFrom redirectTo lang language translationKey layout type
  image images cover featuredImage heroImage imageAlt noindex robots canonical canonicalUrl
  draft published private password headless build visibility status params postern`.split(/\s+/);

/** `oldAddress` is its path with the final slash, if it had one, which decides where a relative link led. */
export type DescribedPost = Omit<OldPost, "html"> & { oldAddress: string };

/** Everything about a post but its body. `name` is its file's path in the folder. */
export function describePost(name: string, written: FrontMatter, conventions: Conventions): DescribedPost {
  const { generator, config, timeZone } = conventions;
  const file = readName(name, conventions);
  const rules = generator === "Jekyll" || (file.isJekyllPost && !written.text("url")) ? jekyll : hugo;
  const layers = [written, written.table("taxonomies"), ...rules.inheritedBy(file, conventions)];
  const matter = FrontMatter.merge(layers);
  // Hugo keeps the names that are not its own under `params`.
  const params = FrontMatter.merge(layers.flatMap((layer) => [layer, layer.table("params")]));
  const own = matter.raw("postern") ? validate(ownFields, matter.raw("postern")) : undefined;
  const date = (text: string | undefined) => text && parseWrittenDate(text, timeZone);
  const dateModified = date(matter.text("lastmod", "modified", "lastModifiedAt", "updated", "updatedDate"));
  const datePublished =
    date(matter.text("publishDate", "pubDate") ?? publishedOn(matter) ?? matter.text("date") ?? file.date) ??
    dateModified;
  const title = matter.text("title") ?? (file.slug.replace(/[-_]/g, " ") || "Home");
  const terms = (plural: string, singular: string) => {
    const text = matter.raw(plural);
    // Jekyll splits a plain string at its spaces.
    const all =
      typeof text === "string"
        ? text.trim().split(rules === jekyll && !text.includes(",") ? /\s+/ : /\s*,\s*/)
        : matter.list(plural);
    return [...new Set([...all, ...matter.list(singular)])];
  };
  const categories = [...jekyll.categoriesOf(file), ...terms("categories", "category")];
  const notes = [written, written.table("params")]
    .flatMap((layer) => layer.namesOtherThan(UNDERSTOOD))
    .map((unknown) => `the front matter “${unknown.slice(0, 60)}” was not understood`);
  const draft = isDraft(name, matter);
  const dated = date(matter.text("date")) ?? datePublished;
  const addresses = own
    ? [...matter.list("url"), ...matter.list("aliases")]
    : rules.addressesOf(file, matter, conventions, {
        title,
        categories,
        date: dated,
        notes: draft ? [] : notes,
      });
  const [path = "/", ...aliases] = new Set(addresses.map(pathOf));
  const lang = canonicalLanguage(matter.text("lang", "language") ?? file.lang ?? "");
  const cover = params.list("image", "cover", "featuredImage", "images", "heroImage")[0];
  const folder = LANGUAGE_FOLDER.exec(file.folder)?.[1] ?? "";
  const isInLanguageFolder = !own && conventions.languageFolders.has(folder);
  const isNoindex =
    /^(true|yes)$/i.test(params.text("noindex") ?? "") || /noindex/i.test(params.text("robots") ?? "");
  const canonical = params.list("canonical", "canonicalUrl").find(isWebAddress);
  const hasFinalSlash =
    rules === jekyll ? /\/(index\.html)?$/.test(addresses[0] ?? "") : !/\.html?$/.test(path);

  const expiry = date(matter.text("expiryDate", "unpublishDate"));
  const hidden =
    whyHidden(params) ??
    (generator && rules.whyNotBuilt(file, conventions)) ??
    (expiry && isPast(expiry) && "it has expired");
  if (!isPast(expiry)) notes.push("its expiry date was not kept, so it will stay public");
  const redirectTo = own ? own.redirectTo : matter.list("redirectTo")[0];
  const isDue = own || isPast(datePublished) || config.flag("future") || config.flag("buildFuture");
  const status = draft || hidden ? "draft" : redirectTo ? "withdrawn" : isDue ? "live" : "scheduled";
  const isPage =
    matter.text("layout", "type") === "page" ||
    /^(never|false)$/i.test(matter.table("build").text("list") ?? "") ||
    (generator === "Jekyll" && jekyll.typeOf(file, conventions) === "pages");
  // Without the site's address, only the post's own tells it from another site's file of the same name.
  const home = config.list("url", "baseURL").find(isWebAddress) ?? path;
  const namesItself = (url: string) => pathOf(url).endsWith(path) && (home === path || url.startsWith(home));
  return {
    key: `markdown ${(own && matter.text("translationKey")) ?? `${home} ${name}`} ${lang ?? ""}`,
    name,
    path,
    oldAddress: hasFinalSlash ? path.replace(/\/?$/, "/") : path,
    aliases,
    lang: lang ?? (isInLanguageFolder ? canonicalLanguage(folder) : undefined),
    group: {
      key:
        matter.text("translationKey") ??
        (isInLanguageFolder ? file.folder.replace(LANGUAGE_FOLDER, "") : file.folder) + file.base,
      size: 1,
      original: own?.original,
    },
    title,
    copy: { metaDescription: matter.text("description", "summary", "excerpt"), ...own?.copy },
    whyHidden: (!draft && hidden) || undefined,
    notes,
    details: {
      standalone: isPage,
      ...(isNoindex && { noindex: true }),
      // One that names the post itself would point at the old site for good.
      ...(canonical && !namesItself(canonical) && { canonical }),
      ...(own && withoutUndefined(byField(OWN_FIELDS, ({ name }) => own[name]) as Partial<ArticleFields>)),
      status: own?.status === "withdrawn" || own?.status === "scheduled" ? own.status : status,
      datePublished,
      dateModified,
      author: params.text("author", "authors"),
      category: categories[0],
      tags: [...categories.slice(1), ...terms("tags", "tag")],
      cover: cover ? { url: cover, alt: matter.text("imageAlt") } : null,
      redirectTo,
    },
  };
}

function pathOf(address: string): string {
  const path = isWebAddress(address) ? new URL(address).pathname : `/${address}`;
  return normalisePath(path.replace(/\/+/g, "/").replace(/\/index\.html$/, "/"));
}
