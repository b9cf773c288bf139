import { type Article, type ArticleState, findArticle, shownState } from "../content/articles/article.ts";
import { articleNumbered, numberOf } from "../content/derived/catalogue.ts";
import { isHidden } from "../content/review/apply-at-once.ts";
import { wordpress } from "../senders/platforms/wordpress.ts";
import { ApiError, type Call } from "./call.ts";

export type PostType = "post" | "page";

export const POST_STATUSES = ["publish", "future", "draft", "pending", "private", "trash"] as const;
export type PostStatus = (typeof POST_STATUSES)[number];

/** An article as one caller may see it. */
export interface VisiblePost {
  id: string;
  number: number;
  state: ArticleState;
  status: PostStatus;
  /** Set if it came through the API and the caller has the password. `state` is then its newest. */
  own?: Article;
}

const STATUS_NAMES = { live: "publish", scheduled: "future", draft: "draft", withdrawn: "trash" } as const;

function statusOf({ state, review }: Article): PostStatus {
  if (review && !isHidden(state)) return "pending";
  const stated = POST_STATUSES.find(
    (status) => status === state.extra.status && (status === "pending" || status === "private"),
  );
  return (state.status === "draft" && stated) || STATUS_NAMES[state.status];
}

/** Anyone gets what readers get. The password adds what came through the API, and nothing of any other source. */
export function asSeenBy({ db, isClient }: Call, id: string): VisiblePost | undefined {
  const article = findArticle(db, id);
  if (!article) return undefined;
  const number = numberOf(db, id);
  if (isClient && article.ownership.source === wordpress.name)
    return { id, number, state: article.state, status: statusOf(article), own: article };
  const state = shownState(article);
  return state.status === "live" ? { id, number, state, status: "publish" } : undefined;
}

/** What is not public cannot be told from what does not exist. */
export function visiblePost(call: Call, type: PostType, number: number): VisiblePost {
  const id = articleNumbered(call.db, number);
  const post = id && asSeenBy(call, id);
  if (post && post.state.standalone === (type === "page")) return post;
  throw new ApiError(404, "rest_post_invalid_id", "Invalid post ID.");
}
