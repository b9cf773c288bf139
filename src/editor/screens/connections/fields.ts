import { byUser } from "../../../content/articles/writer.ts";
import { Refusal } from "../../../refusal.ts";
import { removeSender, requireAdded, saveMapping, saveProof } from "../../../senders/added-senders.ts";
import { type Mapping, PARTS } from "../../../senders/mapped/mapping.ts";
import { fieldsOf, pathOf } from "../../../senders/mapped/paths.ts";
import { previewOf } from "../../../senders/mapped/preview.ts";
import { proposeMapping } from "../../../senders/mapped/propose.ts";
import { findSample, saveSample } from "../../../senders/mapped/samples.ts";
import { isObject } from "../../../senders/payload.ts";
import { causesOf } from "../../../senders/outcomes/plain-words.ts";
import { problemOf } from "../../../senders/problems.ts";
import { articlePage } from "../../../site/pages/article.ts";
import { privateTheme, sendPrivatePage } from "../../review/private-page.ts";
import type { Fields, Screen, ScreenRequest } from "../../screen.ts";

/** The mapping in a form or a query, if it has one. */
function mappingIn(fields: Fields): Mapping | undefined {
  const chosen = Object.keys(PARTS).filter((part) => fields.get(part));
  return fields.has("title")
    ? Object.fromEntries(chosen.map((part) => [part, fields.text(part)]))
    : undefined;
}

/** Each field of the sample with the start of its value, and whatever else the mapping names. */
function choicesOf(sample: object, mapping: Mapping): [string, string][] {
  const inSample = fieldsOf(sample)
    .filter(({ value }) => !isObject(value))
    .map(
      ({ steps, value }) =>
        [pathOf(steps), `${pathOf(steps)}: ${JSON.stringify(value).slice(0, 50).toWellFormed()}`] as const,
    );
  return [...new Map([...Object.values(mapping).map((path) => [path, path] as const), ...inSample])];
}

function previewOrFaults(request: ScreenRequest, mapping: Mapping, sample: Record<string, unknown>) {
  try {
    return { preview: previewOf(request, request.id, mapping, sample) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { faults: causesOf(problemOf(error)!) };
  }
}

/** Which field of a platform's payload is which part of an article. */
export const senderFields: Screen = {
  path: "/connections/:id/fields",
  needs: "owner",
  show(request) {
    const { db, id, form, query } = request;
    const added = requireAdded(db, id);
    const sample = findSample(db, id);
    const mapping =
      mappingIn(form) ?? mappingIn(query) ?? added.mapping ?? (sample && proposeMapping(sample.payload));
    return {
      template: "sender-fields",
      title: `${added.title}'s fields`,
      added,
      sample,
      mapping,
      parts: Object.entries(PARTS),
      choices: choicesOf(sample?.payload ?? {}, mapping ?? {}),
      pageQuery: new URLSearchParams(mapping).toString(),
      ...(sample && mapping && previewOrFaults(request, mapping, sample.payload)),
    };
  },
  async submit(request) {
    const { db, id, form } = request;
    const writer = byUser(request.user);
    if (form.has("remove")) {
      // The second half of a double click finds the work done.
      await db.write(() => request.connections.find(id) && removeSender(db, id, writer));
      return "/connections";
    }
    requireAdded(db, id);
    if (form.has("sample")) {
      await db.write(() => saveSample(db, id, Buffer.from(form.line("sample"))));
      return `/connections/${id}/fields`;
    }
    if (form.has("proof")) {
      await db.write(() => saveProof(db, id, form.line("proof"), form.line("header"), writer));
    } else {
      const [mapping, sample] = [mappingIn(form) ?? {}, findSample(db, id)];
      // A delivery may have been refused for a fault of its own, which no mapping can mend.
      if (sample && !sample.wasRefused) previewOf(request, id, mapping, sample.payload);
      await db.write(() => saveMapping(db, id, mapping, writer));
    }
    return `/connections/${id}?done=saved`;
  },
  wordsIn: (form) => form.getAll("sample"),
};

/** The sample in the real theme, read by the mapping in the query. */
export const samplePage: Screen = {
  path: "/connections/:id/page",
  needs: "owner",
  show(request) {
    const sample = findSample(request.db, request.id);
    if (!sample) throw new Refusal("not_found", "This platform has no sample.");
    const { state } = previewOf(request, request.id, mappingIn(request.query) ?? {}, sample.payload);
    return sendPrivatePage(request, articlePage(privateTheme(request), { state }, state.lang));
  },
};
