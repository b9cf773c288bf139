import {
  listTopics,
  removeTopic,
  saveTopic,
  TOPIC_STATUSES,
  topicSchema,
} from "../../../content/structure/topics.ts";
import { Refusal, validate } from "../../../refusal.ts";
import { pageOf } from "../../paging.ts";
import type { Fields, Screen } from "../../screen.ts";
import { saveSettingsForm } from "../../settings-form.ts";
import { cellsOf } from "../rules/pasted-rows.ts";
import { typeChoices } from "./types.ts";

const MOST_AT_ONCE = 5000;

export const topics: Screen = {
  path: "/topics",
  needs: "owner",
  show: ({ db, query, site }) => ({
    template: "topics",
    title: "Topics",
    ...pageOf(
      query,
      (limit, after) => listTopics(db, Number(after), limit),
      (row) => row.id,
    ),
    types: typeChoices(db),
    statuses: TOPIC_STATUSES.map((status) => [
      status,
      status.replace(/^./, (letter) => letter.toUpperCase()),
    ]),
    synonyms: site.context.settings.synonyms.map((words) => words.join(", ")),
  }),
  async submit(request) {
    const { db, form } = request;
    await db.write(() => {
      if (form.has("remove")) removeTopic(db, Number(form.get("remove")));
      else if (form.has("topics")) for (const topic of pastedTopics(form)) saveTopic(db, topic);
      else saveSettingsForm(request, rules(form));
    });
    return "/topics?done=saved";
  },
};

/** A keyword may have commas of its own, as “coffee under 1,000” has, so only one before a volume separates. */
const BEFORE_VOLUME =
  /^(.{1,300}?),\s*("?)([1-9]\d{0,2}(?:[\s,.']\d{3})+|[1-9]\d*|0|)\2(?:,[\d.]{0,20}){0,20}$/;

function columnsOf(line: string): string[] {
  const separator = /[\t;]/.exec(line.replace(/"[^"]*"/g, ""))?.[0] ?? (/^".*",/.test(line) && ",");
  if (separator) return cellsOf(line, separator);
  const [, keyword = line, , volume = ""] = BEFORE_VOLUME.exec(line) ?? [];
  return [cellsOf(keyword, "\t")[0]!, volume];
}

/** One a line, as typed or as copied from a spreadsheet's two columns: a keyword, and perhaps its volume. */
function pastedTopics(form: Fields) {
  const shared = validate(topicSchema.omit({ keyword: true, volume: true }), {
    status: form.line("status"),
    type: form.line("type"),
    reason: form.line("reason"),
  });
  const lines = form.lines("topics").filter((line) => /[^\s;,]/.test(line));
  const hasHeading = /^"?(keywords?|topics?)"?([\t;,]|$)/i.test(lines[0] ?? "");
  if (hasHeading) lines.shift();
  if (lines.length > MOST_AT_ONCE)
    throw new Refusal("invalid", `Paste at most ${MOST_AT_ONCE} topics at a time.`);
  return lines.map((line) => {
    const [keyword = "", volume = ""] = columnsOf(line);
    const isWhole = /^(\d+|\d{1,3}([\s,.']\d{3})+)$/.test(volume);
    const { data, error } = topicSchema.safeParse({
      keyword,
      volume: isWhole ? Number(volume.replace(/\D/g, "")) : volume,
      ...shared,
    });
    if (error)
      throw new Refusal(
        "invalid",
        `“${line.slice(0, 80)}”: write a keyword of up to 300 characters, then perhaps a tab, a semicolon or a comma and a whole number.`,
      );
    return data;
  });
}

const rules = (form: Fields) => ({
  ...form.sent(["brandTerms", "noise", "onTopic", "offTopic"], (name) => form.lines(name)),
  ...form.sent(["synonyms"], (name) =>
    form.lines(name).map((line) => line.split(/[,;\t]/).filter((word) => word.trim())),
  ),
});
