import { FETCH_POLICIES, guardedRequest } from "../../jobs/guarded-fetch.ts";
import { TryLater } from "../../jobs/queue.ts";
import { type Message, textOf } from "./message.ts";

/** A space of no width ends a mention or a link for every service, and a reader does not see it. */
const defused = (text: string) => text.replace(/@|<|:(?=\/\/)|\\(?=n)|www(?=\.)/gi, "$&\u200b");
const withEntities = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const withBackslashes = (text: string) => text.replace(/[\\`*_~|[\]#>]/g, "\\$&");

const DISCORD_NO_PREVIEWS = 4;

interface Post {
  json: object;
  headers?: Record<string, string>;
}

/** A service is known by the shape of its path, because one that is self-hosted can have any host name. */
function postFor(url: URL, message: Message): Post {
  const text = (mostBytes: number, escape = (words: string) => words) =>
    textOf(message, mostBytes, (words) => escape(defused(words)));

  if (/\/api\/(v\d+\/)?webhooks\/\d+\/[^/]+/.test(url.pathname)) {
    url.pathname = url.pathname.replace(/\/slack\/?$/, "");
    // Without this, Discord answers that all is well before it has saved the message.
    url.searchParams.set("wait", "true");
    const content = text(2000, withBackslashes);
    return { json: { content, allowed_mentions: { parse: [] }, flags: DISCORD_NO_PREVIEWS } };
  }
  if (url.hostname === "hooks.slack.com" || /^\/services\/T\w*\/B\w*\//.test(url.pathname))
    return { json: { text: text(4000, withEntities), mrkdwn: false, unfurl_links: false } };
  // Mattermost always reads Markdown.
  if (/\/hooks\/[^/]+\/?$/.test(url.pathname))
    return { json: { text: text(4000, (words) => withBackslashes(withEntities(words))) } };

  // Nothing marks an address as ntfy's. These headers have it show `text`, and other receivers ignore them.
  const [first, second] = message.entries;
  const click = new URL(first && !second ? first.url : message.inboxUrl).href;
  return {
    json: { text: text(4000) },
    headers: { "X-Template": "yes", "X-Message": "{{.text}}", "X-Title": "Postern", "X-Click": click },
  };
}

export async function postMessage(address: string, message: Message, signal: AbortSignal): Promise<void> {
  const url = new URL(address);
  const { json, headers } = postFor(url, message);
  // The owner has named this receiver, so it may be on a private network.
  const response = await guardedRequest(url, FETCH_POLICIES.any, signal, json, headers);
  const { statusCode = 0 } = response.destroy();
  if (statusCode >= 300)
    throw new TryLater(`The receiver answered ${statusCode}.`, response.headers["retry-after"]);
}
