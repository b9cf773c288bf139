import type { IncomingMessage, ServerResponse } from "node:http";
import express, { type ErrorRequestHandler, type Request, type Response, type Router } from "express";
import type { Logger } from "pino";
import type { Services } from "./editor/screen.ts";
import { MEDIA_PATH } from "./media/images.ts";
import { webhooks } from "./senders/webhooks.ts";
import { serveMedia } from "./site/media.ts";

const isRead = ({ method }: IncomingMessage) => method === "GET" || method === "HEAD";

export function createHandler(services: Services, log: Logger) {
  const { db, address, site } = services;
  const passOn = new WeakMap<IncomingMessage, () => void>();
  const app = createApp(services, log, passOn);

  return (req: IncomingMessage & { originalUrl?: string }, res: ServerResponse, next?: () => void): void => {
    const url = address.within(req.originalUrl ?? req.url ?? "/");
    if (url === undefined)
      return next ? next() : void res.writeHead(404).end(`This site is at ${address.url("/")}\n`);
    db.changes.catchUpThisTurn();
    // Express alone would cost three times what a cached page does.
    if (isRead(req) && site.serveCached(req, res, url)) return;
    if (next) passOn.set(req, asItCame(req as Request, res as Response, next));
    req.url = url;
    app(req, res);
  };
}

/** An Express app makes a request its own. This gives it back to the host's app unchanged. */
function asItCame(req: Request, res: Response, next: () => void): () => void {
  const { url, baseUrl, params, next: hostsNext } = req;
  const prototypes = [req, res].map((object) => [object, Object.getPrototypeOf(object)] as const);
  return () => {
    for (const [object, prototype] of prototypes) Object.setPrototypeOf(object, prototype);
    Object.assign(req, { url, baseUrl, params, next: hostsNext });
    next();
  };
}

function createApp(services: Services, log: Logger, passOn: WeakMap<IncomingMessage, () => void>) {
  const { db, address, site, connections } = services;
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
    ownersPages ??= import("./editor/editor.ts").then(({ editor }) => editor(services));
    (await ownersPages)(req, res, next);
  });
  app.get(`${MEDIA_PATH}/:name`, serveMedia(db.dataDir));
  app.use(async (req, res) => {
    const next = passOn.get(req);
    if (isRead(req)) await site.serve(req, res, req.url, next);
    else if (next) next();
    else res.status(405).set("Allow", "GET, HEAD").json({ error: "Deliveries go to /webhooks/<sender>." });
  });

  const failed: ErrorRequestHandler = (err, req, res, _next) => {
    // Express reports an address that it cannot decode this way.
    if (err instanceof URIError) return void res.status(404).type("text").send("Not found.\n");
    log.error({ err, path: req.path }, "request failed");
    res.status(500).type("text").send("This page could not be built. The server's log has the cause.\n");
  };
  return app.use(failed);
}
