import { inZone } from "../../../content/values/dates.ts";
import { fillPermalink, dateParts } from "../permalink.ts";
import { type Conventions, type PermalinkFields, isWithin } from "./conventions.ts";
import type { FileName } from "./files.ts";
import type { FrontMatter } from "./front-matter.ts";

const STYLES = new Map([
  ["date", "/:categories/:year/:month/:day/:title:output_ext"],
  ["pretty", "/:categories/:year/:month/:day/:title/"],
  ["ordinal", "/:categories/:year/:y_day/:title:output_ext"],
  ["weekdate", "/:categories/:year/W:week/:short_day/:title:output_ext"],
  ["none", "/:categories/:title:output_ext"],
]);

const hyphenated = (name: string, others: RegExp) => name.replace(others, "-").replace(/^-|-$/g, "");
const titleOf = (name: string) => hyphenated(name, /[^\p{L}\p{M}\p{Nd}._~!$&'()+,;=@]+/gu);
const slugOf = (name: string) => hyphenated(name, /[^\p{L}\p{M}\p{Nd}]+/gu).toLowerCase();

/** The file's type in Jekyll's `defaults`: `posts`, `pages` or the name of a collection. */
export function typeOf({ folder, isJekyllPost }: FileName, { config }: Conventions): string {
  if (isJekyllPost || /(^|\/)_drafts\//.test(folder)) return "posts";
  const name = /^_([^/]+)/.exec(folder)?.[1] ?? "";
  return config.keys("collections").includes(name.toLowerCase()) ? name : "pages";
}

/** The folders above `_posts` are categories, and those below it are not. */
export const categoriesOf = ({ folder }: FileName): string[] =>
  /^(.*)\/_posts\//.exec(folder)?.[1]?.split("/") ?? [];

/** What a file inherits from `defaults`, the strongest first. */
export function inheritedBy(file: FileName, conventions: Conventions): FrontMatter[] {
  const type = typeOf(file, conventions);
  const rules = conventions.config.tables("defaults").map((rule) => ({
    path: rule.table("scope").text("path") ?? "",
    type: rule.table("scope").text("type"),
    values: rule.table("values"),
  }));
  return rules
    .filter(
      (rule) =>
        (rule.type ?? type) === type && [file.name, file.inContent].some((name) => isWithin(name, rule.path)),
    )
    .reverse()
    .sort((a, b) => b.path.length - a.path.length || Number(!a.type) - Number(!b.type))
    .map(({ values }) => values);
}

/** Why the old site had no page for a file, whatever its front matter says. */
export function whyNotBuilt(file: FileName, conventions: Conventions): string | undefined {
  const { config } = conventions;
  const type = typeOf(file, conventions);
  const isCollection = config.keys("collections").includes(type) && file.folder.startsWith(`_${type}/`);
  const isOutput =
    type === "posts" || !isCollection || config.table("collections").table(type).flag("output");
  const isHidden = (part: string) =>
    /^[_#~]/.test(part) && !(part === `_${type}` && (isCollection || type === "posts"));
  const isExcluded = (path: string) =>
    config.list("exclude").some((scope) => isWithin(path, scope) || path.startsWith(scope));
  // Jekyll judges each folder on the way by itself, so including one does not include all that is in it.
  const isLeftOut = file.name.split("/").some((part, depth, parts) => {
    const [above, path] = [parts.slice(0, depth).join("/"), parts.slice(0, depth + 1).join("/")];
    const isIncluded = config.list("include").some((scope) => isWithin(part, scope) || scope === path);
    return !isIncluded && (isHidden(part) || (isExcluded(path) && !isExcluded(above)));
  });
  return isLeftOut || !isOutput ? "Jekyll left it out" : undefined;
}

/** The address that Jekyll gave a file, and then others that led to it. */
export function addressesOf(
  file: FileName,
  matter: FrontMatter,
  conventions: Conventions,
  post: PermalinkFields,
): string[] {
  const { config, timeZone } = conventions;
  const type = typeOf(file, conventions);
  const style = config.text("permalink") ?? "date";
  const ofPosts = STYLES.get(style) ?? style;
  const ending = ofPosts.endsWith(":output_ext") ? ".html" : "";
  const usual = { posts: ofPosts, pages: `/:path/:basename${ending}` }[type] ?? `/:collection/:path${ending}`;
  const pattern =
    matter.text("permalink") ?? config.table("collections").table(type).text("permalink") ?? usual;

  const slug = matter.text("slug") ?? file.slug;
  const categories = [...new Set(post.categories.map((name) => name.toLowerCase()))];
  const values = {
    collection: type,
    title: titleOf(slug),
    slug: slugOf(slug),
    name: slugOf(file.base),
    basename: file.base,
    path: type === "pages" ? file.folder : file.folder.replace(`_${type}/`, "") + file.base,
    categories: categories.join("/"),
    slugified_categories: categories.map(slugOf).join("/"),
    output_ext: ".html",
  };
  // With no `timezone`, the day was that of the machine that built the site: most likely the author's, or UTC.
  const dates = config.text("timezone")
    ? [post.date && inZone(post.date, timeZone)]
    : [post.date, post.date && inZone(post.date, "UTC")];
  const addresses = dates.map((date) => {
    const all: Record<string, string> = { ...dateParts(date), ...values };
    return fillPermalink(pattern, (place) => all[place], post.notes).replace(/\/index(\.html)?$/, "/");
  });
  // Most hosts serve a.html as /a too.
  const bare = addresses.map((address) => address.replace(/\.html$/, ""));
  return [...addresses, ...bare, ...matter.list("redirectFrom"), ...matter.list("aliases")];
}
