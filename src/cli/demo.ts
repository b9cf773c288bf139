import { randomBytes } from "node:crypto";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { saveSettings } from "../content/structure/settings.ts";
import { Db } from "../db/db.ts";
import { packageFile } from "../package-file.ts";
import { autopseo } from "../senders/autopseo/index.ts";
import { aioTracking } from "../senders/platforms/aio-tracking.ts";
import { secretsOf } from "../senders/secrets.ts";
import { serveCovers } from "./demo-covers.ts";
import { post } from "./send.ts";
import { startServer, untilStopped } from "./serve.ts";

const SETTINGS = {
  name: "Slow Pour",
  description: "Plain answers about brewing better coffee at home.",
  callToAction: { text: "New articles arrive every week or so.", label: "Follow the feed", url: "/feed.xml" },
};

export async function demo(): Promise<void> {
  const stopRequested = untilStopped();
  const dataDir = await mkdtemp(join(tmpdir(), "postern-demo-"));
  const secret = `whsec_${randomBytes(24).toString("hex")}`;
  const env = {
    PORT: process.env.PORT,
    POSTERN_DATA_DIR: dataDir,
    POSTERN_FETCH: "any",
    AUTOPSEO_SECRET: secret,
    AIO_WEBHOOK_SECRET: secret,
  };
  const db = await Db.open(dataDir);
  let server;
  try {
    await db.write(() => saveSettings(db, SETTINGS));

    server = await startServer(env, pino({ level: "warn" }));
    const coverUrl = await serveCovers();
    for (const sender of [autopseo, aioTracking]) {
      const folder = packageFile("docs/examples", sender.name);
      for (const [number, name] of (await readdir(folder)).entries()) {
        const payload = JSON.parse(await readFile(join(folder, name), "utf8"));
        if (payload.article && !name.startsWith("how-")) payload.article.cover = { url: coverUrl(number) };
        const body = Buffer.from(JSON.stringify(payload));
        const answer = await post(
          `http://127.0.0.1:${server.port}/webhooks/${sender.name}`,
          body,
          sender.sign(body, secretsOf(sender, env)),
        );
        if (!answer.ok) throw new Error(`${name} was refused: ${await answer.text()}`);
      }
    }
    console.log("\nDrawing the covers…");
    while (db.get(db.selectFrom("jobs").select("id").where("error", "is", null))) await sleep(100);
    console.log(`The demo is ready at ${server.siteUrl}. Its secret is ${secret}. Ctrl-C deletes it.`);
    await stopRequested;
  } finally {
    await server?.stop();
    await db.close();
    await rm(dataDir, { recursive: true });
  }
}
