import * as z from "zod";
import { Refusal } from "../../refusal.ts";
import { readFields, sentencesOf } from "../read-fields.ts";
import type { Platform } from "./define-sender.ts";
import { type Post, publicationDate, status, takeDownDate } from "./post.ts";

/** What the platforms call the address of a cover. */
const COVER_FIELD = /^(?!infographic).*(cover|image|thumbnail)([._]?url)?$/i;

/** The post in one item of a delivery, and a sentence for each field that had to be left out. */
export function readPost<Body>(
  { schema, toPost, fieldNames }: Pick<Platform<Body>, "schema" | "toPost" | "fieldNames">,
  item: unknown,
): { post: Post; notes: string[] } {
  const inOwnNames = (sentences: string[]) => [
    ...new Set(
      sentences.map((sentence) => sentence.replace(/^\w+/, (field) => fieldNames?.[field] ?? field)),
    ),
  ];
  try {
    const [sent, dropped] = readFields(schema, item);
    const unread = dropped.map(({ path }) => schemaAt(schema, path));
    const post = {
      ...toPost(sent),
      hasUnreadCover: dropped.some(({ path }) => COVER_FIELD.test(path.join("."))),
      hasUnreadState: unread.includes(status) || unread.includes(takeDownDate),
      hasUnreadDate: unread.includes(publicationDate),
    };
    return { post, notes: inOwnNames(sentencesOf(dropped)) };
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, inOwnNames(error.details)) : error;
  }
}

const schemaAt = (schema: unknown, path: PropertyKey[]): unknown =>
  path.reduce(
    (parent, key) => (parent instanceof z.ZodObject ? parent.shape[String(key)] : undefined),
    schema,
  );
