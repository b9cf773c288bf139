import { existsSync } from "node:fs";
import { siteUrlOf } from "../config.ts";
import { isWebAddress } from "../content/paths.ts";
import { SiteAddress } from "../content/site-address.ts";
import { Refusal } from "../refusal.ts";
import { groupBy } from "../transfer/group-by.ts";
import type { Item } from "../transfer/import/report.ts";
import { importFrom, type Report } from "../transfer/import/run.ts";
import { printable, printJson, withDatabase } from "./io.ts";

interface Options {
  dryRun?: boolean;
  json?: boolean;
  uploads?: string;
  oldSite?: string;
}

export async function importSite(path: string, { dryRun, json, uploads, oldSite }: Options): Promise<void> {
  if (uploads && !existsSync(uploads)) throw new Refusal("not_found", `There is no folder ${uploads}.`);
  if (oldSite && !isWebAddress(oldSite))
    throw new Refusal("invalid", "--old-site must be an http(s) address.");
  const report = await withDatabase((db, config) =>
    importFrom(db, path, {
      site: new SiteAddress(siteUrlOf(config)),
      oldSite: oldSite ? new SiteAddress(oldSite) : undefined,
      uploads,
      dryRun,
      onProgress: process.stderr.isTTY ? showProgress : undefined,
    }),
  );
  if (json) printJson(report);
  else console.log(linesOf(report).map(printable).join("\n"));
}

function showProgress(done: number, total: number): void {
  const filled = Math.floor((done / total) * 30);
  if (done === total) process.stderr.write("\r\u001b[K");
  else if (done % 20 === 1) process.stderr.write(`\r[${"#".repeat(filled).padEnd(30)}] ${done} of ${total}`);
}

function linesOf({ format, dryRun, total, imported, unchanged, skipped, images, items }: Report): string[] {
  const group = (title: string, causesOf: (item: Item) => (string | undefined)[]) => {
    const found = items.flatMap((item) =>
      causesOf(item).flatMap((cause) => (cause ? { cause, name: item.path ?? item.name } : [])),
    );
    const lines = Array.from(
      groupBy(found, ({ cause }) => cause),
      ([cause, all]) => {
        const examples = all.slice(0, 3).map(({ name }) => name);
        return `  ${all.length} × ${cause} (${examples.join(", ")}${all.length > 3 ? ", …" : ""})`;
      },
    );
    return lines.length > 0 ? ["", title, ...lines] : [];
  };
  const states = ["live", "scheduled", "draft", "withdrawn"].flatMap((status) => {
    const count = items.filter((item) => item.outcome === "imported" && item.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  return [
    `${format}, ${total} items: ${imported} imported${imported ? ` (${states.join(", ")})` : ""}, ${unchanged} unchanged, ${skipped} skipped.`,
    `Images: ${images.copied} copied, ${images.queued} queued for the server to fetch.`,
    ...group("Skipped:", (item) => [item.reason]),
    ...group("Worth a look:", (item) => item.notes ?? []),
    ...group("AutoPSEO could not adopt:", (item) => [item.notAdoptable]),
    ...(dryRun ? ["", "This was a dry run: nothing was changed."] : []),
  ];
}
