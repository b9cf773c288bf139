import { stat } from "node:fs/promises";
import { escapeText } from "entities";
import { z } from "zod";
import { inZone, isTimeZone } from "../../content/dates.ts";
import { identifier, listOf, text } from "../../content/fields.ts";
import { normalisePath, slugify } from "../../content/paths.ts";
import { parseWrittenDate } from "../../content/written-dates.ts";
import { withParagraphs } from "../../html/paragraphs.ts";
import { messageOf, Refusal, validate } from "../../refusal.ts";
import type { Entry, OldPost, Source, Surroundings } from "./source.ts";
import { wholeTextOf } from "./text-file.ts";

const LARGEST_FILE = 500_000_000;

/** The start of what follows the public preview, or of a card that visitors do not see. */
const MEMBERS_TEXT = /<!--members-only-->|<!--kg-gated-block:begin(?! nonMember:true)/;

const lower = text.transform((word) => word.trim().toLowerCase());
const time = z.union([z.number().transform((ms) => new Date(ms).toJSON() ?? ""), text]);
const rows = <Shape extends z.ZodRawShape>(shape: Shape) => listOf(z.object(shape), 2_000_000);
const search = { meta_title: text, meta_description: text, feature_image_alt: text };

/** Only these fields are taken. The file also holds password hashes and keys. */
const tablesSchema = z.object({
  posts: z.array(
    z.object({
      ...search,
      id: identifier,
      uuid: text,
      title: text,
      slug: text.transform((slug) => slug.trim()),
      html: z.string().nullish(),
      plaintext: text,
      mobiledoc: z.unknown().optional(),
      lexical: z.unknown().optional(),
      custom_excerpt: text,
      feature_image: text,
      status: lower,
      visibility: lower,
      type: lower,
      page: z.unknown().optional(),
      author_id: identifier.nullish(),
      published_at: time,
      updated_at: time,
    }),
  ),
  posts_meta: rows({ ...search, post_id: identifier, email_only: z.unknown().optional() }),
  tags: rows({ id: identifier, name: text, slug: text }),
  users: rows({ id: identifier, name: text }),
  posts_tags: rows({ post_id: identifier, tag_id: identifier, sort_order: z.number().catch(0) }),
  posts_authors: rows({ post_id: identifier, author_id: identifier, sort_order: z.number().catch(0) }),
  settings: rows({ key: text, value: z.union([z.string(), z.boolean().transform(String)]).catch("") }),
});

export async function openGhost(file: string, { site, oldSite = site }: Surroundings): Promise<Source> {
  const tables = validate(tablesSchema, await tablesIn(file));
  const setting = (...keys: string[]) => tables.settings.find(({ key }) => keys.includes(key))?.value;
  const timeZone = [setting("timezone", "active_timezone") ?? "UTC"].find(isTimeZone) ?? "UTC";
  // Ghost stores times in UTC, and shows them on the site's clocks.
  const local = (time: string) => (time ? inZone(parseWrittenDate(time, "UTC"), timeZone) : undefined);

  const tags = new Map(tables.tags.filter(({ name }) => !name.startsWith("#")).map((tag) => [tag.id, tag]));
  const users = new Map(tables.users.map(({ id, name }) => [id, name]));
  const metas = new Map(tables.posts_meta.map((meta) => [meta.post_id, meta]));
  const [tagsOf, authorsOf] = [byPost(tables.posts_tags), byPost(tables.posts_authors)];
  const own = (html: string) => html.replaceAll("__GHOST_URL__", oldSite.url("/").replace(/\/$/, ""));

  const isPrivateSite = setting("is_private") === "true";

  const posts = tables.posts.map((post): OldPost => {
    const meta = metas.get(post.id);
    const title = post.title || "Untitled";
    const isPublic =
      !isPrivateSite &&
      ["", "public"].includes(post.visibility) &&
      !meta?.email_only &&
      !MEMBERS_TEXT.test(post.html ?? "");
    const notes: string[] = [];
    if (!isPublic)
      notes.push(
        `kept as a draft, because ${isPrivateSite ? "the site has a password" : "it is for members"}`,
      );
    if (post.html == null && (post.plaintext || post.mobiledoc || post.lexical))
      notes.push(
        `the export has no HTML for it, so ${post.plaintext ? "only its plain" : "no"} text was taken`,
      );
    const authors = (authorsOf.get(post.id) ?? [post]).flatMap(
      ({ author_id }) => users.get(author_id ?? "") ?? [],
    );
    return {
      key: `ghost ${post.uuid || `${post.id} ${post.slug}`}`,
      name: title,
      path: normalisePath(`/${post.slug || slugify(title)}`),
      aliases: [],
      title,
      html: own(post.html ?? withParagraphs(escapeText(post.plaintext))).replaceAll(
        'class="kg-gallery-row"',
        'class="gallery"',
      ),
      copy: {
        title: meta?.meta_title || post.meta_title || title,
        metaDescription: meta?.meta_description || post.meta_description || post.custom_excerpt,
      },
      notes,
      details: {
        status: !isPublic
          ? "draft"
          : post.status === "published"
            ? "live"
            : post.status === "scheduled" && post.published_at
              ? "scheduled"
              : "draft",
        standalone: post.type === "page" || Boolean(post.page),
        datePublished: local(post.published_at || post.updated_at),
        dateModified: local(post.updated_at),
        author: authors.join(", ") || null,
        tags: (tagsOf.get(post.id) ?? []).flatMap(({ tag_id }) => tags.get(tag_id)?.name ?? []),
        cover: post.feature_image
          ? { url: own(post.feature_image), alt: meta?.feature_image_alt || undefined }
          : null,
      },
    };
  });

  const redirects = Array.from(tags.values(), ({ slug, name }) => ({
    redirect: `/tag/${slug}`,
    to: `/tag/${slugify(name)}`,
  }));
  const entries: Entry[] = [
    ...posts.map((post) => ({ post })),
    ...redirects,
    { redirect: "/rss", to: "/feed.xml" },
  ];
  const settings = {
    name: setting("title"),
    description: setting("description"),
    language: setting("locale", "lang", "default_locale"),
    timeZone,
  };
  return { format: "Ghost", total: posts.length, oldSite, settings, entries: () => entries };
}

async function tablesIn(file: string): Promise<unknown> {
  if ((await stat(file)).size > LARGEST_FILE) throw new Refusal("invalid", `${file} is over 500 MB.`);
  const json = await wholeTextOf(file);
  try {
    const parsed = JSON.parse(json);
    return (parsed.db?.[0] ?? parsed).data ?? {};
  } catch (error) {
    // The parser's own message may quote the file, and with it a key.
    const position =
      /position (\d+)/.exec(messageOf(error))?.[1] ??
      (/end of JSON/.test(messageOf(error)) ? json.length : undefined);
    const place = position
      ? ` at line ${json.slice(0, Number(position)).split("\n").length}, character ${position}`
      : "";
    throw new Refusal("invalid", `The JSON in ${file} is malformed or cut off${place}.`);
  }
}

function byPost<Row extends { post_id: string; sort_order: number }>(rows: Row[]): Map<string, Row[]> {
  const grouped = new Map<string, Row[]>();
  for (const row of rows.toSorted((a, b) => a.sort_order - b.sort_order))
    grouped.set(row.post_id, [...(grouped.get(row.post_id) ?? []), row]);
  return grouped;
}
