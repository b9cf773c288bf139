import type { Db } from "../db/db.ts";
import { findImage, type Image } from "./images.ts";

/** WordPress and Ghost put the size of a resized copy in its address. */
export const withoutSize = (address: string): string =>
  address.replace(/-(\d+x\d+|scaled)(?=\.\w+$)|\/size\/w\d+(h\d+)?(?=\/)/, "");

/** Where an imported site had an image, in any size. */
export function rememberFormerAddress(db: Db, path: string, url: string): void {
  db.run(db.replaceInto("formerImages").values({ path, url }));
  db.run(
    db
      .insertInto("formerImages")
      .values({ path: withoutSize(path), url })
      .onConflict((conflict) => conflict.doNothing()),
  );
}

export function imageFormerlyAt(db: Db, path: string): Image | undefined {
  const row = db.get(
    db
      .selectFrom("formerImages")
      .select("url")
      .where("path", "in", [path, withoutSize(path)])
      .orderBy((eb) => eb("path", "=", path), "desc"),
  );
  return row && findImage(db, row);
}

export const listFormerAddresses = (db: Db) =>
  db.all(db.selectFrom("formerImages").selectAll()).flatMap(({ path, url }) => {
    const image = findImage(db, { url });
    return image ? { path, image } : [];
  });
