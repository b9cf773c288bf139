import type { FrontMatter } from "./front-matter.ts";

export const isPast = (time: string | undefined): boolean => !time || Date.parse(time) <= Date.now();

/** To Hugo `published` is a date, and to Jekyll a yes or no. */
export const publishedOn = (matter: FrontMatter) => /^\d{4}-.*/.exec(matter.text("published") ?? "")?.[0];

export const isInDrafts = (name: string): boolean => /(^|\/)_drafts\//i.test(name);

export const isDraft = (name: string, matter: FrontMatter): boolean =>
  isInDrafts(name) ||
  Boolean(matter.flag("draft")) ||
  (!publishedOn(matter) && matter.flag("published") === false);

/** The other ways in which generators and themes keep a post from readers. */
export function whyHidden(matter: FrontMatter): string | undefined {
  if (matter.flag("private")) return "it is private";
  if (matter.text("password")) return "it has a password";
  if (matter.flag("headless") || /^(never|link|false)$/i.test(matter.table("build").text("render") ?? ""))
    return "Hugo made no page of it";
  const name = ["visibility", "status"].find(
    (one) => !/^(public|publish(ed)?|live)$/i.test(matter.text(one) ?? "public"),
  );
  return name && `its ${name} is ${matter.text(name)}`;
}
