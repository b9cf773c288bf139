import { isWebAddress } from "../../../content/paths.ts";
import { SiteAddress } from "../../../content/site-address.ts";
import { Refusal } from "../../../refusal.ts";
import type { Entry, Source, Surroundings } from "../source.ts";
import { type Attachment, Attachments } from "./attachments.ts";
import { dateOf, groupOf, metaOf, plain, postOf, type Survey, termRedirects } from "./post.ts";
import { channelOf, type Element, field } from "./xml.ts";

function whySkipped(item: Element): string | undefined {
  const [type, status] = [field(item, "wp:post_type"), field(item, "wp:status")];
  if (type === "attachment") return "an attachment, which is copied if it is an image";
  if (type === "nav_menu_item") return "a menu item";
  if (type !== "post" && type !== "page") return `of the post type “${type}”`;
  return ["trash", "auto-draft"].includes(status) ? "in the bin, or never saved" : undefined;
}

export async function openWordPress(file: string, surroundings: Surroundings): Promise<Source> {
  const channel = new Map<string, string>();
  const known = {
    authors: new Map<string, string>(),
    attachments: new Attachments(),
    groups: new Map<string, number>(),
  };
  let total = 0;
  for await (const element of channelOf(file)) {
    if (element.name === "wp:author")
      known.authors.set(field(element, "wp:author_login"), field(element, "wp:author_display_name"));
    if (element.name !== "item") {
      channel.set(element.name, element.text.trim());
      continue;
    }
    total++;
    const group = !whySkipped(element) && groupOf(element);
    if (group) known.groups.set(group, (known.groups.get(group) ?? 0) + 1);
    // Copied, because a slice of a string would keep the whole of it in memory.
    if (field(element, "wp:post_type") === "attachment")
      known.attachments.add(structuredClone(attachmentOf(element)));
    // A date that cannot be read stops the import now, before anything is written.
    else if (!whySkipped(element))
      for (const name of ["wp:post_date", "wp:post_modified"]) dateOf(element, name, surroundings.timeZone);
  }
  if (![...channel.keys()].some((name) => name.startsWith("wp:")) && total === 0)
    throw new Refusal("invalid", `${file} is not a WordPress export.`);

  const stated = ["wp:base_blog_url", "link"].map((name) => channel.get(name) ?? "").find(isWebAddress);
  const oldSite = stated ? new SiteAddress(stated) : (surroundings.oldSite ?? surroundings.site);
  const survey = { ...surroundings, ...known, oldSite, name: plain(channel.get("title") ?? "") };
  const settings = {
    name: survey.name,
    description: plain(channel.get("description") ?? ""),
    language: channel.get("language"),
  };
  return { format: "WordPress", total, oldSite, settings, entries: () => entriesOf(file, survey) };
}

const attachmentOf = (item: Element): Attachment => ({
  id: field(item, "wp:post_id"),
  parent: field(item, "wp:post_parent"),
  url: field(item, "wp:attachment_url") || field(item, "guid"),
  alt: metaOf(item, "_wp_attachment_image_alt")[0] ?? "",
  caption: field(item, "excerpt:encoded"),
});

async function* entriesOf(file: string, survey: Survey): AsyncGenerator<Entry> {
  yield { redirect: "/feed", to: "/feed.xml" };
  for await (const item of channelOf(file)) {
    if (item.name !== "item") continue;
    const reason = whySkipped(item);
    const name = plain(field(item, "title")) || `item ${field(item, "wp:post_id")}`;
    if (reason) {
      yield {
        skipped: name,
        reason,
        image: field(item, "wp:post_type") === "attachment" ? attachmentOf(item).url : undefined,
      };
      continue;
    }
    const post = postOf(item, survey);
    yield { post };
    if (post.details.status === "live") yield* termRedirects(item, post);
  }
}
