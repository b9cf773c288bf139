import { Refusal } from "../../../refusal.ts";

const HEADER = /^(find,replace( with)?|(host|domain),rule)$/i;

/** The cells of one line, without the quotes that a spreadsheet puts around some. */
export function cellsOf(line: string, separator: string): string[] {
  const cell = new RegExp(
    `(?<=^|${separator})(?: *"((?:[^"]|"")*)" *|([^${separator}]*))(?=${separator}|$)`,
    "g",
  );
  return Array.from(line.replace(/^\ufeff/, "").matchAll(cell), ([, quoted, plain]) =>
    (quoted?.replaceAll('""', '"') ?? plain!).trim(),
  );
}

/** Two columns, as a spreadsheet copies them (with tabs) or saves them (with semicolons or commas). */
export function pastedRows(text: string): [string, string][] {
  const unquoted = text.replace(/"[^"\n]*"/g, "");
  const separator = ["\t", ";"].find((mark) => unquoted.includes(mark)) ?? ",";
  return text.split("\n").flatMap((line, index): [string, string][] => {
    const cells = cellsOf(line, separator);
    if (!cells.some(Boolean) || (index === 0 && HEADER.test(cells.join()))) return [];
    const [first, second, ...more] = cells;
    if (!first || second === undefined || more.some(Boolean))
      throw new Refusal(
        "invalid",
        `Line ${index + 1} needs two columns, with a tab, a semicolon or a comma between them.`,
      );
    return [[first, second]];
  });
}
