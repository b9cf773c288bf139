import { createHmac } from "node:crypto";
import * as z from "zod";
import { header, matchesAny } from "../../hmac.ts";
import { defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { bearer, either, type Proof } from "../posts/proofs-of-origin.ts";

const TOLERANCE_SECONDS = 300;
/** Decoding skips what is not base64, so a long bearer token may give a key that is short enough to guess. */
const SHORTEST_KEY = 16;

/** Uses Node's HMAC, because the reference library's is plain JavaScript and a large body would block the server. */
const standardSignature: Omit<Proof, "sign"> = {
  description: "a Standard Webhooks signature",
  holds({ headers, body }, secret) {
    const [id, timestamp, signatures = ""] = ["id", "timestamp", "signature"].map((name) =>
      header(headers, `webhook-${name}`),
    );
    const key = Buffer.from(secret.replace(/^whsec_/, ""), "base64");
    const isRecent = Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
    if (!id || key.length < SHORTEST_KEY || !isRecent) return false;
    const expected = createHmac("sha256", key).update(`${id}.${timestamp}.`).update(body).digest("base64");
    return matchesAny(`v1,${expected}`, signatures.split(" ", 20));
  },
};

export const generic = defineSender({
  name: "generic",
  title: "Generic",
  evidence: "Postern's own",
  proof: either(bearer, standardSignature),
  schema: z
    .object({
      id: post.id,
      title: post.text,
      html: post.text,
      markdown: post.text,
      slug: post.text,
      language: post.language,
      description: post.text,
      cover: post.url,
      tags: post.tags,
      date: post.publicationDate,
      status: post.status,
    })
    .refine(({ title, status }) => title?.trim() || status === "withdrawn", {
      path: ["title"],
      error: "is missing",
    }),
  toPost: (sent) => ({ ...sent, title: sent.title ?? "", lang: sent.language, coverUrl: sent.cover }),
  deliveryId: ({ headers }) => header(headers, "webhook-id"),
  answer: (stored) => stored,
});
