import { decodeHTML, escapeAttribute, escapeText } from "entities";
import { isWebAddress } from "../../../content/paths.ts";
import { mapAddresses } from "../../../html/addresses.ts";
import { videoFrame } from "../../../html/embeds.ts";
import { nestsTooDeep } from "../../../html/nesting.ts";
import { withParagraphs } from "../../../html/paragraphs.ts";
import { isImageAddress } from "../old-addresses.ts";
import { shortcodeArguments } from "../shortcode-arguments.ts";
import type { Attachments } from "./attachments.ts";

interface Post {
  id: string;
  attachments: Attachments;
  notes: string[];
}

/** Membership plugins hide text with a shortcode or a block, and the export has that text in the clear. */
export const isForMembers = (content: string): boolean =>
  /\[\/[\w-]{0,30}(member|restrict|private|paywall|protect|logged|mepr|s2if)[\w-]{0,30}\]|<!-- wp:(jetpack\/paywall|premium-content)/i.test(
    content,
  );

const embed = (url: string) => videoFrame(url) ?? `<a href="${escapeAttribute(url)}">${escapeText(url)}</a>`;
const figure = (image: string, caption: string) =>
  `<figure>${image}${caption.trim() && `<figcaption>${caption.trim()}</figcaption>`}</figure>`;

type Shortcode = (
  given: ReturnType<typeof shortcodeArguments>,
  inner: string,
  post: Post,
) => string | undefined;

const player =
  (element: string): Shortcode =>
  (given) => {
    const url = Object.values(given).find((value) => value && isWebAddress(value));
    return url && (videoFrame(url) ?? `<${element} src="${escapeAttribute(url)}"></${element}>`);
  };
const code: Shortcode = (_, inner) => `<pre><code>${escapeText(decodeHTML(inner).trim())}</code></pre>`;
const caption: Shortcode = (given, inner) => {
  const [, image = "", rest = inner] =
    /^\s*(<a\b[^>]*>\s*<img\b[^>]*>\s*<\/a>|<img\b[^>]*>)(.*)$/is.exec(inner) ?? [];
  return figure(image, given.caption ?? rest);
};

const SHORTCODES = new Map<string, Shortcode>(
  Object.entries({
    caption,
    wp_caption: caption,
    code,
    sourcecode: code,
    audio: player("audio"),
    video: player("video"),
    youtube: player("video"),
    vimeo: player("video"),
    embed: (_, inner) => embed(inner.trim()),
    gallery({ ids, include = ids }, _, { id, attachments }) {
      const members = include
        ? include.split(",").flatMap((one) => attachments.withId(one) ?? [])
        : attachments.ofPost(id);
      const figures = members
        .filter(({ url }) => isImageAddress(url))
        .map(({ url, alt, caption }) =>
          figure(`<img src="${escapeAttribute(url)}" alt="${escapeAttribute(alt)}">`, caption),
        );
      return figures.length > 0 ? `<div class="gallery">${figures.join("")}</div>` : undefined;
    },
  } satisfies Record<string, Shortcode>),
);

/** Code is matched only to be passed over. The bounds keep an opening with no end from costing the whole text. */
const SHORTCODE =
  /<(pre|code)\b.{0,50000}?<\/\1>|(?<!\[)\[([a-z][\w-]{0,40})((?:[ =][^\]]{0,2000})?)\](?:((?:(?!\[\2[ \]]).){0,20000}?)\[\/\2\])?/gis;

/** A post's body as WordPress would have shown it. */
export function convertContent(content: string, post: Post): string {
  if (nestsTooDeep(content)) return content;
  const isBlocks = content.includes("<!-- wp:");
  for (const [, name] of content.matchAll(/<!-- wp:([\w/-]+) (?:\{[^>]*\} )?\/-->/g))
    post.notes.push(`the block ${name} is made by WordPress itself, and was left out`);

  const html = content
    .replace(/\r\n?/g, "\n")
    .replace(/<!--( \/?wp:[^>]*|more[^>]*|nextpage|noteaser)-->\n?/g, "")
    .replace(/class="wp-block-gallery has-nested-images[^"]*"/g, 'class="gallery"')
    .replace(
      /<pre\b.{0,50000}?<\/pre>|(?<=^|<p>)[ \t]*(https?:\/\/[^\s<>"]+)[ \t]*(?=$|<\/p>)/gms,
      (whole, url?: string) => (url ? embed(decodeHTML(url)) : whole),
    )
    .replace(
      SHORTCODE,
      (whole, _code, name: string | undefined, given: string, inner: string | undefined) => {
        const converted =
          name &&
          SHORTCODES.get(name.toLowerCase())?.(
            shortcodeArguments(given.replace(/^=/, "")),
            inner ?? "",
            post,
          );
        // Brackets in prose, as in [sic], are no shortcode.
        const looksLikeOne =
          name &&
          (SHORTCODES.has(name) ||
            inner !== undefined ||
            /[=_]|\w-\w|^wp/.test(name + given.replace(/[^=]/g, "")));
        if (!converted && looksLikeOne) post.notes.push(`the shortcode [${name}] was left as text`);
        return converted || whole;
      },
    );
  const linked = html.includes("<img")
    ? mapAddresses(html, (url, kind) => (kind === "image" ? post.attachments.originalOf(url) : url))
    : html;
  return isBlocks ? linked : withParagraphs(linked);
}
