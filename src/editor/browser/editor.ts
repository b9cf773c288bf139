import { forgetDeletedArticles, forgetOnSigningOut } from "./kept-words.ts";
import { all, chooseFile, failureOf, fieldsOf, one, post, report, signedIn, uploadImage } from "./server.ts";

// An article's form has a script of its own.
const forms = all<HTMLFormElement>("main form[method=post]:not(#article)");
const changed = new Set<HTMLFormElement>(forms.filter((form) => "unsaved" in form.dataset));

addEventListener("beforeunload", (event) => {
  if (changed.size > 0) event.preventDefault();
});

/** With these statuses the server shows the form again, with what was typed. */
const REFUSALS = [404, 409, 422];

for (const form of document.querySelector("#sign-in-again") ? forms : []) {
  let cleared = false;
  let sending = false;
  /** The page is left only once it is known that the words are saved, or that the next page has them. */
  const send = async (button: HTMLButtonElement | null) => {
    await signedIn();
    if (form.querySelector("textarea")) {
      // A double click must not make two articles.
      if (sending) return;
      sending = true;
      const body = fieldsOf(form, button);
      const response = await fetch(form.action, { method: "POST", body }).finally(() => (sending = false));
      if (response.redirected) {
        // What was typed while the save was on its way still gets the warning.
        if (String(fieldsOf(form, button)) === String(body)) changed.delete(form);
        return location.assign(response.url);
      }
      if (!REFUSALS.includes(response.status)) throw await failureOf(response);
    }
    changed.delete(form);
    cleared = true;
    form.requestSubmit(button);
    cleared = false;
  };
  if (!("holdsNoWork" in form.dataset)) form.addEventListener("input", () => changed.add(form));
  form.addEventListener("submit", (event) => {
    const button = event.submitter as HTMLButtonElement | null;
    if (cleared || button?.formTarget) return;
    event.preventDefault();
    if (!button?.dataset.confirm || confirm(button.dataset.confirm)) send(button).catch(report);
  });
}

for (const button of all<HTMLButtonElement>("[data-copy]")) {
  button.addEventListener("click", () => {
    const field = one<HTMLInputElement>("input", button.parentElement!);
    field.select();
    navigator.clipboard?.writeText(field.value).then(() => (button.textContent = "Copied"), report);
  });
}

for (const field of all<HTMLElement>(".image-field")) {
  const [input, preview] = [one<HTMLInputElement>("input", field), one<HTMLImageElement>("img", field)];
  input.addEventListener("input", () => (preview.hidden = true));
  one("button", field).addEventListener("click", () => {
    uploadImage().then(({ path, href }) => {
      input.value = path;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      Object.assign(preview, { src: href, hidden: false });
    }, report);
  });
}

for (const button of all<HTMLButtonElement>("#upload-export")) {
  const upload = async () => {
    const file = await chooseFile(".xml,.json,.md,.markdown");
    const query = new URLSearchParams({
      name: file.name,
      oldSite: one<HTMLInputElement>("[name=oldSite]").value,
    });
    Object.assign(button, { disabled: true, textContent: "Uploading…" });
    await post(`/import/upload?${query.toString()}`, file).finally(() =>
      Object.assign(button, { disabled: false, textContent: "Choose a file" }),
    );
    location.reload();
  };
  button.addEventListener("click", () => void upload().catch(report));
}

const signOut = document.querySelector("form.account");
signOut?.addEventListener("submit", forgetOnSigningOut);
// If this fails, the next page asks again.
if (signOut) forgetDeletedArticles().catch(() => {});
