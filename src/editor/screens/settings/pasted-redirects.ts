import type { Redirect } from "../../../content/addresses/owner-redirects.ts";
import { cellsOf } from "../rules/pasted-rows.ts";

const HEADING = /^(from|old|source)( \w+)?$/i;

/** A comma or a semicolon may be part of an address, so it separates only where a target follows. */
const SEPARATOR = /[,;](?= *("|\/|https?:|410\b|to\b|new\b|target\b))/i;

function columnsOf(line: string): string[] {
  const separator = line.includes("\t") ? "\t" : SEPARATOR.exec(line.replace(/"[^"]*"/g, '""'))?.[0];
  return separator ? cellsOf(line, separator) : line.trim().split(/\s+(?:(?:→|[-=]>)\s+)?/);
}

/** One a line: two columns of a spreadsheet, CSV, or `from to`. A line with no target is a mistake, not a 410. */
export function pastedRedirects(text: string): Redirect[] {
  const lines = text
    .split("\n")
    .flatMap((written, index) =>
      /[^\s,;"]/.test(written) ? { cells: columnsOf(written), line: index + 1 } : [],
    );
  if (HEADING.test(lines[0]?.cells[0] ?? "")) lines.shift();
  return lines.map(({ cells: [from = "", to = "", ...more], line }) => {
    const isWhole = from && to && more.every((cell) => cell === "" || cell === "301");
    const problem = isWhole ? undefined : "Write the old address, then the new one or 410, and nothing else.";
    return { from, to: to === "410" ? null : to, line, problem };
  });
}
