import { resolveInLanguage } from "../../content/addresses/in-language.ts";
import type { Structure } from "../../content/derived/list-addresses.ts";
import type { SiteUrl } from "../../content/values/site-url.ts";

interface Rule {
  from: string;
  /** A web address. */
  to: string;
  status: 301 | 410;
}

/** A rule for every former address. */
export function redirectRules(
  site: Structure & { siteUrl: SiteUrl },
  isList: (path: string) => boolean,
): Rule[] {
  const { db, siteUrl } = site;
  const livePaths = db.selectFrom("pages").select("path").where("live", "=", 1);
  const former = db.selectFrom("addresses").select("path").where("path", "not in", livePaths);
  return db.all(former).flatMap(({ path: from }): Rule | [] => {
    const found = isList(from) ? undefined : resolveInLanguage(site, from, isList);
    if (found?.kind === "moved")
      return { from, to: siteUrl.url(found.path) + (found.suffix ?? ""), status: 301 };
    if (found?.kind === "elsewhere") return { from, to: found.url, status: 301 };
    return found?.kind === "gone" ? { from, to: siteUrl.url("/404.html"), status: 410 } : [];
  });
}

/** A host reads `*` and `:name` as patterns, so a rule from such an address would redirect other pages too. */
const PATTERN = /\*|:(?=\w)/g;

/** The `_redirects` file that Netlify reads, and the rules that it cannot hold. */
export function redirectsFile(siteUrl: SiteUrl, rules: Rule[]): { text: string; warnings: string[] } {
  const isPattern = ({ from }: Rule) => from.search(PATTERN) !== -1;
  return {
    text: rules
      .filter((rule) => !isPattern(rule))
      // The first rule that matches wins, so those with the most parameters come first.
      .sort((a, b) => b.from.split(/[?&]/).length - a.from.split(/[?&]/).length)
      .map((rule) => lineOf(siteUrl, rule))
      .join(""),
    warnings: rules
      .filter(isPattern)
      .map(({ from }) => `${from} is left out of _redirects, where * and : would match other addresses.`),
  };
}

function lineOf(siteUrl: SiteUrl, { from, to, status }: Rule): string {
  // Parsing the address encodes its spaces, which would otherwise start the next field.
  const { href, origin } = new URL(to);
  const pathStart = href.indexOf("/", "https://".length);
  const host = origin === siteUrl.origin ? "" : href.slice(0, pathStart);
  const target = host + href.slice(pathStart).replace(PATTERN, (mark) => (mark === "*" ? "%2A" : "%3A"));
  const [path = "", query] = from.split("?");
  // Netlify prefers an existing file to a rule with no "!". For `/?p=1`, that file is the home page.
  return query
    ? `${siteUrl.href(path)} ${query.replaceAll("&", " ")} ${target} ${status}!\n`
    : `${siteUrl.href(from)} ${target} ${status}\n`;
}
