import { createHmac } from "node:crypto";
import { Pool } from "undici";
import { flatPost } from "./articles.ts";

export interface Peer {
  name: string;
  origin: string;
  /** A cache in front of another peer has none. */
  write?: (number: number) => Promise<{ status: number }>;
  get: (path: string, encoding: string) => Promise<{ status: number }>;
}

export const peerPath = (number: number): string => `/article-${number}/`;

function peer(
  name: string,
  origin: string,
  writing?: {
    path: string;
    authorization: () => string;
    body: (post: ReturnType<typeof flatPost>) => object;
  },
): Peer {
  const pool = new Pool(origin, { connections: 16 });
  const send = async (options: Parameters<Pool["request"]>[0]) => {
    const { statusCode, body } = await pool.request(options);
    await body.arrayBuffer();
    return { status: statusCode };
  };
  const write =
    writing &&
    ((number: number) => {
      const headers = { Authorization: writing.authorization(), "Content-Type": "application/json" };
      return send({
        method: "POST",
        path: writing.path,
        headers,
        body: JSON.stringify(writing.body(flatPost(number))),
      });
    });
  return {
    name,
    origin,
    write,
    get: (path, encoding) => send({ method: "GET", path, headers: { "Accept-Encoding": encoding } }),
  };
}

function ghostToken(key: string): string {
  const [kid, secret = ""] = key.split(":");
  const iat = Math.floor(Date.now() / 1000);
  const parts = [
    { alg: "HS256", typ: "JWT", kid },
    { iat, exp: iat + 300, aud: "/admin/" },
  ];
  const claim = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${claim}.${createHmac("sha256", Buffer.from(secret, "hex")).update(claim).digest("base64url")}`;
}

/** Those whose addresses are given. Each must be an empty site that may be filled with posts. */
export function peersFrom({
  GHOST_URL,
  GHOST_ADMIN_KEY = "",
  WORDPRESS_URL,
  WORDPRESS_AUTH = "",
  WORDPRESS_CACHED_URL,
}: NodeJS.ProcessEnv): Peer[] {
  return [
    GHOST_URL &&
      peer("Ghost", GHOST_URL, {
        path: "/ghost/api/admin/posts/?source=html",
        authorization: () => `Ghost ${ghostToken(GHOST_ADMIN_KEY)}`,
        body: (post) => ({ posts: [{ ...post, status: "published" }] }),
      }),
    WORDPRESS_URL &&
      peer("WordPress", WORDPRESS_URL, {
        path: "/wp-json/wp/v2/posts",
        authorization: () => `Basic ${btoa(WORDPRESS_AUTH)}`,
        body: ({ html, ...post }) => ({ ...post, content: html, status: "publish" }),
      }),
    WORDPRESS_CACHED_URL && peer("WordPress behind nginx's cache", WORDPRESS_CACHED_URL),
  ].flatMap((found) => found || []);
}
