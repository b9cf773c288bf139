import { WINDOW_MINUTES } from "../accounts/sign-in-limiter.ts";
import { Refusal, type RefusalCode } from "../refusal.ts";
import { isCrossSite } from "./guards.ts";
import { readForm, UnreadableBody } from "./read-form.ts";
import {
  mayOpen,
  notice,
  OWNERS_ONLY,
  type Screen,
  type ScreenRequest,
  type ScreenResult,
} from "./screen.ts";

const NOT_FOUND = notice(404, "Not found", "There is no such page in the editor.");
const STATUSES: Partial<Record<RefusalCode, number>> = {
  not_allowed: 403,
  not_found: 404,
  too_many: 429,
  unavailable: 503,
};

/** What every screen has in common: who may see it, and what becomes of a form that it refuses. */
export async function answer(screen: Screen, request: ScreenRequest): Promise<ScreenResult> {
  const { req, res, siteUrl, role } = request;
  const posted = req.method === "POST";
  if (posted && isCrossSite(req, siteUrl))
    return notice(403, "Refused", "This form was sent from another site.");
  const isOpen = screen.needs === "nothing";
  if (!isOpen && !role) {
    // The browser still holds the form, and sends it again on a reload.
    return posted
      ? { template: "signed-out", status: 401, title: "Sign in to save" }
      : `/sign-in?next=${encodeURIComponent(req.url.slice("/admin".length))}`;
  }
  if (!mayOpen(request, screen))
    return { ...notice(403, "For owners", "Nothing was changed."), problems: [OWNERS_ONLY] };
  if (req.method === "GET" || req.method === "HEAD") return show(screen, request);

  if (!posted || !screen.submit) {
    const allowed = [screen.show && "GET, HEAD", screen.submit && "POST"].filter(Boolean);
    if (allowed.length === 0) return NOT_FOUND;
    res.set("Allow", allowed.join(", "));
    return notice(405, "Not done", `This address takes no ${req.method}.`);
  }
  try {
    // URL encoding can triple the size, and an article may have 16 MB.
    if (!screen.takesFile) request.form = await readForm(request, isOpen ? "16 kB" : "48 MB");
    return await screen.submit(request);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refused(screen, request, error);
  }
}

async function show(screen: Screen, request: ScreenRequest): Promise<ScreenResult> {
  try {
    return screen.show ? await screen.show(request) : NOT_FOUND;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "not_allowed") return notice(403, "Not done", error.message);
    return error.code === "not_found"
      ? notice(404, "Not found", error.message)
      : notice(422, "Not done", error.message);
  }
}

/** Shows a refused form again as typed. If that is impossible, it shows the typed text for the owner to copy. */
async function refused(screen: Screen, request: ScreenRequest, refusal: Refusal): Promise<ScreenResult> {
  const { res, form } = request;
  const problems = refusal.details;
  const status = refusal instanceof UnreadableBody ? refusal.status : (STATUSES[refusal.code] ?? 422);
  if (refusal.code === "too_many") res.set("Retry-After", String(WINDOW_MINUTES * 60));
  if (screen.takesFile) return void res.status(status).json({ problems });

  const view = refusal instanceof UnreadableBody ? undefined : await show(screen, request);
  if (typeof view === "object" && view.template !== "notice")
    return { ...view, status, problems, typed: Object.fromEntries(form) };
  return { ...notice(status, "Not done", "Nothing was saved."), problems, words: screen.wordsIn?.(form) };
}
