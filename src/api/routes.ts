import pLimit from "p-limit";
import { type Answer, ApiError, apiUrl, type Call } from "./call.ts";
import { getAuthor, getMe, listAuthors, siteJson, TAXONOMIES, TYPES } from "./discovery.ts";
import { getMedia, listMedia, updateMedia, uploadMedia } from "./media.ts";
import { getPost, listPosts } from "./read-posts.ts";
import { createTerm, getTerm, listTerms, type TermKind } from "./terms.ts";
import type { PostType } from "./visible-post.ts";
import { createPost, trashPost, updatePost } from "./write-posts.ts";

type Handler = (call: Call, id: number) => Answer | Promise<Answer>;
type Methods = Partial<Record<"GET" | "POST" | "DELETE", Handler>>;

/** A change starts from the stored post, so of two at once the second would undo the first. */
const oneAtATime = pLimit(1);

const postRoutes = (type: PostType): Record<string, Methods> => ({
  [`/wp/v2/${type}s`]: { GET: (call) => listPosts(call, type), POST: (call) => createPost(call, type) },
  [`/wp/v2/${type}s/:id`]: {
    GET: (call, id) => getPost(call, type, id),
    POST: (call, id) => oneAtATime(updatePost, call, type, id),
    DELETE: (call, id) => oneAtATime(trashPost, call, type, id),
  },
});

const termRoutes = (base: string, kind: TermKind): Record<string, Methods> => ({
  [`/wp/v2/${base}`]: { GET: (call) => listTerms(call, kind), POST: (call) => createTerm(call, kind) },
  [`/wp/v2/${base}/:id`]: { GET: (call, id) => getTerm(call, kind, id) },
});

const fixedRoutes = (base: string, all: Record<string, object>): Record<string, Methods> => ({
  [`/wp/v2/${base}`]: { GET: () => ({ body: all }) },
  ...Object.fromEntries(
    Object.entries(all).map(([slug, body]) => [`/wp/v2/${base}/${slug}`, { GET: () => ({ body }) }]),
  ),
});

const ROUTES: Record<string, Methods> = {
  "/": { GET: (call) => ({ body: { ...siteJson(call), routes: describeRoutes(call) } }) },
  "/wp/v2": { GET: (call) => ({ body: { namespace: "wp/v2", routes: describeRoutes(call) } }) },
  ...fixedRoutes("types", TYPES),
  ...fixedRoutes("taxonomies", TAXONOMIES),
  "/wp/v2/users": { GET: listAuthors },
  "/wp/v2/users/me": { GET: getMe },
  "/wp/v2/users/:id": { GET: getAuthor },
  ...postRoutes("post"),
  ...postRoutes("page"),
  ...termRoutes("categories", "category"),
  ...termRoutes("tags", "tag"),
  "/wp/v2/media": { GET: listMedia, POST: uploadMedia },
  "/wp/v2/media/:id": { GET: getMedia, POST: updateMedia },
};

const SAME_AS: Record<string, string> = { HEAD: "GET", PUT: "POST", PATCH: "POST" };

export function findRoute(method: string, route: string): (call: Call) => Answer | Promise<Answer> {
  const [, base = route, id] = /^(.*)\/(\d{1,15})$/.exec(route) ?? [];
  const handler = ROUTES[id ? `${base}/:id` : route]?.[(SAME_AS[method] ?? method) as keyof Methods];
  // Only an item can be replaced, so PUT must not create one.
  const isRouted = handler && !route.includes(":") && (id || !["PUT", "PATCH"].includes(method));
  if (!isRouted)
    throw new ApiError(404, "rest_no_route", "No route was found matching the URL and request method.");
  return (call) => handler(call, Number(id));
}

/** In the form that clients build their methods from. */
function describeRoutes(call: Call) {
  const described = Object.entries(ROUTES).map(([route, handlers]) => {
    const isItem = route.endsWith(":id");
    const methods = [...Object.keys(handlers), ...(isItem && handlers.POST ? ["PUT", "PATCH"] : [])];
    const filters = route.endsWith("/posts") ? ["categories", "tags"] : [];
    const args = Object.fromEntries(
      ["page", "per_page", "search", "slug", "status", "before", "after", ...filters].map((name) => [
        name,
        {},
      ]),
    );
    const description = {
      namespace: route === "/" ? "" : "wp/v2",
      methods,
      endpoints: [{ methods, args: isItem ? {} : args }],
      ...(!isItem && { _links: { self: [{ href: apiUrl(call, route) }] } }),
    };
    return [route.replace(":id", "(?P<id>[\\d]+)"), description];
  });
  return Object.fromEntries(described);
}
