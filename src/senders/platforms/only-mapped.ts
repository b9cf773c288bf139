// The platforms that need no more than the mapping that an owner could have made from a sample.
import { header } from "../../hmac.ts";
import { readingBy } from "../mapped/mapping.ts";
import { defineSender } from "../posts/define-sender.ts";
import { bearer, either, secretIn, signatureIn, standardSignature } from "../posts/proofs-of-origin.ts";

export const arvow = defineSender({
  name: "arvow",
  title: "Arvow",
  evidence: "the vendor's page",
  proof: secretIn("X-SECRET"),
  ...readingBy({
    id: "id",
    title: "title",
    html: "content",
    markdown: "content_markdown",
    description: "metadescription",
    cover: "thumbnail",
    coverAlt: "thumbnail_alt_text",
    language: "language_code",
    tags: "tags",
    keyword: "keyword_seed",
  }),
  answer: ({ url }) => ({ url }),
});

export const rankPill = defineSender({
  name: "rankpill",
  title: "RankPill",
  evidence: "the vendor's page, in part",
  proof: either(signatureIn("X-RankPill-Signature"), bearer),
  ...readingBy({
    id: "slug",
    title: "title",
    html: "content_html",
    markdown: "content_markdown",
    slug: "slug",
    description: "meta_description",
    cover: "featured_image",
    // Despite its name, this is the time of sending.
    updatedAt: "published_at",
  }),
  answer: ({ url }) => ({ url }),
});

const GENERIC_FIELDS = "id title html markdown slug description cover language tags date status".split(" ");

export const generic = defineSender({
  name: "generic",
  title: "Generic",
  evidence: "Postern's own",
  proof: either(bearer, standardSignature),
  ...readingBy(Object.fromEntries(GENERIC_FIELDS.map((name) => [name, name]))),
  deliveryId: ({ headers }) => header(headers, "webhook-id"),
  answer: (stored) => stored,
});
