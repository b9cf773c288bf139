import { getHeapStatistics } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { SiteUrl } from "../../content/values/site-url.ts";
import { Db } from "../../db/db.ts";
import type { Encoding } from "./encode.ts";
import { Site } from "../site.ts";
import { parsePageRequest } from "../page-request.ts";

const db = await Db.open(workerData.dataDir);
const site = new Site(db, new SiteUrl(workerData.siteUrl));

parentPort?.on("message", ({ url, encoding }: { url: string; encoding: Encoding }) => {
  db.changes.catchUp();
  const built = site.build(parsePageRequest(url), encoding);
  parentPort?.postMessage({ ...built, heapBytes: getHeapStatistics().total_heap_size });
});
