import * as z from "zod";
import { pathMeant } from "../../content/addresses/base-path.ts";
import { adopt } from "../../content/deliveries/adopt.ts";
import { handOver } from "../../content/structure/content-types.ts";
import * as field from "../../content/values/fields.ts";
import { normalisePath } from "../../content/values/paths.ts";
import { withDropped } from "../read-fields.ts";
import { answer, call, envelope, SENDER } from "./command.ts";

const claim = z.object({
  externalId: field.identifier,
  articleId: field.identifier,
  path: field.unlessBlank(z.string().transform(normalisePath)),
});

export const adoptArticles = call(envelope.extend({ articles: field.requiredListOf(claim, 10_000) }), {
  writes: true,
  sample: ({ slug, path }) => ({ articles: [{ externalId: slug, articleId: slug, slug, path }] }),
  handle({ occurredAt, articles }, { db, siteUrl }) {
    const adopted = [];
    const refused = [];
    for (const { externalId, articleId, path } of articles) {
      const reason = adopt(db, {
        sender: SENDER,
        senderId: articleId,
        articleId: externalId,
        occurredAt,
        path: path && pathMeant(db, siteUrl, path),
      });
      if (reason) refused.push({ externalId, reason });
      else adopted.push(externalId);
    }
    return withDropped(
      answer({ adopted, refused }, `${adopted.length} adopted, ${refused.length} refused`),
      refused.map(({ externalId, reason }) => `${externalId} was not adopted (${reason}).`),
    );
  },
});

const handover = z.object({
  types: field.requiredListOf(field.name, 1000),
  writer: z.enum([SENDER, "site"]),
});

export const handOverTypes = call(z.object({ handover }), {
  writes: true,
  sample: ({ type }) => ({ handover: { types: [type.key], writer: SENDER } }),
  handle({ handover: { types, writer } }, { db }) {
    for (const key of types) handOver(db, key, SENDER, writer === SENDER);
    return answer({ ok: true, writer }, writer === SENDER ? "handed over" : "handed back");
  },
});
