import type { IncomingMessage, ServerResponse } from "node:http";
import type { Express } from "express";

import { signedInUser } from "./accounts/sign-ins.ts";
import { isSharedImage } from "./content/review/share-links.ts";
import { OWN_PATHS } from "./content/values/own-paths.ts";
import { readCookie } from "./editor/cookies.ts";
import type { Services } from "./editor/screen.ts";
import { createWebhooks } from "./senders/webhooks.ts";
import { checkHealth } from "./site/serving/health.ts";
import { serveMedia } from "./site/serving/media.ts";

const isRead = ({ method }: IncomingMessage) => method === "GET" || method === "HEAD";

/** Routes every request. Only the editor is an Express app, because Express costs three times what a cached page does. */
export function createHandler(services: Services) {
  const { db, siteUrl, site, connections, log } = services;
  const webhooks = createWebhooks({ db, siteUrl, connections, log });
  // Loaded on the first visit, so that the server starts without waiting for the editor's libraries.
  let editor: Promise<Express> | undefined;

  async function route(req: IncomingMessage, res: ServerResponse, url: string, passOn?: () => void) {
    const path = url.replace(/\/?(\?.*)?$/s, "");
    const webhook = OWN_PATHS.webhooks.test(path) && webhooks.get(path);
    if (webhook) return webhook(req, res);
    if (OWN_PATHS.editor.test(path)) {
      editor ??= import("./editor/editor.ts").then(({ createEditor }) => createEditor(services, fail));
      return (await editor)(Object.assign(req, { url }), res);
    }
    if (!isRead(req)) return passOn ? passOn() : refuseWrite(res);
    if (OWN_PATHS.health.test(path)) return checkHealth(db, res);
    const mayPreview = (hash: string) =>
      signedInUser(db, readCookie(req, "postern_images")) !== undefined ||
      isSharedImage(db, new URLSearchParams(url.split("?")[1]).get("token") ?? "", hash);
    if (!serveMedia(req, res, db, path, mayPreview)) await site.serve(req, res, url, passOn);
  }

  function fail(err: unknown, req: IncomingMessage, res: ServerResponse): void {
    log.error({ err, path: req.url?.split("?")[0] }, "request failed");
    if (res.headersSent) res.destroy();
    else sendText(res, 500, "This page could not be built. The server's log has the cause.");
  }

  return (req: IncomingMessage & { originalUrl?: string }, res: ServerResponse, next?: () => void): void => {
    const url = siteUrl.within(req.originalUrl ?? req.url ?? "/");
    if (url === undefined) return next ? next() : sendText(res, 404, `This site is at ${siteUrl.url("/")}`);
    db.changes.catchUpThisTurn();
    if (isRead(req) && site.serveCached(req, res, url)) return;
    route(req, res, url, next).catch((err: unknown) => fail(err, req, res));
  };
}

function sendText(res: ServerResponse, status: number, text: string): void {
  res.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

function refuseWrite(res: ServerResponse): void {
  res
    .writeHead(405, { Allow: "GET, HEAD", "Content-Type": "application/json; charset=utf-8" })
    .end(JSON.stringify({ error: "Deliveries go to /webhooks/<sender>." }));
}
