import { Parser } from "htmlparser2";

export const DEEPEST_NESTING = 200;

/** Parsing time is quadratic in the depth, so this stops at the first tag that is too deep. */
export function nestsTooDeep(html: string): boolean {
  if (html.split("<", DEEPEST_NESTING + 2).length <= DEEPEST_NESTING + 1) return false;
  let depth = 0;
  let tooDeep = false;
  const parser = new Parser({
    onopentagname() {
      if (++depth <= DEEPEST_NESTING) return;
      tooDeep = true;
      parser.pause();
    },
    onclosetag() {
      depth--;
    },
  });
  parser.write(html);
  return tooDeep;
}
