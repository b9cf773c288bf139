import type { ArticleState } from "../content/articles/article.ts";
import type { FieldName } from "../content/articles/article-fields.ts";
import type { Part } from "../content/merge/parts.ts";
import { mapSides, type Sides } from "../content/merge/sides.ts";
import { findType } from "../content/structure/content-types.ts";
import { localTime } from "../content/values/dates.ts";
import { picture } from "../site/picture.ts";
import type { Services } from "./screen.ts";
import { STATE_NAMES } from "./wording.ts";

/** The fields that the editor shows otherwise than they are stored. */
const SHOWN: Partial<Record<FieldName, (state: ArticleState, services: Services) => string>> = {
  status: ({ status }) => STATE_NAMES[status],
  lang: ({ lang }, { site }) => `${site.context.localeOf(lang).name} (${lang})`,
  type: ({ type }, { db }) => (type ? (findType(db, type)?.name ?? type) : ""),
  datePublished: ({ datePublished: date }, { site }) =>
    date.length > 10 ? localTime(date, site.context.settings.timeZone).join(" ") : date,
  // A cover's address is shown only while Postern has no copy of the picture.
  cover: ({ cover }, { site }) =>
    [!picture(site.context, cover) && cover?.url, cover?.alt].filter(Boolean).join(" "),
};

export const labelOfPart = ({ site }: Services, { lang, label }: Part): string =>
  lang ? `${site.context.localeOf(lang).name} · ${label}` : label;

/** A part of the comparison of `states` as the editor words it, with pictures if it is the cover. */
export function inEditorsWords(services: Services, states: Sides<ArticleState>, part: Part) {
  const show = part.field && SHOWN[part.field];
  const coverOf = ({ cover }: ArticleState) => picture(services.site.context, cover)?.src;
  return {
    ...part,
    ...(show && mapSides(states, (state) => show(state, services))),
    label: labelOfPart(services, part),
    pictures: part.field === "cover" ? mapSides(states, coverOf) : undefined,
  };
}
