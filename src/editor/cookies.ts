import { parse } from "cookie";
import type { Request, Response } from "express";
import { SIGN_IN_MS } from "../accounts/sign-ins.ts";
import type { SiteUrl } from "../content/values/site-url.ts";
import { MEDIA_PATH } from "../media/images.ts";

const COOKIES = {
  postern_sign_in: { path: "/admin", maxAge: SIGN_IN_MS },
  /** The sign-in's token again, so that the editor and its previews get the images of articles that are not public. */
  postern_images: { path: MEDIA_PATH, maxAge: SIGN_IN_MS },
  postern_device: { path: "/admin", maxAge: 365 * 24 * 3600 * 1000 },
};

type Name = keyof typeof COOKIES;

export const readCookie = (req: Pick<Request, "headers">, name: Name): string =>
  parse(req.headers.cookie ?? "")[name] ?? "";

/** An empty value removes the cookie. */
export function setCookie(res: Response, siteUrl: SiteUrl, name: Name, value: string): void {
  res.cookie(name, value, {
    path: siteUrl.href(COOKIES[name].path),
    httpOnly: true,
    sameSite: "lax",
    secure: siteUrl.origin.startsWith("https:"),
    maxAge: value ? COOKIES[name].maxAge : 0,
  });
}
