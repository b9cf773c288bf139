import { mapSides, type Side, type Sides } from "./sides.ts";
import { agreedText, stretchesOf } from "./words.ts";

/** A merged text. Strings hold every change that does not overlap, and between them are the overlaps. */
export type Merged = (string | Sides<string>)[];

export const overlapsIn = (merged: Merged) => merged.filter((piece) => typeof piece !== "string");

/** The text with one side in each overlap. `sideAt` gets the number of the overlap, from 0. */
export function textWith(merged: Merged, sideAt: (overlap: number) => Side | "base"): string {
  let overlap = 0;
  return merged.map((piece) => (typeof piece === "string" ? piece : piece[sideAt(overlap++)])).join("");
}

/** Merges word by word. In HTML, any choice of sides leaves the tags as well paired as the sides have them. */
export function findOverlaps(sides: Sides<string>, isHtml: boolean): Merged {
  const stretches = stretchesOf(sides);
  const pieces = isHtml ? groupsByTags(stretches).flatMap(mergeGroup) : stretches.map(mergeStretch);
  const merged: Merged = [];
  for (const piece of pieces) {
    const last = merged.at(-1);
    if (typeof piece === "string" && typeof last === "string") merged[merged.length - 1] = last + piece;
    else merged.push(piece);
  }
  return merged;
}

const mergeStretch = (stretch: Sides<string>) => agreedText(stretch) ?? stretch;

const TAG = /<(\/?)([a-z][\w-]*)(?:[\s/][^<>]*)?>/gi;
const NEVER_CLOSED = /^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

/** The tags that have no partner within a piece of HTML, such as "/p" and "p". It adds to `tags`. */
function looseTags(html: string, tags: string[] = []): string[] {
  for (const [tag, slash, spelt] of html.matchAll(TAG)) {
    const name = spelt!.toLowerCase();
    if (NEVER_CLOSED.test(name) || tag.endsWith("/>")) continue;
    if (slash && tags.at(-1) === name) tags.pop();
    else tags.push(slash + name);
  }
  return tags;
}

const isSameList = (a: string[], b: string[]) => a.length === b.length && a.every((tag, at) => tag === b[at]);

/** Versions with the same loose tags can stand in for each other, and every tag around them keeps its partner. */
const areAlike = ({ base, mine, theirs }: Sides<string[]>) =>
  isSameList(base, mine) && isSameList(base, theirs);

/** A change that opens or closes an element is grouped with all that follows, up to the tag that pairs with it. */
function groupsByTags(stretches: Sides<string>[]): Sides<string>[][] {
  const groups: Sides<string>[][] = [];
  let loose: Sides<string[]> | undefined;
  for (const stretch of stretches) {
    if (!loose) groups.push([]);
    groups.at(-1)!.push(stretch);
    loose ??= { base: [], mine: [], theirs: [] };
    for (const side of ["base", "mine", "theirs"] as const) looseTags(stretch[side], loose[side]);
    if (areAlike(loose)) loose = undefined;
  }
  return groups;
}

const movesTags = (stretch: Sides<string>) => !areAlike(mapSides(stretch, (html) => looseTags(html)));

/** Where both sides' tags do not fit together, the group is one overlap. Changes to words alone stay on both sides. */
function mergeGroup(group: Sides<string>[]): Merged {
  const pieces = group.map(mergeStretch);
  if (group.length === 1) return pieces;
  const withTagsOf = (side: Side) =>
    group.map((one) => (movesTags(one) ? one[side] : (agreedText(one) ?? one[side]))).join("");
  const whole = {
    base: group.map(({ base }) => base).join(""),
    mine: withTagsOf("mine"),
    theirs: withTagsOf("theirs"),
  };
  const together = looseTags(textWith(pieces, () => "mine"));
  const fits =
    !overlapsIn(pieces).some(movesTags) &&
    [whole.mine, whole.theirs].some((html) => isSameList(looseTags(html), together));
  return fits ? pieces : [whole];
}
