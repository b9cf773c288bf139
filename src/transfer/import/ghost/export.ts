import { escapeText } from "entities";
import { inZone, isTimeZone } from "../../../content/values/dates.ts";
import { normalisePath, slugify, termSlug } from "../../../content/values/paths.ts";
import { parseWrittenDate } from "../../../content/values/parse-date.ts";
import { withParagraphs } from "../../../html/paragraphs.ts";
import { groupBy } from "../../group-by.ts";
import { localCanonical } from "../old-addresses.ts";
import { fillPermalink, dateParts } from "../permalink.ts";
import type { Entry, OldPost, Source, ImportContext } from "../source.ts";
import { fromLexical, heldByLexical } from "./lexical.ts";
import { redirectsBeside } from "./redirects.ts";
import { type FilterFields, type Routes, routesBeside } from "./routes.ts";
import { readTables } from "./tables.ts";

/** The start of what follows the public preview, or of a card that visitors do not see. */
const MEMBERS_TEXT = /<!--members-only-->|<!--kg-gated-block:begin(?! nonMember:true)/;

const byId = <Row extends { id: string }>(rows: Row[]) => new Map(rows.map((row) => [row.id, row]));
const byPost = <Row extends { post_id: string; sort_order: number }>(rows: Row[]) =>
  groupBy(
    rows.toSorted((a, b) => a.sort_order - b.sort_order),
    (row) => row.post_id,
  );
const isPublicTag = ({ name }: { name: string }) => !name.startsWith("#");

export async function openGhost(
  file: string,
  { siteUrl, oldSite = siteUrl }: ImportContext,
): Promise<Source> {
  const tables = await readTables(file);
  const setting = (...keys: string[]) => tables.settings.find(({ key }) => keys.includes(key))?.value;
  const routes = await routesBeside(file, setting("permalinks") || undefined);
  const timeZone = [setting("timezone", "active_timezone") ?? "UTC"].find(isTimeZone) ?? "UTC";
  // Ghost stores times in UTC, and shows them on the site's clocks.
  const local = (time: string) => (time ? inZone(parseWrittenDate(time, "UTC"), timeZone) : undefined);
  const own = (html: string) => html.replaceAll("__GHOST_URL__", oldSite.url("/").replace(/\/$/, ""));

  const [allTags, users] = [byId(tables.tags), byId(tables.users)];
  const metas = new Map(tables.posts_meta.map((meta) => [meta.post_id, meta]));
  const [tagsOf, authorsOf] = [byPost(tables.posts_tags), byPost(tables.posts_authors)];
  const isPrivateSite = setting("is_private") === "true";

  const posts = tables.posts.map((post): OldPost => {
    const meta = metas.get(post.id);
    const title = post.title || "Untitled";
    const slug = post.slug || slugify(title);
    const tags = (tagsOf.get(post.id) ?? []).flatMap(({ tag_id }) => allTags.get(tag_id) ?? []);
    const authors = (authorsOf.get(post.id) ?? [post]).flatMap(
      ({ author_id }) => users.get(author_id ?? "") ?? [],
    );
    const datePublished = local(post.published_at || post.updated_at);
    const standalone = post.type === "page" || post.page;
    const notes: string[] = [];
    const facts: FilterFields = {
      slug: [slug],
      tag: tags.map((tag) => tag.slug),
      author: authors.map((author) => author.slug),
      primary_tag: tags[0] && isPublicTag(tags[0]) ? [tags[0].slug] : [],
      primary_author: authors.slice(0, 1).map((author) => author.slug),
      featured: [String(post.featured)],
    };
    const usual = standalone
      ? `/${slug}`
      : addressOf(facts, { id: post.id, ...dateParts(datePublished) }, routes, notes);
    const moved = routes.moved.get(`${standalone ? "page" : "post"}.${slug}`);

    const body = bodyOf(post, notes);
    const whyHidden = [
      isPrivateSite && "the site has a password",
      (meta?.email_only || post.status === "sent") && "it was sent only by email",
      (!["", "public"].includes(post.visibility) || MEMBERS_TEXT.test(post.html ?? "")) &&
        "it is for members",
      !usual && !moved && "no collection in routes.yaml takes it",
      !["published", "scheduled", "draft"].includes(post.status) && `it is ${post.status || "of no status"}`,
      body.isPartial && "the export has no HTML for it, and not all of its text could be read",
    ].find(Boolean);
    // The home page is Postern's own.
    const path = normalisePath((moved !== "/" && moved) || usual || `/${slug}`);
    const isDraft =
      whyHidden || post.status === "draft" || (post.status === "scheduled" && !post.published_at);
    return {
      key: `ghost ${post.uuid || `${post.id} ${post.slug}`}`,
      name: title,
      path,
      aliases: moved && usual ? [usual] : [],
      title,
      html: own(body.html).replaceAll('class="kg-gallery-row"', 'class="gallery"'),
      asExported: post.html ? undefined : own(heldByLexical(post.lexical)),
      copy: {
        title: meta?.meta_title || post.meta_title || title,
        metaDescription: meta?.meta_description || post.meta_description || post.custom_excerpt,
      },
      whyHidden: whyHidden || undefined,
      notes,
      details: {
        status: isDraft ? "draft" : post.status === "published" ? "live" : "scheduled",
        standalone,
        canonical: localCanonical(own(post.canonical_url), { path, notes }, oldSite, siteUrl),
        datePublished,
        dateModified: local(post.updated_at),
        author: authors.map(({ name }) => name).join(", ") || null,
        tags: tags.filter(isPublicTag).map(({ name }) => name),
        cover: post.feature_image
          ? { url: own(post.feature_image), alt: meta?.feature_image_alt || undefined }
          : null,
      },
    };
  });

  const entries: Entry[] = [
    ...posts.map((post) => ({ post })),
    ...(await redirectsBeside(file, oldSite, siteUrl)),
    ...tables.tags.filter(isPublicTag).map(({ slug, name }) => ({
      redirect: routes.tag.replace("{slug}", slug),
      to: `/tag/${termSlug(name)}`,
    })),
    ...routes.collections.map(({ path }) => ({ redirect: `${path}rss`, to: "/feed.xml" })),
  ];
  const settings = {
    name: setting("title"),
    description: setting("description"),
    language: setting("locale", "lang", "default_locale"),
    timeZone,
  };
  const total = entries.filter((entry) => !("redirect" in entry)).length;
  return { format: "Ghost", total, oldSite, settings, entries: () => entries };
}

