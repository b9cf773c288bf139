import { decodeHTML } from "entities";

/** What Yoast or Rank Math told search engines of a post. `values` fills their templates, as in `%%title%%`. */
export function seoOf(meta: (key: string) => string | undefined, values: Record<string, string>) {
  const filled = (template = "") =>
    decodeHTML(template)
      .replace(/%%(\w+)%%/g, (_, name: string) => (Object.hasOwn(values, name) ? values[name]! : ""))
      .replace(/\s+/g, " ")
      .replace(/^[ -]+|(?<![ -])[ -]+$/g, "");
  const text = (yoast: string, rankMath: string) =>
    filled(meta(`_yoast_wpseo_${yoast}`)) ||
    filled(meta(`rank_math_${rankMath}`)?.replace(/%([a-z_]+)(?:\([^()]*\))?%/g, "%%$1%%"));
  return {
    title: text("title", "title"),
    description: text("metadesc", "description"),
    keyword: filled(meta("_yoast_wpseo_focuskw")) || filled(meta("rank_math_focus_keyword")?.split(",")[0]),
    noindex:
      meta("_yoast_wpseo_meta-robots-noindex") === "1" || meta("rank_math_robots")?.includes("noindex"),
    canonical: meta("_yoast_wpseo_canonical") || meta("rank_math_canonical_url"),
  };
}
