// Every repetition has a limit, so the time stays linear.

/** Hugo's, Liquid's and Kramdown's tags. Braces that follow a command or a sign are TeX, as in `\frac{{a}}{b}`. */
const TAG =
  /\{\{[<%][^{}]{1,500}\}\}|\{\{(?<!(?:\\[a-z]{1,20}|[}^_{])..)[^{}]{1,500}\}\}|\{%[^{}]{1,500}%\}|\{::?\s?[.#a-z][^{}]{0,200}\}/g;
const BRACKETS = /\[(?<!\[\[)(\/?)([a-z][\w-]{1,40})([ =][^[\]]{0,2000})?\]/g;

/** Brackets in prose, as in [sic], are no shortcode. One has an end, a named argument, or a name that is no word. */
const shortcodesIn = (prose: string) =>
  [...prose.matchAll(BRACKETS)]
    .filter(
      ({ 1: isEnd, 2: name = "", 3: given = "", index }) =>
        isEnd ||
        /(?:^|\w)=\S/.test(given) ||
        (/_|^wp|^gallery$/.test(name) && !/\w/.test(prose[index - 1] ?? "")),
    )
    .map(([, , name]) => `[${name}]`);

/** What a generator or a plugin was meant to replace. `prose` is a text without its code samples. */
export const templateCodeIn = (prose: string): string[] => [
  ...(prose.match(TAG) ?? []),
  ...shortcodesIn(prose),
];

export const withoutTemplateCode = (text: string): string => text.replace(TAG, " ").replace(BRACKETS, " ");

/** A page builder names its pictures in the arguments of its shortcodes. */
export const picturesInShortcodes = (prose: string): string[] =>
  [...prose.matchAll(BRACKETS)].flatMap(
    ([, , name, given = ""]) =>
      (name !== "video" && given.match(/https?:\/\/[^\s"']{1,500}\.(?:jpe?g|png|gif|webp|avif)\b/gi)) || [],
  );
