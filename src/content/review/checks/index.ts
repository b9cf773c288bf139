import type { Db } from "../../../db/db.ts";
import type { ArticleState } from "../../articles/article.ts";
import { readCopy } from "../../articles/plain-text.ts";
import type { Finding } from "../../articles/review.ts";
import { copiesOf, copyIn } from "../../articles/text.ts";
import { readSettings } from "../../structure/settings.ts";

/** A text that is about to reach readers. */
export interface Candidate {
  id: string;
  state: ArticleState;
  /** What readers have had of this article, if anything. Only what is new against it is a finding. */
  published: ArticleState | null;
  /** The sender's name for the article's type, which readers see too. */
  typeName?: string;
  /** The owner has just compared this text with their own, so what it drops or undoes is no news. */
  compared?: boolean;
}

export function findingsFor(db: Db, { state, published }: Candidate): Finding[] {
  return copiesOf(state).flatMap(([lang, copy]) => {
    const known = published ? [readCopy(copyIn(lang, published)).text] : [];
    return findingsForWords(db, [{ where: "Text", text: readCopy(copy).text }], known).map((finding) => ({
      ...finding,
      lang,
    }));
  });
}

/** For a hub's description and facts. */
export function findingsForWords(
  db: Db,
  texts: { where: string; text: string }[],
  published: string[],
): Finding[] {
  const { watchWords, language: lang } = readSettings(db);
  return texts.flatMap(({ where, text }) =>
    watchWords
      .filter((word) => text.includes(word) && !published.some((known) => known.includes(word)))
      .map((found) => ({
        check: "watch words",
        lang,
        where,
        found,
        message: `It has your watch word “${found}”.`,
      })),
  );
}
