import { shorten } from "../../../html/read.ts";
import { findArticle, pathIn } from "../../articles/article.ts";
import { areDuplicates } from "../../articles/likeness.ts";
import { copiesOf, type Copy, headline } from "../../articles/text.ts";
import { likelyDuplicates, textsNotToRepeat } from "../../derived/fingerprints.ts";
import type { Check } from "./check.ts";

export const duplicate: Check = ({ db, lang, article }) => {
  if (!article) return [];
  const { id, copy, publishedCopy } = article;
  const isNewlyRepeated = (theirs: Copy) =>
    areDuplicates(copy, theirs) && !(publishedCopy && areDuplicates(publishedCopy, theirs));
  for (const articleId of likelyDuplicates(db, lang, copy, id)) {
    const other = findArticle(db, articleId);
    for (const { state, is } of other ? textsNotToRepeat(db, other) : []) {
      const theirs = new Map(copiesOf(state)).get(lang);
      if (!theirs || !isNewlyRepeated(theirs)) continue;
      const name = `“${shorten(headline(theirs), 120)}” (${pathIn(lang, state)})`;
      return [
        { where: "Text", found: "", message: `It is nearly the same as ${name}, which ${is}.`, articleId },
      ];
    }
  }
  return [];
};
