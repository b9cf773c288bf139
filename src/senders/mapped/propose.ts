import { isObject } from "../payload.ts";
import * as post from "../posts/post.ts";
import type { Mapping, Part } from "./mapping.ts";
import { fieldsOf, pathOf, type SampleField } from "./paths.ts";

interface Clue {
  /** What platforms call the part, in lower case and without separators, the likeliest first. */
  names: string;
  fits: (value: unknown, name: string) => boolean;
  /** The names that also count in the envelope around the article. */
  outside?: string;
}

const isText = (value: unknown): value is string => typeof value === "string";
/** Markdown may hold some HTML too, but seldom its paragraphs. */
const isHtml = (value: unknown) =>
  isText(value) && (/<\/p>/i.test(value) || (/^\s*<[a-z!]/i.test(value) && !/^#{1,6} /m.test(value)));
const isAddress = (value: unknown) => isText(value) && /^https?:\/\//.test(value);
const isDate = (value: unknown) =>
  (isText(value) || typeof value === "number") && post.requiredDate.safeParse(String(value)).success;

const BODY = "content|body|text|article|post|inhalt|contenido|contenu";
const COVER = "(cover|featured?|hero|main|header|banner)(image|img|photo|media)?|image|thumbnail|images0";
const LANGUAGE = "(language|lang|locale)(code)?";
const STATUS = "status|state|(is)?(draft|published)";
const EVENT = "event(type|name)?|action|trigger(type)?";

const CLUES: Record<Part, Clue> = {
  id: {
    names: "id uuid|guid|uid (external|document|sys)id",
    fits: (value) => post.id.safeParse(value).success,
  },
  title: { names: "title headline|h1|heading name|subject|titel|titulo|titre (seo|meta)title", fits: isText },
  html: {
    names: `(${BODY})?html|html(${BODY}) ${BODY}`,
    fits: (value, name) => (name.includes("html") ? isText(value) : isHtml(value)),
  },
  markdown: {
    names: `(${BODY})?(markdown|md)|markdown(${BODY}) content|body ${BODY}`,
    fits: (value) => isText(value) && !isHtml(value),
  },
  slug: {
    names: "(url|seo)?slug(current)? handle|permalink",
    fits: (value) => isText(value) && !isAddress(value),
  },
  description: {
    names: "(meta|seo|seometa)desc(ription)? description (custom)?excerpt|summary|subtitle",
    fits: isText,
  },
  cover: { names: `(${COVER})(url|src)? ogimage(url)?`, fits: isAddress, outside: `(${COVER})(url|src)?` },
  coverAlt: { names: `(${COVER})alt(text)?`, fits: isText, outside: `(${COVER})alt(text)?` },
  language: { names: LANGUAGE, fits: (value) => post.language.safeParse(value).success, outside: LANGUAGE },
  tags: {
    names: "tags|tag(names|list) labels|categories",
    fits: (value) => isText(value) || Array.isArray(value),
  },
  keyword: { names: "(focus|target|main|primary)?keyword(seed)?", fits: isText },
  date: {
    names: "(publish|published|publication|pub)(at|on|date|time)?|datepublished date(gmt)? created(at|on)?",
    fits: isDate,
  },
  updatedAt: {
    names: "(last|date)?(updated|modified)(at|on|gmt)? timestamp",
    fits: isDate,
    outside: "timestamp",
  },
  status: { names: STATUS, fits: (value) => isText(value) || typeof value === "boolean", outside: STATUS },
  event: { names: EVENT, fits: isText, outside: `${EVENT}|type` },
};

/** `post_title` and `title.rendered` both become `title`. */
const nameOf = ([first = "", ...rest]: string[]) =>
  [first.replace(/^(article|post|blog|entry)_?(?=\w{2})/i, ""), ...rest]
    .join("")
    .toLowerCase()
    .replace(/[^a-z0-9]|rendered$/g, "");

const isWithin = (steps: string[], holder: string[]) => holder.every((step, index) => steps[index] === step);
const isBlank = (value: unknown) => value === null || value === "";

/** The field of `holder` with the likeliest name. One that is blank in the sample may be filled another time. */
function find(fields: SampleField[], holder: string[], names: string, fits: Clue["fits"]) {
  const named = fields
    .filter(({ steps }) => steps.length > holder.length && isWithin(steps, holder))
    .map((field) => ({ ...field, name: nameOf(field.steps.slice(holder.length)) }));
  const matches = names.split(" ").flatMap((pattern) => {
    const whole = new RegExp(`^(${pattern})$`);
    return named.filter(({ name }) => whole.test(name));
  });
  return (
    matches.find(({ value, name }) => !isBlank(value) && fits(value, name)) ??
    matches.find(({ value }) => isBlank(value))
  );
}

/** The outermost object with a title and a body. Those further in are sections, related articles and the like. */
function findArticle(fields: SampleField[]): string[] {
  const holders = [[], ...fields.filter(({ value }) => isObject(value)).map(({ steps }) => steps)];
  const has = (holder: string[], part: Part, names = CLUES[part].names) =>
    Boolean(find(fields, holder, names, CLUES[part].fits)?.value);
  const withBody = holders.filter((holder) => has(holder, "html") || has(holder, "markdown"));
  return (
    // An envelope may have a `name` or a `subject` of its own.
    withBody.find((holder) => has(holder, "title", "title|headline")) ??
    withBody.find((holder) => has(holder, "title")) ??
    holders.find((holder) => has(holder, "title")) ??
    withBody[0] ??
    []
  );
}

/** Guesses, from names and values, which field of a sample is which part of an article. */
export function proposeMapping(sample: object): Mapping {
  const fields = fieldsOf(sample);
  const article = findArticle(fields);
  const envelopes = article.map((_, depth) => article.slice(0, depth)).reverse();
  const found: Partial<Record<Part, SampleField>> = {};
  for (const [part, { names, fits, outside }] of Object.entries(CLUES) as [Part, Clue][]) {
    found[part] = find(fields, article, names, fits);
    if (outside) for (const envelope of envelopes) found[part] ??= find(fields, envelope, outside, fits);
  }

  // An envelope's `status: "success"` is about the request.
  const { status } = found;
  if (status && !isWithin(status.steps, article) && isText(status.value))
    found.status = post.status.safeParse(status.value).success ? status : undefined;
  // An envelope's own id names the delivery, unless the article is only the `attributes` of a record.
  if (/^(attributes|fields|fieldData|properties)$/.test(article.at(-1) ?? ""))
    found.id ??= find(fields, envelopes[0]!, CLUES.id.names, CLUES.id.fits);
  if (!article.includes("0"))
    found.id ??= fields.find(
      ({ steps }) => steps.length === 1 && /^(article|post|entry)_?id$/i.test(steps[0]!),
    );
  if (!found.id?.value && found.id?.value !== 0) found.id = found.slug?.value ? found.slug : found.title;
  if (!found.html?.value && !found.markdown?.value) {
    const unused = fields.filter(
      ({ steps }) => !Object.values(found).some((other) => other?.steps === steps),
    );
    found.html = unused.find(({ steps, value }) => isWithin(steps, article) && isHtml(value)) ?? found.html;
  }

  const chosen = Object.entries(found).flatMap(([part, field]) =>
    field ? [[part, pathOf(field.steps)]] : [],
  );
  return Object.fromEntries(chosen);
}
