/**
 * A pattern for the text up to `closing`. It gives up at the next `opening`, so that a text full of openings with
 * no end is read once, and not once for each of them.
 */
export const upTo = (closing: string, opening: string): string => `(?:(?!${opening})[^])*?(?=${closing})`;

export const replaceMatches = (
  text: string,
  pattern: RegExp,
  replacement: (whole: string, namedGroups: Record<string, string | undefined>) => string,
): string => text.replace(pattern, (whole, ...rest) => replacement(whole, rest.at(-1)));
