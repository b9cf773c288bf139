import { needsOwner } from "../alerts/needs-owner.ts";
import { checkDisk } from "../alerts/storage.ts";
import { printable, printJson, withExistingSite } from "./io.ts";

export const status = ({ json }: { json?: boolean }) =>
  withExistingSite(async (db, siteUrl) => {
    // The server may be down, and a full disk may be why.
    await checkDisk(db);
    const items = needsOwner(db).map(({ key, kind, title, advice, link, since }) => ({
      key,
      kind,
      title,
      advice,
      url: siteUrl.url("/admin") + link,
      since: new Date(since).toISOString(),
    }));
    if (items.length > 0) process.exitCode = 1;
    if (json) return printJson({ ok: items.length === 0, items });
    const paragraphs = items.map(({ title, advice, url }) =>
      [title, advice, url].map(printable).join("\n  "),
    );
    console.log(paragraphs.join("\n\n") || "Nothing needs you.");
  });
