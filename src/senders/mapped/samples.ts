import type { Db } from "../../db/db.ts";
import { Refusal } from "../../refusal.ts";
import { LARGEST_BODY, parsedOrNothing, parsePayload } from "../payload.ts";

export function parseSample(body: Buffer): Record<string, unknown> {
  if (body.length > LARGEST_BODY) throw new Refusal("invalid", "A sample may have 10 MB, like a delivery.");
  return parsePayload(body, { takesList: true });
}

export function saveSample(db: Db, name: string, sample: Buffer): void {
  parseSample(sample);
  db.run(db.updateTable("addedSenders").set({ sample }).where("name", "=", name));
}

/** With none of its own, the newest refused delivery serves, since that is what a corrected mapping has to read. */
export function findSample(db: Db, name: string) {
  const own = db.get(db.selectFrom("addedSenders").select("sample").where("name", "=", name))?.sample;
  const refused = db.selectFrom("keptRefusals").select("body").where("sender", "=", name);
  const body = own ?? db.get(refused.orderBy("receivedAt", "desc").limit(1))?.body;
  const payload = body && parsedOrNothing(body, { takesList: true });
  return payload && { payload, wasRefused: !own };
}
