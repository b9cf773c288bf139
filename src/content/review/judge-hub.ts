import { hash } from "node:crypto";
import type { Db } from "../../db/db.ts";
import type { Finding } from "../articles/review.ts";
import { isSame } from "../articles/text.ts";
import { readSettings, reviewModeOf } from "../structure/settings.ts";
import { findingsForWords } from "./checks/index.ts";

/** The part of a hub that is reviewed. */
interface Words {
  description: string;
  facts: { text: string; source?: string; lastVerified?: string }[];
}

export interface HubReview extends Words {
  sender: string;
  version: string;
  since: number;
  findings: Finding[];
  isRejected?: boolean;
}

const textsOf = ({ description, facts }: Words) =>
  [
    { where: "Description", text: description },
    ...facts.map(({ text }, index) => ({ where: `Fact ${index + 1}`, text })),
  ].filter(({ text }) => text.trim());

const linksOf = ({ facts }: Words) =>
  facts.flatMap(({ source }, index) => (source ? { where: `Fact ${index + 1}`, url: source } : []));

/** As `reviewAfter`, for a hub's description and facts. There is no review if readers get them. */
export function reviewOfHub(
  db: Db,
  sender: string,
  { description, facts }: Words,
  published: Words | null,
  earlier: HubReview | null,
): HubReview | null {
  const words = { description, facts };
  const texts = textsOf(words);
  if (
    texts.length === 0 ||
    (published && isSame([published.description, published.facts], [description, facts]))
  )
    return null;
  const version = hash("sha256", JSON.stringify(words)).slice(0, 32);
  if (earlier?.version === version) return earlier;

  const mode = reviewModeOf(readSettings(db), sender);
  if (mode === "off") return null;
  const findings = findingsForWords(db, texts, published ? textsOf(published).map(({ text }) => text) : [], {
    links: linksOf(words),
    publishedLinks: () => (published ? linksOf(published) : []),
  });
  const waits = mode === "all" || findings.length > 0 || earlier?.isRejected;
  return waits ? { ...words, sender, version, since: Date.now(), findings } : null;
}
