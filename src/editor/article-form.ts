import type { ArticleState } from "../content/articles/article.ts";
import { slugify } from "../content/values/paths.ts";
import { type Copy, headline } from "../content/articles/text.ts";
import { findType } from "../content/structure/content-types.ts";
import { withAnchorKept, withWholeSources } from "../content/write/as-meant.ts";
import { hasBeenLive } from "../content/write/publication.ts";
import { typedDetails } from "./article-details.ts";
import { asTyped } from "./as-typed.ts";
import { BLANK_COPY, type OpenedArticle } from "./opened-article.ts";
import type { Fields, ScreenRequest } from "./screen.ts";

const TEXT_FIELDS = ["title", "h1", "metaDescription", "directAnswer", "excerpt"] as const;

/** Whether a field of the form holds the article's text. */
export const isWords = (name: string): boolean =>
  TEXT_FIELDS.some((field) => field === name) || /\.(?!from$)/.test(name);

/** Each row of a list says which stored item it came from, so that a moved one keeps its id and its bytes. */
function rows<Item extends Record<string, unknown>>(
  form: Fields,
  list: string,
  names: (keyof Item & string)[],
  stored: Item[],
) {
  const columns = names.map((name) => form.getAll(`${list}.${name}`));
  return form.getAll(`${list}.from`).flatMap((from, row) => {
    const original = from === "" ? undefined : stored[Number(from)];
    const values = names.map(
      (name, column) =>
        [name, asTyped(columns[column]?.[row] ?? "", original?.[name] as string | undefined)] as const,
    );
    const leftBlank = !original && values.every(([, value]) => !value.trim());
    return leftBlank ? [] : [{ from, item: { ...original, ...Object.fromEntries(values) } as Item }];
  });
}

const rowsOf = (form: Fields, stored: Copy) => ({
  keyTakeaways: rows(
    form,
    "keyTakeaways",
    ["text"],
    stored.keyTakeaways.map((text) => ({ text })),
  ),
  sections: rows(form, "sections", ["heading", "bodyHtml"], stored.sections),
  faq: rows(form, "faq", ["q", "a"], stored.faq),
  sources: rows(form, "sources", ["title", "url"], stored.sources),
});

/** The rows to show: those that were posted, or else the stored ones. */
export function shownRows(form: Fields, stored: Copy) {
  if (form.size > 0) return rowsOf(form, stored);
  const numbered = <Item>(items: Item[]) => items.map((item, from) => ({ from: String(from), item }));
  const { keyTakeaways, sections, faq, sources } = stored;
  return {
    keyTakeaways: numbered(keyTakeaways.map((text) => ({ text }))),
    sections: numbered(sections),
    faq: numbered(faq),
    sources: numbered(sources),
  };
}

function typedCopy(form: Fields, stored: Copy, wasPublic: boolean): Copy {
  const field = (name: (typeof TEXT_FIELDS)[number]) => asTyped(form.text(name), stored[name]);
  const { keyTakeaways, sections, faq, sources } = rowsOf(form, stored);
  return {
    ...stored,
    title: field("title"),
    h1: field("h1"),
    metaDescription: field("metaDescription"),
    excerpt: field("excerpt") || undefined,
    directAnswer: field("directAnswer"),
    keyTakeaways: keyTakeaways.map(({ item }) => item.text),
    sections: sections.map(({ from, item }) =>
      from && wasPublic ? withAnchorKept(item, stored, Number(from)) : item,
    ),
    faq: faq.map(({ item }) => item),
    sources: sources.map(({ item }) => item),
  };
}

/** The form holds one translation, or with no `translation` the original. Nothing is validated here. */
export function typedState(
  request: ScreenRequest,
  { article, base, translation }: OpenedArticle,
): ArticleState {
  const { form } = request;
  const wasPublic = hasBeenLive(request.db, article);
  const state = { ...base, ...typedDetails(request, base) };
  if (!translation) state.copy = typedCopy(form, base.copy, wasPublic);
  else {
    const { [translation]: stored = BLANK_COPY, ...others } = base.translations;
    state.translations = form.has("removeTranslation")
      ? others
      : { ...base.translations, [translation]: typedCopy(form, stored, wasPublic) };
  }
  const listPath = (state.type && findType(request.db, state.type)?.path.replace(/\/$/, "")) || "";
  state.path ||= `${listPath}/${slugify(headline(state.copy)) || "untitled"}`;
  return { ...state, ...withWholeSources(state, base) };
}
