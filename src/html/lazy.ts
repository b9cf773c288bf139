import { type Element, isTag } from "domhandler";

/** What a page shows until its script has loaded the real picture or frame. */
export const isPlaceholder = (src: string): boolean =>
  /^(?:data|about):|(?:placeholder|lazy|blank|spacer|pixel|1x1|transparent|loading|gr[ae]y)[^/]{0,30}$/i.test(
    src,
  );

function largestIn(srcset = ""): string | undefined {
  // An address may hold commas, so only one after a size or before a space ends a candidate.
  const candidates = srcset.split(/,\s+|(?<=\s[\d.]{1,6}[wx]),/).map((candidate) => {
    const [url = "", size = "1"] = candidate.trim().split(/\s+/);
    return { url, size: Number.parseFloat(size) };
  });
  return candidates.filter(({ url }) => url && !url.startsWith("data:")).sort((a, b) => b.size - a.size)[0]
    ?.url;
}

/** Where a picture or a frame really is, also if it was to be loaded by a script. */
export function addressOf({ attribs, parent }: Element): string | undefined {
  const src = attribs.src?.trim();
  if (src && !isPlaceholder(src)) return src;
  const source =
    parent && isTag(parent) && parent.name === "picture"
      ? parent.children.slice(0, 3).find(isTag)
      : undefined;
  return (
    attribs["data-src"] ||
    attribs["data-lazy-src"] ||
    attribs["data-original"] ||
    largestIn(attribs["data-srcset"] || attribs["data-lazy-srcset"] || attribs.srcset) ||
    largestIn(source?.attribs["data-srcset"] || source?.attribs.srcset) ||
    src
  );
}
