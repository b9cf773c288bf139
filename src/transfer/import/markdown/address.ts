import { dayOf } from "../../../content/dates.ts";
import { isWebAddress, normalisePath, slugify } from "../../../content/paths.ts";
import type { Conventions } from "./conventions.ts";
import type { FileName } from "./files.ts";
import type { FrontMatter } from "./front-matter.ts";

const JEKYLL_STYLES = new Map([
  ["date", "/:categories/:year/:month/:day/:title.html"],
  ["pretty", "/:categories/:year/:month/:day/:title"],
  ["ordinal", "/:categories/:year/:y_day/:title.html"],
  ["weekdate", "/:categories/:year/W:week/:short_day/:title.html"],
  ["none", "/:categories/:title.html"],
]);

interface Post {
  title: string;
  categories: string[];
  datePublished?: string;
  notes: string[];
}

/** The address that Jekyll or Hugo gave a file. */
export function addressOf(file: FileName, matter: FrontMatter, conventions: Conventions, post: Post): string {
  const address = matter.text("url") ?? fromPattern(file, matter, conventions, post);
  const path = isWebAddress(address) ? new URL(address).pathname : `/${address}`;
  return normalisePath(path.replace(/\/+/g, "/").replace(/\/index\.html$/, "/"));
}

function fromPattern(
  file: FileName,
  matter: FrontMatter,
  { config, timeZone }: Conventions,
  post: Post,
): string {
  const slug = matter.text("slug") ?? file.slug;
  const folders = file.section.split("/").filter(Boolean);
  const day = post.datePublished ? dayOf(post.datePublished, timeZone) : undefined;
  const fill = (pattern: string, particular: Record<string, string>) => {
    const places = new Map(Object.entries({ ...(day && placesOfDay(day)), ...particular }));
    const filled = pattern.replace(/:([a-z]+(?:_[a-z]+)*)/g, (whole, place: string) => {
      if (!places.has(place)) post.notes.push(`its address lacks the ${whole} of ${pattern}`);
      return places.get(place) ?? "";
    });
    return filled.replace(/\s+/g, "-");
  };

  const style = matter.text("permalink") ?? (file.isJekyllPost && (config.text("permalink") ?? "date"));
  if (style) {
    // Jekyll takes the folders above `_posts` for categories.
    const above = /^(.*)\/_posts\//.exec(file.name)?.[1]?.split("/") ?? [];
    const categories = [...new Set([...above, ...post.categories].map((name) => name.toLowerCase()))];
    return fill((file.isJekyllPost && JEKYLL_STYLES.get(style)) || style, {
      title: slug,
      slug: slugify(slug),
      name: slugify(file.slug),
      basename: file.slug,
      path: file.section + file.slug,
      categories: categories.join("/"),
      slugified_categories: categories.map(slugify).join("/"),
      output_ext: ".html",
    });
  }

  const [section = ""] = folders;
  const permalinks = config.table("permalinks");
  const pattern = permalinks.table("page").text(section || "/") ?? permalinks.text(section || "/");
  const title = post.title
    .replace(/[^\p{L}\p{M}\p{N}\s._+~@-]/gu, "")
    .trim()
    .replace(/[\s-]+/g, "-");
  const isPrefixed =
    config.flag("defaultContentLanguageInSubdir") ||
    file.lang !== (config.text("defaultContentLanguage") ?? "en");
  const path = fill(pattern ?? "/:sections/:slugorfilename", {
    section,
    sections: file.section,
    title,
    slug: matter.text("slug") ?? title,
    filename: file.slug,
    contentbasename: file.slug,
    slugorfilename: slug,
    slugorcontentbasename: slug,
  });
  return (file.lang && isPrefixed ? `/${file.lang}/${path}` : path).toLowerCase();
}

function placesOfDay(date: string): Record<string, string> {
  const [year = "", month = "", day = ""] = date.split("-");
  const ordinal = String((Date.parse(date) - Date.parse(`${year}-01-01`)) / 86_400_000 + 1);
  return {
    year,
    month,
    day,
    short_year: year.slice(2),
    i_month: String(Number(month)),
    i_day: String(Number(day)),
    y_day: ordinal.padStart(3, "0"),
    yearday: ordinal,
  };
}
