import { escapeText } from "entities";
import type { Copy } from "../articles/text.ts";
import { shorten } from "../../html/read.ts";
import { type Decide, type ListRules, mergeList, mergeText } from "./parts.ts";
import { mapSides, type Sides } from "./sides.ts";

const named = (label: string, name: string) => (name ? `${label} “${shorten(name, 60)}”` : label);

/** One language of an article. */
export function mergeCopy(decide: Decide, sides: Sides<Copy>): Copy {
  /** Merges the texts that `labels` names, in its order. */
  function fields<Item extends Record<string, unknown>>(
    items: Sides<Item>,
    labels: Record<string, string>,
  ): Item {
    const texts = Object.entries(labels).map(([name, label]) => {
      const values = mapSides(items, (item) => (item[name] ?? "") as string);
      return [name, mergeText(decide, label, values, name === "bodyHtml")];
    });
    return { ...items.theirs, ...items.mine, ...Object.fromEntries(texts) };
  }
  const list = <Item>(read: (copy: Copy) => Item[], rules: ListRules<Item>) =>
    mergeList(decide, mapSides(sides, read), rules);

  const copy = fields(sides, {
    h1: "Headline",
    title: "Title in search results",
    metaDescription: "Description",
    excerpt: "Excerpt",
    directAnswer: "Direct answer",
  });
  return {
    ...copy,
    excerpt: copy.excerpt || undefined,
    keyTakeaways: list(({ keyTakeaways }) => keyTakeaways, {
      noun: "Takeaway",
      blank: "",
      name: (text) => text,
      text: (text) => text,
      merge: (texts) => mergeText(decide, "Takeaway", texts),
    }),
    sections: list(({ sections }) => sections, {
      noun: "Section",
      blank: { heading: "", bodyHtml: "" },
      isHtml: true,
      name: ({ heading }) => heading,
      text: ({ heading, bodyHtml }) => `<p>${escapeText(heading)}</p>${bodyHtml}`,
      merge: (item) =>
        fields(item, { heading: "Section heading", bodyHtml: named("Section", item.mine.heading) }),
    }),
    faq: list(({ faq }) => faq, {
      noun: "Question",
      blank: { q: "", a: "" },
      name: ({ q }) => q,
      text: ({ q, a }) => `${q}\n${a}`,
      merge: (item) => fields(item, { q: "Question", a: named("Answer to", item.mine.q) }),
    }),
    sources: list(({ sources }) => sources, {
      noun: "Source",
      blank: { title: "", url: "" },
      name: ({ url }) => url,
      text: ({ title, url }) => `${title}\n${url}`,
      merge: (item) => fields(item, { title: "Source", url: "Source address" }),
    }),
  };
}
