/**
 * A pattern for the text up to `closing`. It gives up at the next `opening`, so that a text full of openings with
 * no end is read once, and not once for each of them.
 */
export const upTo = (closing: string, opening: string): string => `(?:(?!${opening})[^])*?(?=${closing})`;

/** Each group of a match by its name. */
export type Groups = Record<string, string | undefined>;

export const replaceMatches = (
  text: string,
  pattern: RegExp,
  replacement: (whole: string, groups: Groups) => string,
): string => text.replace(pattern, (whole, ...rest) => replacement(whole, rest.at(-1)));
