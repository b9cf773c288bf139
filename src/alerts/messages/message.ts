import { readSettings } from "../../content/structure/settings.ts";
import type { SiteUrl } from "../../content/values/site-url.ts";
import type { Db } from "../../db/db.ts";
import { collapseSpaces, shorten } from "../../html/read.ts";
import type { Item } from "../needs-owner.ts";

export interface Message {
  heading: string;
  entries: { title: string; advice: string; url: string }[];
  inboxUrl: string;
}

type Entry = Pick<Item, "title" | "advice" | "link">;

/** More than this would not be read, and the Inbox has them all. */
const MOST_ENTRIES = 50;

const oneLine = (text: string, length: number) =>
  shorten(collapseSpaces(text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ")), length).toWellFormed();

function compose(db: Db, siteUrl: SiteUrl, news: string, entries: Entry[]): Message {
  const inboxUrl = siteUrl.url("/admin");
  return {
    heading: `${oneLine(readSettings(db).name, 60)}: ${news}`,
    entries: entries.map(({ title, advice, link }) => ({ title, advice, url: inboxUrl + link })),
    inboxUrl,
  };
}

export const messageAbout = (db: Db, siteUrl: SiteUrl, items: Entry[]): Message =>
  compose(db, siteUrl, items.length === 1 ? "1 thing needs you" : `${items.length} things need you`, items);

export const testMessage = (db: Db, siteUrl: SiteUrl): Message =>
  compose(db, siteUrl, "a test from Postern", [
    { title: "This is a test", advice: "What needs you will be sent here.", link: "/messages" },
  ]);

/** Lists as many whole entries as fit, and counts the rest. `escape` keeps others' words from acting as markup. */
export function textOf(message: Message, mostBytes = Infinity, escape = (text: string) => text): string {
  const { heading, entries, inboxUrl } = message;
  const blocks = entries
    .slice(0, MOST_ENTRIES)
    .map(
      ({ title, advice, url }) => `• ${escape(oneLine(title, 200))}\n${escape(oneLine(advice, 300))}\n${url}`,
    );
  for (; ; blocks.pop()) {
    const left = entries.length - blocks.length;
    const rest = left > 0 ? [`${left} more in the Inbox: ${inboxUrl}`] : [];
    const text = [escape(heading), ...blocks, ...rest].join("\n\n");
    if (blocks.length === 0 || Buffer.byteLength(text) <= mostBytes) return text;
  }
}
