import { diffIndices } from "node-diff3";
import { mapSides, type Sides } from "./sides.ts";

/** Beyond this many differing words a merge would take too long, and the owner is asked instead. */
const LONGEST_MERGE = 6000;

/** Tags, words with the space after them, and single characters of scripts that have no spaces. */
export const tokensOf = (text: string): string[] =>
  text.match(/<[a-z/!][^<>]*>|[\u3000-\u9fff\uff00-\uffef]|[^\s<\u3000-\u9fff\uff00-\uffef]+ ?|\s+|</gi) ??
  [];

/** Where each of the tokens in `base` is in `changed`, if it is still there. */
function placesIn(base: string[], changed: string[]): (number | undefined)[] {
  const places: (number | undefined)[] = [];
  let next = 0;
  const keepUpTo = (end: number) => {
    while (places.length < end) places.push(next++);
  };
  for (const { buffer1: removed, buffer2: added } of diffIndices(base, changed)) {
    keepUpTo(removed[0]);
    places.push(...Array.from({ length: removed[1] }, () => undefined));
    next += added[1];
  }
  keepUpTo(base.length);
  return places;
}

const untouched = (token: string): Sides<string> => ({ base: token, mine: token, theirs: token });

/** Cuts three texts at the same places: into tokens that neither side has touched, and what lies between those. */
export function stretchesOf(texts: Sides<string>): Sides<string>[] {
  const tokens = mapSides(texts, tokensOf);
  const lengths = Object.values(tokens).map(({ length }) => length);
  const agreeAt = (index: number) =>
    tokens.base.at(index) === tokens.mine.at(index) && tokens.base.at(index) === tokens.theirs.at(index);
  let [head, tail] = [0, 0];
  while (head < Math.min(...lengths) && agreeAt(head)) head++;
  while (head + tail < Math.min(...lengths) && agreeAt(-tail - 1)) tail++;
  const middle = mapSides(tokens, (all) => all.slice(head, all.length - tail));
  const isTooLong = Math.max(...lengths) - head - tail > LONGEST_MERGE;
  return [
    ...tokens.base.slice(0, head).map(untouched),
    ...(isTooLong ? [mapSides(middle, (all) => all.join(""))] : cutAtSharedTokens(middle)),
    ...tokens.base.slice(tokens.base.length - tail).map(untouched),
  ];
}

function cutAtSharedTokens({ base, mine, theirs }: Sides<string[]>): Sides<string>[] {
  const [inMine, inTheirs] = [placesIn(base, mine), placesIn(base, theirs)];
  const stretches: Sides<string>[] = [];
  let from = { base: 0, mine: 0, theirs: 0 };
  const cutAt = (to: Sides<number>) => {
    const stretch = {
      base: base.slice(from.base, to.base).join(""),
      mine: mine.slice(from.mine, to.mine).join(""),
      theirs: theirs.slice(from.theirs, to.theirs).join(""),
    };
    if (stretch.base || stretch.mine || stretch.theirs) stretches.push(stretch);
    from = to;
  };
  for (const index of base.keys()) {
    const [ours, others] = [inMine[index], inTheirs[index]];
    if (ours === undefined || others === undefined) continue;
    const place = { base: index, mine: ours, theirs: others };
    cutAt(place);
    cutAt(mapSides(place, (at) => at + 1));
  }
  cutAt({ base: base.length, mine: mine.length, theirs: theirs.length });
  return stretches;
}

/** A stretch with the change that was made to it, or nothing if the two sides have made different ones. */
export const agreedText = ({ base, mine, theirs }: Sides<string>): string | undefined =>
  mine === base ? theirs : theirs === base || theirs === mine ? mine : undefined;

/** Both sides' changes to `base`, with mine where they overlap. */
export const mergeWords = (base: string, mine: string, theirs: string): string =>
  stretchesOf({ base, mine, theirs })
    .map((stretch) => agreedText(stretch) ?? stretch.mine)
    .join("");
