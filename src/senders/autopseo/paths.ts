import * as z from "zod";
import { holderOf, isClosedByOwner } from "../../content/addresses/addresses.ts";
import { pathMeant } from "../../content/addresses/base-path.ts";
import { findWaiting } from "../../content/review/waiting.ts";
import { whyNotAllowed } from "../../content/structure/block-list.ts";
import { learnType, typeSchema } from "../../content/structure/content-types.ts";
import { addHub, hubSchema, removeHub } from "../../content/structure/hubs.ts";
import * as field from "../../content/values/fields.ts";
import { normalisePath } from "../../content/values/paths.ts";
import { Refusal } from "../../refusal.ts";
import { readFields, sentencesOf, withDropped } from "../read-fields.ts";
import { answer, call, delivery, envelope, refuse, SENDER } from "./command.ts";

const addressed = envelope.extend({ path: z.looseObject({ path: z.string().transform(normalisePath) }) });
const described = z.object({ path: z.object({ type: field.optional(typeSchema), value: hubSchema }) });

export const addPath = delivery(addressed, {
  invalid: "invalid_value",
  sample: ({ slug, path, type }) => ({
    path: { path, type, part: "name", value: { value: slug, name: "Connection test" } },
  }),
  handle(body, { db, siteUrl }) {
    const path = pathMeant(db, siteUrl, body.path.path);
    // The path is checked first, so that AutoPSEO is not asked to fix a value whose path would be refused anyway.
    const reason = whyNotAllowed(db, siteUrl, body.path.path) ?? whyNotAllowed(db, siteUrl, path);
    if (reason) throw new Refusal("not_allowed", reason);
    const [read, dropped] = readFields(described, body);
    const { type, value } = read.path;
    const hub = { ...value, part: body.path.part, takes: body.path.takes };
    const changed = addHub(db, path, hub, body.occurredAt, SENDER);
    if (type && changed) learnType(db, siteUrl, type, SENDER);
    const url = siteUrl.url(path);
    const reply = answer(
      { ok: true, url, urls: changed ? [url] : [] },
      findWaiting(db, path) ? "waiting" : changed ? "published" : "unchanged",
    );
    return withDropped(reply, sentencesOf(dropped));
  },
});

export const removePath = delivery(addressed, {
  sample: ({ path }) => ({ path: { path } }),
  handle({ occurredAt, path: sent }, { db, siteUrl }) {
    const path = pathMeant(db, siteUrl, sent.path);
    const outcome = removeHub(db, path, occurredAt);
    if (outcome === "in use") throw new Refusal("in_use", "Live articles are below this path.");
    if (outcome === "removed") return answer({ ok: true, urls: [siteUrl.url(path)] }, "taken down");
    if (outcome === "unseen") return answer({ ok: true, urls: [] }, "unchanged");
    // Returned, not thrown, so that the record of this removal is kept.
    return refuse({ status: 404, code: "not_found", details: ["The site has no such value."] });
  },
});

export const answerPathCheck = call(
  z.object({ paths: field.requiredListOf(z.object({ path: z.string() }), 10_000) }),
  {
    writes: false,
    sample: ({ path }) => ({ paths: [{ path }] }),
    handle({ paths }, { db, siteUrl }) {
      const results = paths.flatMap<object>(({ path }) => {
        const normalised = normalisePath(path);
        const meant = pathMeant(db, siteUrl, normalised);
        const reason = whyNotAllowed(db, siteUrl, normalised) ?? whyNotAllowed(db, siteUrl, meant);
        if (reason) return { path, ok: false, error: "not_allowed", details: [reason] };
        // The sender keeps a refusal for ever, and asks again about a path that we leave out.
        const holder = holderOf(db, meant);
        return (holder && holder.source !== SENDER) || isClosedByOwner(db, meant) ? [] : { path, ok: true };
      });
      return answer({ results });
    },
  },
);
