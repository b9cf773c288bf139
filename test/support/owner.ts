import { decodeHTML } from "entities";
import { request } from "./site.ts";

export const PASSWORD = "correct horse battery";

/** A client of the editor that keeps its cookies, as a browser does. */
export function visitor(site, base = "") {
  const cookies = new Map();
  const send = async (path, options = {}) => {
    const Cookie = Array.from(cookies, (pair) => pair.join("=")).join("; ");
    const answer = await request(site.origin, `${base}/admin${path}`, {
      ...options,
      headers: { Cookie, ...options.headers },
    });
    for (const cookie of answer.headers["set-cookie"] ?? []) cookies.set(...cookie.split(";")[0].split("="));
    return answer;
  };
  const post = (path, fields = {}, headers = {}) =>
    send(path, {
      method: "POST",
      body: new URLSearchParams(fields).toString(),
      headers: { "Content-Type": "application/x-www-form-urlencoded", ...headers },
    });
  return {
    cookies,
    send,
    post,
    get: (path = "") => send(path),
    signIn: (password = PASSWORD, headers = {}) => post("/sign-in", { name: "Owner", password }, headers),
  };
}

/** The hidden fields of a page, which a browser would send back. */
export const hiddenFields = ({ text }) =>
  Object.fromEntries(
    Array.from(text.matchAll(/type="hidden" name="(\w+)" value="(.*?)"/g), ([, name, value]) => [
      name,
      decodeHTML(value),
    ]),
  );

export const setupPath = (site) => site.postern.setupUrl().replace(/.*\/admin/, "");

export async function signedInOwner(site, base = "") {
  const owner = visitor(site, base);
  await owner.post(setupPath(site), { name: "owner", password: PASSWORD });
  return owner;
}

export async function signedInEditor(site, owner) {
  await owner.post("/users", { name: "eva", password: PASSWORD, role: "editor" });
  const editor = visitor(site);
  await editor.post("/sign-in", { name: "eva", password: PASSWORD });
  return editor;
}

/** Follows the set-up link in a browser. */
export async function setUp(page, site) {
  await page.goto(site.postern.setupUrl());
  await page.getByLabel("user name").fill("owner");
  await page.getByLabel(/^Password/).fill(PASSWORD);
  await click(page, "Create the first user");
}

/** Presses a button, and waits for the page that it leads to, or for the end of an article's save in place. */
export async function click(page, name) {
  if (["Save", "Sign in"].includes(name) && (await page.locator("#article").count())) {
    await page.getByRole("button", { name, exact: true }).click();
    await page.locator("#article[aria-busy]").waitFor({ state: "detached" });
    return page.waitForLoadState();
  }
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).click()]);
}
