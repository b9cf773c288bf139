import type { IncomingMessage, ServerResponse } from "node:http";
import express, { type ErrorRequestHandler, type Router } from "express";
import { type Logger, pino } from "pino";
import { startBackground } from "./background.ts";
import { readConfig, siteUrlOf } from "./config.ts";
import { SiteAddress } from "./content/site-address.ts";
import { Db } from "./db/db.ts";
import { newToken } from "./editor/accounts/sign-ins.ts";
import { listUsers } from "./editor/accounts/users.ts";
import { FETCH_POLICIES } from "./media/fetch.ts";
import { MEDIA_PATH } from "./media/images.ts";
import { Connections } from "./senders/connections.ts";
import { senders } from "./senders/index.ts";
import { type Environment, isOpen, settingNames } from "./senders/secrets.ts";
import { webhooks } from "./senders/webhooks.ts";
import { serveMedia } from "./site/media.ts";
import { Site } from "./site/site.ts";

export interface PosternOptions {
  /** Where the database, the media and the theme are kept. Default: `POSTERN_DATA_DIR`, or `./data`. */
  dataDir?: string;
  /** The public address, with the path that the handler answers under. Default: `POSTERN_SITE_URL`. */
  siteUrl?: string;
  /** Where settings and secrets are read from. Default: `process.env`. */
  env?: Environment;
  log?: Logger;
}

export interface Postern {
  handler: (req: IncomingMessage, res: ServerResponse) => void;
  /** Each sender's address, and what to set if it is still closed. */
  webhooks(): { url: string; open: boolean; settings: string }[];
  /** The link that creates the first user, while there is none. */
  setupUrl(): string | undefined;
  close(): Promise<void>;
}

export async function createPostern(options: PosternOptions = {}): Promise<Postern> {
  const { env = process.env, log = pino() } = options;
  const config = readConfig({
    POSTERN_DATA_DIR: options.dataDir ?? env.POSTERN_DATA_DIR,
    POSTERN_SITE_URL: options.siteUrl ?? env.POSTERN_SITE_URL,
    POSTERN_FETCH: env.POSTERN_FETCH,
  });
  const address = new SiteAddress(siteUrlOf(config));
  const db = await Db.open(config.dataDir);
  const site = new Site(db, address);
  const connections = new Connections(db, env);
  const setupToken = newToken();
  const stopBackground = startBackground(db, FETCH_POLICIES[config.fetch], log);

  const failed: ErrorRequestHandler = (err, req, res, _next) => {
    // Express reports an address that it cannot decode this way.
    if (err instanceof URIError) return void res.status(404).type("text").send("Not found.\n");
    log.error({ err, path: req.path }, "request failed");
    res.status(500).type("text").send("This page could not be built. The server's log has the cause.\n");
  };
  const app = express().disable("x-powered-by").disable("etag").enable("case sensitive routing");
  app.set("trust proxy", "loopback, uniquelocal");
  app.get("/healthz", (_req, res) => {
    db.get(db.selectFrom("changes").select("id").limit(1));
    res.set("Cache-Control", "no-store").json({ ok: true });
  });
  app.use(webhooks({ db, site: address, connections, log }));
  // Loaded on the first visit, since most of a server's life has no editor in it.
  let ownersPages: Promise<Router> | undefined;
  app.all(/^\/(admin|_postern\/editor)(\/|$)/, async (req, res, next) => {
    ownersPages ??= import("./editor/editor.ts").then(({ editor }) =>
      editor({ db, address, site, connections, setupToken }),
    );
    (await ownersPages)(req, res, next);
  });
  app.get(`${MEDIA_PATH}/:name`, serveMedia(config.dataDir));
  app.use((req, res) => {
    if (isRead(req)) site.serve(req, res, req.url);
    else res.status(405).set("Allow", "GET, HEAD").json({ error: "Deliveries go to /webhooks/<sender>." });
  });
  app.use(failed);

  return {
    handler(req, res) {
      const url = address.within(req.url ?? "/");
      if (url === undefined) return void res.writeHead(404).end(`This site is at ${address.url("/")}\n`);
      db.changes.catchUpThisTurn();
      // Express alone would cost three times what a cached page does.
      if (isRead(req) && site.serveCached(req, res, url)) return;
      req.url = url;
      app(req, res);
    },
    webhooks: () =>
      senders.map((sender) => ({
        url: address.url(`/webhooks/${sender.name}`),
        open: isOpen(sender, connections.secretsOf(sender)),
        settings: settingNames(sender),
      })),
    setupUrl: () =>
      listUsers(db).length === 0 ? `${address.url("/admin/setup")}?token=${setupToken}` : undefined,
    async close() {
      await stopBackground();
      await db.close();
    },
  };
}

const isRead = ({ method }: IncomingMessage) => method === "GET" || method === "HEAD";
