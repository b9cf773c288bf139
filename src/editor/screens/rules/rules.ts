// Each form names only the rules that it changes, and is applied to the stored ones, so two tabs do not undo each other.
import * as z from "zod";
import { reindexBriefly } from "../../../content/derived/reindex.ts";
import { reindexingProgress } from "../../../content/derived/reindex-progress.ts";
import { LINK_RULES, linkRulesSchema } from "../../../content/house-rules/link-rules.ts";
import { previewReplacements } from "../../../content/house-rules/preview.ts";
import { replacementsSchema, withReplacements } from "../../../content/house-rules/replacements.ts";
import { readSettings, type Settings } from "../../../content/structure/settings.ts";
import { Refusal, validate } from "../../../refusal.ts";
import { pageOf } from "../../paging.ts";
import type { Fields, Screen, ScreenRequest } from "../../screen.ts";
import { saveSettingsForm } from "../../settings-form.ts";
import { pastedRows } from "./pasted-rows.ts";

/** The rule in a form's two fields, and those that were pasted below them. */
function rowsIn(form: Fields, first: string, second: string): [string, string][] {
  const rows = pastedRows(form.text("pasted"));
  if (form.line(first)) rows.unshift([form.line(first), form.line(second)]);
  if (rows.length === 0 && !form.has("remove")) throw new Refusal("invalid", "Type a rule, or paste some.");
  return rows;
}

const without = <Value>(record: Record<string, Value>, name: string | null) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));

const save = (request: ScreenRequest, change: (settings: Settings) => Record<string, unknown>) =>
  request.db.write(() => saveSettingsForm(request, change(readSettings(request.db))));

/** One page of rules in alphabetical order, narrowed by the search box. */
function pageOfRules(query: Fields, rules: [string, string][]) {
  const wanted = query.line("q").toLowerCase();
  const found = rules
    .filter((rule) => rule.join(" ").toLowerCase().includes(wanted))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const read = (limit: number, after: string) => found.filter(([name]) => name > after).slice(0, limit);
  return { ...pageOf(query, read, ([name]) => name), q: query.line("q"), count: rules.length };
}

const addedIn = (form: Fields) =>
  rowsIn(form, "find", "replace").map(([find, replace]) => ({ find, replace }));

function replacementsAfter({ replacements }: Settings, form: Fields) {
  const kept = replacements.filter(({ find }) => find !== form.get("remove"));
  return validate(z.object({ replacements: replacementsSchema }), {
    replacements: withReplacements(kept, addedIn(form)),
  });
}

export const replacements: Screen = {
  path: "/rules",
  needs: "owner",
  show({ db, query }) {
    const rules = readSettings(db).replacements;
    return {
      template: "rules-replacements",
      title: "Replacements",
      changing: rules.find(({ find }) => find === query.get("change")),
      indexing: reindexingProgress(db),
      ...pageOfRules(
        query,
        rules.map(({ find, replace }) => [find, replace]),
      ),
    };
  },
  async submit(request) {
    const { db, form } = request;
    if (form.has("preview")) {
      const settings = readSettings(db);
      const preview = await previewReplacements(db, replacementsAfter(settings, form).replacements);
      const earlier = new Map(settings.replacements.map(({ find, replace }) => [find, replace]));
      const added = addedIn(form).map((rule) => ({ ...rule, was: earlier.get(rule.find) }));
      return {
        template: "rules-replacements",
        title: "Replacements",
        preview,
        added,
        typed: Object.fromEntries(form),
      };
    }
    await save(request, (settings) => replacementsAfter(settings, form));
    await reindexBriefly(db);
    return "/rules?done=saved";
  },
};

/** A form with no rule for its host takes that host's own rule away. */
export async function saveLinkRules(request: ScreenRequest): Promise<void> {
  const { form } = request;
  const removed = form.get("remove") ?? (form.get("rule") === "" ? form.get("host") : null);
  const rows = removed === null ? rowsIn(form, "host", "rule") : [];
  const added = validate(
    linkRulesSchema,
    Object.fromEntries(rows.map(([host, rule]) => [host, rule.toLowerCase()])),
  );
  await save(request, ({ linkRules }) => ({ linkRules: { ...without(linkRules, removed), ...added } }));
}

export const linkRules: Screen = {
  path: "/rules/links",
  needs: "owner",
  show: ({ db, query }) => ({
    template: "rules-links",
    title: "Link rules",
    choices: LINK_RULES,
    ...pageOfRules(query, Object.entries(readSettings(db).linkRules)),
  }),
  async submit(request) {
    await saveLinkRules(request);
    return "/rules/links?done=saved";
  },
};

export const notices: Screen = {
  path: "/rules/notices",
  needs: "owner",
  show: ({ connections }) => ({
    template: "rules-notices",
    title: "Notices",
    senders: connections.senders.map(({ name, title }) => [name, title]),
  }),
  async submit(request) {
    const { form } = request;
    const [sender, text] = [form.line("sender"), form.line("text")];
    if (!form.has("remove") && !request.connections.find(sender))
      throw new Refusal("invalid", `There is no platform "${sender}".`);
    await save(request, ({ notices }) => ({
      notices: text ? { ...notices, [sender]: text } : without(notices, form.get("remove") ?? sender),
    }));
    return "/rules/notices?done=saved";
  },
};
