import { article, copy, envelope } from "./site.ts";

const TIME = "2026-05-01T08:00:00Z";
const IMAGE = "https://images.example/a.png";
const HTML = '<p>One.</p><h2 id="two">Two</h2><p>Three.</p>';
const NODE = { "@type": "Article", headline: "A", author: { name: "B" }, image: IMAGE, mainEntityOfPage: {} };

const fullCopy = () =>
  copy("Words.", {
    metaDescription: "About.",
    directAnswer: "Yes.",
    keyTakeaways: ["One."],
    faq: [{ q: "Why?", a: "So." }],
    sources: [{ title: "A source", url: "https://source.example/" }],
  });

const fullArticle = (id) =>
  article({
    id,
    path: `/answers/${id}`,
    type: { key: id, name: "Answers", path: `/type-${id}` },
    basedOn: "unknown",
    dateModified: "2026-10-12",
    category: "Brewing",
    copy: fullCopy(),
    translations: { de: copy() },
    cover: { url: IMAGE, sha256: "0".repeat(64) },
  });

const value = (id) => ({
  path: `/origins/${id}`,
  type: { key: "origins", name: "Origins", path: "/origins/{origin}" },
  part: "origin",
  value: {
    value: id,
    name: "Kenya",
    aliases: ["KE"],
    url: "https://kenya.example/",
    sameAs: ["https://kenya.example/about"],
    description: "A country.",
    facts: [
      { text: "High.", source: "https://kenya.example/", lastVerified: "2026-10-01", tier: "official" },
    ],
  },
  takes: { role: ["farmer"] },
});

/** The fields of each AutoPSEO command, every optional one included, about the thing named `id`. */
export const COMMANDS = {
  "article.published": (id) => ({ article: fullArticle(id) }),
  "article.updated": (id) => ({ article: { ...article({ id: "known", path: "/known" }), copy: copy(id) } }),
  "article.unpublished": () => ({ article: { id: "known", rev: 1, redirectTo: "/elsewhere" } }),
  "path.add": (id) => ({ path: value(id) }),
  "path.remove": (id) => ({ path: { path: `/origins/${id}` } }),
  "path.check": () => ({ paths: [{ path: "/a", new: { part: "a", value: "a", name: "A" } }] }),
  "site.export": () => ({
    export: { what: "articles", cursor: null, limit: 1, since: TIME, paths: ["/known"] },
  }),
  "articles.adopted": (id) => ({ articles: [{ externalId: id, articleId: id, slug: id, path: `/${id}` }] }),
  "site.handover": () => ({ handover: { types: ["answers"], writer: "autopseo" } }),
  ping: () => ({}),
  test: (id) => ({ test: { event: "article.published", article: article({ id, path: `/${id}` }) } }),
};

export const commandBody = (event, id) => envelope(event, COMMANDS[event](id));

const flat = (id) => ({ id, title: "A", slug: id, content_html: HTML, content_markdown: "**a**" });

/** The same for each platform. */
export const POSTS = {
  "aio-tracking": (slug) => ({
    event: "article.published",
    timestamp: TIME,
    data: {
      title: "A",
      htmlContent: HTML,
      excerpt: "B",
      slug,
      seoTitle: "C",
      metaDesc: "D",
      coverImageUrl: IMAGE,
      tags: ["e"],
      schemaMarkup: JSON.stringify(NODE),
    },
  }),
  outrank: (id) => ({
    event_type: "publish_articles",
    timestamp: TIME,
    data: {
      articles: [{ ...flat(id), meta_description: "B", image_url: IMAGE, tags: ["c"], created_at: TIME }],
    },
  }),
  getautoseo: (id) => ({
    ...flat(id),
    event: "article.published",
    metaDescription: "B",
    heroImageUrl: IMAGE,
    heroImageAlt: "C",
    infographicImageUrl: IMAGE,
    keywords: ["d"],
    faqSchema: [{ question: "Why?", answer: "So." }],
    languageCode: "de",
    sourceArticleId: null,
    status: "published",
    publishedAt: TIME,
    updatedAt: TIME,
  }),
  babylovegrowth: (id) => ({
    ...flat(id),
    metaDescription: "B",
    keywords: "c, d",
    jsonLd: NODE,
    faqJsonLd: { mainEntity: [{ name: "Why?", acceptedAnswer: { text: "So." } }] },
    heroImageUrl: IMAGE,
    heroImageAlt: "E",
    featureImageEnabled: true,
    languageCode: "en",
    lang: "en",
    createdAt: TIME,
  }),
  arvow: (id) => ({
    id,
    title: id,
    content: HTML,
    content_markdown: "**a**",
    tags: ["b"],
    thumbnail: IMAGE,
    thumbnail_alt_text: "C",
    metadescription: "D",
    keyword_seed: "e",
    language_code: "en",
  }),
  rankyak: (id) => ({
    event: "article.published",
    status: "published",
    article: {
      id,
      title: "A",
      slug: id,
      excerpt: "B",
      meta_title: "C",
      meta_description: "D",
      html: HTML,
      markdown: "**a**",
      header_image_url: IMAGE,
      publish_at: TIME,
      published_at: TIME,
      updated_at: TIME,
      archived_at: null,
    },
  }),
  rankpill: (id) => ({
    ...flat(id),
    meta_description: "B",
    featured_image: IMAGE,
    published_at: TIME,
    test: false,
  }),
  blogseo: (id) => ({
    article: {
      id,
      slug: id,
      title: "A",
      content: "**a**",
      format: "markdown",
      published_at: TIME,
      main_image_url: IMAGE,
      meta_description: "B",
      keyword: "c",
    },
    main_image: { url: IMAGE, alt: "D" },
  }),
  generic: (id) => ({
    id,
    title: "A",
    markdown: "**a**",
    slug: id,
    language: "en",
    description: "B",
    cover: IMAGE,
    tags: ["c"],
    date: TIME,
    status: "live",
  }),
};
