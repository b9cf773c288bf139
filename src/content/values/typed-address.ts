// The editor's scripts use this too, so it imports nothing.

/** A name such as `report.pdf` is a file beside the page, although it is spelt like a host. */
const FILE =
  /\.(html?|php|aspx?|pdf|txt|md|csv|xml|json|zip|docx?|xlsx?|pptx?|jpe?g|png|gif|webp|avif|svg|mp[34])$/i;
const HOST = /^((?:[\p{L}\p{N}-]+\.)+(?:\p{L}{2,}|xn--[a-z\d-]+))(?::\d+)?(?:[/?#]|$)/iu;
const MAILBOX = /^[^\s@/:?#]+@[^\s@/:]+\.\p{L}{2,}$/u;

/**
 * The link that a person means: `www.wikipedia.org` is `https://www.wikipedia.org`, and `eva@example.com` is a
 * `mailto:` link. A path, an anchor and an address with a scheme stay as they are.
 */
export function typedAddress(text: string): string {
  const address = text.trim();
  if (MAILBOX.test(address)) return `mailto:${address}`;
  const host = HOST.exec(address)?.[1];
  return host && !FILE.test(host) ? `https://${address}` : address;
}
