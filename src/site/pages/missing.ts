import { renderPage } from "../layout.ts";
import type { Page } from "../page.ts";
import type { Scene } from "../theme.ts";

export function missingPage(scene: Scene, status: 404 | 410, lang = scene.settings.language): Page {
  const { t } = scene.voice(lang);
  const key = status === 410 ? "gone" : "notFound";
  const page = renderPage(
    scene,
    "missing",
    { lang, title: t(key), noindex: true },
    { status, advice: t(`${key}Advice`) },
  );
  return { ...page, status, keep: undefined };
}
