import { tzOffset } from "@date-fns/tz";
import {
  type Answer,
  ApiError,
  apiUrl,
  type Call,
  PAGING,
  readParams,
  refuseFilters,
  requireClient,
} from "./call.ts";

export function siteJson({ siteUrl, context: { settings } }: Call) {
  const url = siteUrl.url("/").replace(/\/$/, "");
  return {
    name: settings.name,
    description: settings.description,
    url,
    home: url,
    gmt_offset: tzOffset(settings.timeZone, new Date()) / 60,
    timezone_string: settings.timeZone,
    namespaces: ["wp/v2"],
    authentication: [],
  };
}

const described = (slug: string, name: string, rest_base: string, more: object) => ({
  [slug]: { slug, name, description: "", hierarchical: false, rest_base, rest_namespace: "wp/v2", ...more },
});

export const TYPES = {
  ...described("post", "Posts", "posts", { taxonomies: ["category", "post_tag"] }),
  ...described("page", "Pages", "pages", { taxonomies: [] }),
  ...described("attachment", "Media", "media", { taxonomies: [] }),
};

export const TAXONOMIES = {
  ...described("category", "Categories", "categories", { types: ["post"] }),
  ...described("post_tag", "Tags", "tags", { types: ["post"] }),
};

/** The API has one user, the site itself. The editor's accounts are never listed. */
export const AUTHOR_ID = 1;

export function authorJson(call: Call, name?: string) {
  const { byline, name: siteName, description } = call.context.settings;
  const link = call.siteUrl.url("/");
  const _links = { self: [{ href: apiUrl(call, `/wp/v2/users/${AUTHOR_ID}`) }] };
  return {
    id: AUTHOR_ID,
    name: name || byline || siteName,
    slug: "site",
    description,
    url: link,
    link,
    avatar_urls: {},
    _links,
  };
}

export function listAuthors(call: Call): Answer {
  refuseFilters(call, ["search", "slug", "include", "exclude", "roles"]);
  const { page } = readParams(call, PAGING);
  return { body: page === 1 ? [authorJson(call)] : [], paging: { total: 1, pages: 1, page } };
}

export function getAuthor(call: Call, id: number): Answer {
  if (id !== AUTHOR_ID) throw new ApiError(404, "rest_user_invalid_id", "Invalid user ID.");
  return { body: authorJson(call) };
}

export function getMe(call: Call): Answer {
  requireClient(call, "rest_not_logged_in");
  const rights = [
    "read",
    "edit_posts",
    "publish_posts",
    "delete_posts",
    "edit_pages",
    "publish_pages",
    "upload_files",
    "manage_categories",
  ];
  const capabilities = Object.fromEntries(rights.map((right) => [right, true]));
  return { body: { ...authorJson(call), username: "postern", roles: ["author"], capabilities } };
}
