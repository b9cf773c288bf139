import express, { type ErrorRequestHandler, type Express, type Request, type Response } from "express";
import { countRefusedTexts } from "../content/refused-texts.ts";
import { packageFile } from "../package-file.ts";
import { Refusal } from "../refusal.ts";
import { readCookie } from "./accounts/cookies.ts";
import { Guesses, TooManyGuesses, WINDOW_MINUTES } from "./accounts/guesses.ts";
import { signedInUser } from "./accounts/sign-ins.ts";
import { EDITOR_HEADERS, isCrossSite } from "./guards.ts";
import { Fields, type Outcome, type Screen, type Services, type View, type Visit } from "./screen.ts";
import { screens } from "./screens/index.ts";
import { editorTemplates } from "./templates.ts";

const formReader = (limit: string) =>
  express.text({ type: "application/x-www-form-urlencoded", limit, inflate: false });
// A form spells one byte as up to three.
const [readOpenForm, readForm] = [formReader("16kb"), formReader("48mb")];

const notice = (status: number, title: string, text: string): View => ({
  template: "notice",
  status,
  title,
  text,
});
const NOT_FOUND = notice(404, "Not found", "There is no such page in the editor.");

/** The owner's pages, under `/admin`. */
export function createEditor(
  services: Services,
  fail: (error: unknown, req: Request, res: Response) => void,
): Express {
  const { db, address, site } = services;
  const templates = editorTemplates(services);
  const guesses = new Guesses();

  const serve = (screen: Screen) => async (req: Request, res: Response) => {
    const user = signedInUser(db, readCookie(req, "postern_sign_in")) ?? "";
    const query = new Fields(req.url.replace(/^[^?]*/, ""));
    const visit = {
      ...services,
      req,
      res,
      guesses,
      user,
      id: String(req.params.id ?? ""),
      query,
      form: new Fields(),
    };
    const outcome = await answer(screen, visit);
    if (typeof outcome === "string") return res.redirect(303, `${address.basePath}/admin${outcome}`);
    if (!outcome) return;
    const frame = {
      user,
      site: site.scene.settings,
      conflicts: user && countRefusedTexts(db),
      area: req.path.split("/")[2] ?? "",
      done: query.get("done"),
    };
    res
      .status(outcome.status ?? 200)
      .send(templates.render(`${outcome.template}.njk`, { ...frame, ...outcome }));
  };

  const app = express().disable("x-powered-by").disable("etag").enable("case sensitive routing");
  app.set("trust proxy", "loopback, uniquelocal");
  app.use("/_postern/editor", express.static(packageFile("dist/browser"), { index: false, redirect: false }));
  app.use("/admin", (_req, res, next) => {
    res.set(EDITOR_HEADERS);
    next();
  });
  for (const screen of screens) app.all(`/admin${screen.path}`, serve(screen));
  app.all("/admin/*rest", serve({ path: "" }));
  const failed: ErrorRequestHandler = (error, req, res, _next) => {
    // Express reports an address that it cannot decode this way.
    if (error instanceof URIError) res.status(404).type("text").send("Not found.\n");
    else fail(error, req, res);
  };
  return app.use(failed);
}

async function answer(screen: Screen, visit: Visit): Promise<Outcome> {
  const { req, res, address, user } = visit;
  const posted = req.method === "POST";
  if (posted && isCrossSite(req, address))
    return notice(403, "Refused", "This form was sent from another site.");
  if (!screen.open && !user) {
    // The browser still holds the form, and sends it again on a reload.
    return posted
      ? { template: "signed-out", status: 401, title: "Sign in to save" }
      : `/sign-in?next=${encodeURIComponent(req.url.slice("/admin".length))}`;
  }
  if (!posted || !screen.submit) return show(screen, visit);

  if (req.readableDidRead)
    return notice(
      503,
      "Not done",
      "A body parser ahead of Postern has consumed this form. Mount Postern before it.",
    );
  if (!screen.takesFile) {
    const failure = await new Promise((done) => (screen.open ? readOpenForm : readForm)(req, res, done));
    if (failure)
      return notice(
        413,
        "Too large",
        "The form is too large, or did not arrive whole. Go back: what you typed is still there.",
      );
    visit.form = new Fields(typeof req.body === "string" ? req.body : "");
  }
  try {
    return await screen.submit(visit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof TooManyGuesses) res.set("Retry-After", String(WINDOW_MINUTES * 60));
    const status = error instanceof TooManyGuesses ? 429 : error.code === "unavailable" ? 503 : 422;
    if (screen.takesFile) return void res.status(status).json({ problems: error.details });
    const view = screen.show
      ? await show(screen, visit)
      : notice(status, "Not done", "Go back and try again.");
    return typeof view === "object"
      ? { status, ...view, problems: error.details, typed: Object.fromEntries(visit.form) }
      : view;
  }
}

async function show(screen: Screen, visit: Visit): Promise<Outcome> {
  try {
    return screen.show ? await screen.show(visit) : NOT_FOUND;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.code === "not_found" ? NOT_FOUND : notice(422, "Not done", error.message);
  }
}
