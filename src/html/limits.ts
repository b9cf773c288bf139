import { Parser } from "htmlparser2";

/** Parsing time is quadratic in the depth. */
const DEEPEST_NESTING = 200;
/** A tree takes some 500 bytes for each element, and has to fit on a small server. */
export const MOST_ELEMENTS = 150_000;

/** Most texts have too few tags to exceed a limit, and need no parsing to show it. */
const hasFewTags = (html: string, most: number) => html.split("<", most + 2).length <= most + 1;

/**
 * Says which limit the parts of one text exceed together, and in which part. It builds no tree, and stops at the first tag
 * that is too many or too deep. A comment counts as an element, because it takes as much room in a tree.
 */
export function exceededLimit(
  parts: string[],
  deepest = DEEPEST_NESTING,
): { part: number; message: string } | undefined {
  if (parts.length * deepest <= MOST_ELEMENTS && parts.every((html) => hasFewTags(html, deepest)))
    return undefined;
  let elements = 0;
  let problem: string | undefined;
  for (const [part, html] of parts.entries()) {
    let depth = 0;
    const count = () => {
      if (++elements > MOST_ELEMENTS) problem = "takes the article over 150,000 HTML elements";
      if (depth > deepest) problem = `nests HTML more than ${deepest} deep`;
      if (problem) parser.pause();
    };
    const parser = new Parser(
      {
        onopentagname() {
          depth++;
          count();
        },
        onclosetag: () => depth--,
        oncomment: count,
        onprocessinginstruction: count,
      },
      { decodeEntities: false },
    );
    parser.write(html);
    if (problem) return { part, message: problem };
  }
  return undefined;
}

export const exceedsLimits = (html: string): boolean => exceededLimit([html]) !== undefined;
