import { posix } from "node:path";
import { plainFileIn } from "../../../content/addresses/public-files.ts";
import { encodePath, isImageAddress, normalisePath } from "../../../content/values/paths.ts";
import { mapAddresses } from "../../../html/addresses.ts";
import { exceedsLimits } from "../../../html/limits.ts";
import type { PathOf } from "./body.ts";
import { isMarkdownFile } from "./files.ts";
import type { DescribedPost } from "./post.ts";

const isRelative = (href: string) => /^(?![a-z][\w+.-]*:)[^/\\#?\s]/i.test(href);

/** Makes `../peas/` a whole path, since it would lead elsewhere from the post's new address, which has no final slash. */
export function resolveLinks(html: string, { name, oldAddress }: DescribedPost, pathOf: PathOf): string {
  if (exceedsLimits(html)) return html;
  return mapAddresses(html, (href, kind) => {
    // Pictures are found by their place beside the post's file.
    if (kind === "image" || !isRelative(href) || isImageAddress(href)) return href;
    const url = URL.parse(href, `https://old.invalid${encodePath(oldAddress)}`);
    if (!url) return href;
    const post = isMarkdownFile(url.pathname) && pathOf(posix.join(posix.dirname(name), normalisePath(href)));
    return post || url.pathname.replace(/(?<=.)\/$/, "") + url.search + url.hash;
  });
}

/** The file that the old site had at `path`: one of the post's bundle, or one that is published as it is. */
export function linkedFileOf(
  root: string,
  { name, oldAddress }: DescribedPost,
  path: string,
): string | undefined {
  const inBundle = posix.join("/", posix.dirname(name), posix.relative(oldAddress, path));
  const places = [`/static${path}`, `/public${path}`, path];
  return [...(path.startsWith(oldAddress) ? [inBundle] : []), ...places]
    .map((place) => plainFileIn(root, place))
    .find(Boolean);
}
