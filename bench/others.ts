import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flatPost, range } from "./articles.ts";
import { eachOnce, readRate, report } from "./load.ts";
import { type Postern, SECRET } from "./postern.ts";

/** A sender of flat HTML, which has to be split into sections, and the images that come with every page. */
export async function otherInterfaces(postern: Postern): Promise<void> {
  const headers = { Authorization: `Bearer ${SECRET}` };
  const bodies = range(1000).map((id) => JSON.stringify({ id, ...flatPost(id) }));
  const delivered = await eachOnce(bodies, (body) =>
    postern.request("/webhooks/generic", { method: "POST", body, headers }),
  );
  report("deliveries of flat HTML a second, and their p99 in ms", delivered.rate, delivered.p99);

  const folder = join(postern.dataDir, "media");
  const names = range(100).map(() => `${randomBytes(32).toString("hex")}-800.webp`);
  mkdirSync(folder, { recursive: true });
  for (const name of names) writeFileSync(join(folder, name), randomBytes(40_000));
  report(
    "images of 40 KB a second",
    await readRate(
      postern.origin,
      names.map((name) => `/_postern/media/${name}`),
      "identity",
    ),
  );
}
