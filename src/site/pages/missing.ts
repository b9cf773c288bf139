import { renderPage } from "../layout.ts";
import type { Page } from "../page.ts";
import type { PageContext } from "../theme.ts";

export function missingPage(context: PageContext, status: 404 | 410, lang = context.settings.language): Page {
  const { t } = context.localeOf(lang);
  const key = status === 410 ? "gone" : "notFound";
  const page = renderPage(
    context,
    "missing",
    { lang, title: t(key), noindex: true },
    { status, advice: t(`${key}Advice`) },
  );
  return { ...page, status, keep: undefined };
}
