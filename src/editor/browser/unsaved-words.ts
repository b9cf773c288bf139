import { allKeptWords, forget, keep, type KeptWords, newKey } from "./kept-words.ts";
import { all, fieldsOf, one, report, signedIn } from "./server.ts";

const KEEP_AFTER_MS = 300;
/** Names the words that this tab has taken to the comparison with a newer version. */
const COMPARED = "postern-compared";

export type UnsavedWords = ReturnType<typeof watchUnsavedWords>;

/** Keeps a copy of what is typed into an article's form, warns before it is left, and offers earlier copies back. */
export function watchUnsavedWords(form: HTMLFormElement) {
  const key = newKey();
  let saved = "unsaved" in form.dataset ? undefined : String(fieldsOf(form));
  let timer: number | undefined;
  let mayLeave = false;
  const exist = () => String(fieldsOf(form)) !== saved;

  function keepNow() {
    clearTimeout(timer);
    timer = undefined;
    const { user = "", article = "", lang = "" } = form.dataset;
    const fields = String(fieldsOf(form));
    try {
      if (fields === saved) return forget(key);
      keep(key, { user, article, lang, time: Date.now(), action: form.action, fields });
      // Words that were brought back are this tab's from now on.
      if (form.dataset.unsaved) forget(form.dataset.unsaved);
    } catch {
      report(new Error("This browser has no room for a copy of your unsaved words. Save them soon."));
    }
  }

  form.addEventListener("input", () => (timer ??= setTimeout(keepNow, KEEP_AFTER_MS)));
  document.addEventListener("visibilitychange", () => timer && keepNow());
  addEventListener("beforeunload", (event) => !mayLeave && exist() && event.preventDefault());
  if (saved === undefined) {
    keepNow();
    // Otherwise a reload would post the same words again, in place of the newer ones.
    history.replaceState(null, "", form.action);
  }

  return {
    exist,
    offerEarlier() {
      const isSettled = new URLSearchParams(location.search).get("done") === "settled";
      if (isSettled) forget(sessionStorage.getItem(COMPARED) ?? "");
      sessionStorage.removeItem(COMPARED);
      for (const words of allKeptWords()) if (words.key !== key && belongsTo(form, words)) offer(words);
    },
    /** `isAll` says that nothing was typed while the save was on its way. */
    noteSave(isAll: boolean) {
      saved = isAll ? String(fieldsOf(form)) : undefined;
      keepNow();
    },
    /** The copy stays until the comparison is settled. */
    compareWithNewerVersion() {
      keepNow();
      sessionStorage.setItem(COMPARED, key);
      mayLeave = true;
      form.submit();
    },
  };
}

/** A translation that was never saved has no page of its own yet, so it is offered on the article's other pages. */
function belongsTo({ dataset }: HTMLFormElement, { user, article, lang }: KeptWords): boolean {
  const hasOwnPage = all<HTMLElement>(".languages a").some((link) => link.lang === lang);
  return user === dataset.user && article === dataset.article && (lang === dataset.lang || !hasOwnPage);
}

function offer(words: KeptWords & { key: string }): void {
  const offers = one<HTMLElement>("#kept-words");
  const banner = document.importNode(
    one<HTMLTemplateElement>("template", offers).content.firstElementChild!,
    true,
  );
  const time = new Date(words.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const language = new Intl.DisplayNames("en", { type: "language" }).of(words.lang);
  one("span", banner).textContent = `You have unsaved words in ${language} from ${time}.`;
  one("[name=bringBack]", banner).addEventListener("click", () => void bringBack(words).catch(report));
  one("[name=discard]", banner).addEventListener("click", () => {
    if (!confirm("Discard these words for good?")) return;
    forget(words.key);
    banner.remove();
    offers.hidden = !offers.querySelector("p");
  });
  offers.append(banner);
  offers.hidden = false;
}

/** The server puts the words into a form, as it does with one that it has refused. */
async function bringBack({ key, action, fields }: KeptWords & { key: string }): Promise<void> {
  await signedIn();
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  for (const [name, value] of [...new URLSearchParams(fields), ["broughtBack", key]])
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  document.body.appendChild(form).submit();
}
