import { dayOf } from "../content/values/dates.ts";
import { cardsOf } from "../content/derived/read-lists.ts";
import { picture } from "./picture.ts";
import type { Scene } from "./theme.ts";

export function shownDate({ settings, voice }: Scene, date: string, lang: string) {
  const day = dayOf(date, settings.timeZone);
  return { day, text: voice(lang).formatDay(day) };
}

export const cards = (scene: Scene, articleIds: string[], lang: string, pageLang = lang) =>
  cardsOf(scene.db, articleIds, lang).map((card) => ({
    dir: scene.voice(card.lang).dir,
    picture: picture(scene, card.cover),
    published: shownDate(scene, card.datePublished, pageLang),
    ...card,
  }));
