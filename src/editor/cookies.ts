import { parse } from "cookie";
import type { Request, Response } from "express";
import type { SiteUrl } from "../content/values/site-url.ts";
import { SIGN_IN_MS } from "../accounts/sign-ins.ts";

const LIFETIMES = { postern_sign_in: SIGN_IN_MS, postern_device: 365 * 24 * 3600 * 1000 };

type Name = keyof typeof LIFETIMES;

export const readCookie = (req: Request, name: Name): string => parse(req.headers.cookie ?? "")[name] ?? "";

/** An empty value removes the cookie. */
export function setCookie(res: Response, siteUrl: SiteUrl, name: Name, value: string): void {
  res.cookie(name, value, {
    path: siteUrl.href("/admin"),
    httpOnly: true,
    sameSite: "lax",
    secure: siteUrl.origin.startsWith("https:"),
    maxAge: value ? LIFETIMES[name] : 0,
  });
}
