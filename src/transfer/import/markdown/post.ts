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
import { readName } from "./files.ts";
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

/** Everything about a post but its body. `name` is its file's path in the folder. */
export function describePost(
  name: string,
  written: FrontMatter,
  conventions: Conventions,
): Omit<OldPost, "html"> {
  const { generator, config, timeZone } = conventions;
  const file = readName(name, conventions);
  const rules = generator === "Jekyll" || (file.isJekyllPost && !written.text("url")) ? jekyll : hugo;
  const layers = [written, ...rules.inheritedBy(file, conventions)];
  const matter = FrontMatter.merge(layers);
  // Hugo keeps the names that are not its own under `params`.
  const params = FrontMatter.merge(layers.flatMap((layer) => [layer, layer.table("params")]));
  const own = matter.raw("postern") ? validate(ownFields, matter.raw("postern")) : undefined;
  const date = (text: string | undefined) => text && parseWrittenDate(text, timeZone);
  const dateModified = date(matter.text("lastmod", "modified", "lastModifiedAt", "updated"));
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
  const notes: string[] = [];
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
  const cover = params.list("image", "cover", "featuredImage", "images")[0];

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
  return {
    key: `markdown ${(own && matter.text("translationKey")) ?? `${home} ${name}`} ${lang ?? ""}`,
    name,
    path,
    aliases,
    lang,
    group: {
      key: matter.text("translationKey") ?? file.folder + file.base,
      size: 1,
      original: own?.original,
    },
    title,
    copy: { metaDescription: matter.text("description", "summary", "excerpt"), ...own?.copy },
    whyHidden: (!draft && hidden) || undefined,
    notes,
    details: {
      standalone: isPage,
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