/** Some exports have a post only in the format of Ghost's editor, and perhaps as plain text. */
function bodyOf(
  post: { html?: string | null; plaintext: string; lexical?: unknown; mobiledoc?: unknown },
  notes: string[],
): { html: string; isPartial?: boolean } {
  if (post.html || !(post.plaintext || post.lexical || post.mobiledoc)) return { html: post.html ?? "" };
  const { html, leftOut } = fromLexical(post.lexical);
  if (html && leftOut.length === 0) return { html };
  if (post.plaintext) {
    notes.push("the export has no HTML for it, so only its plain text was taken");
    return { html: withParagraphs(escapeText(post.plaintext)), isPartial: leftOut.includes("paywall") };
  }
  notes.push(...leftOut.map((card) => `its ${card} card was left out`));
  return { html, isPartial: true };
}

function addressOf(
  post: FilterFields,
  given: Record<string, string>,
  { collections, caveat }: Routes,
  notes: string[],
) {
  const permalink = collections.find(({ takes }) => takes(post))?.permalink;
  if (!permalink) return undefined;
  notes.push(caveat ?? `its address follows ${permalink}, from routes.yaml`);
  // Ghost writes "all" for a missing tag or author.
  const [[tag = "all"], [author = "all"]] = [post.primary_tag, post.primary_author];
  const primary = { primary_tag: tag, primary_author: author, author };
  const values: Record<string, string | undefined> = { ...given, ...primary, slug: post.slug[0] };
  return fillPermalink(permalink.replace(/\{(\w+)\}/g, ":$1"), (place) => values[place], notes);
}
