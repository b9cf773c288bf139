export const adminPath = (path: string): string => `${document.body.dataset.admin}${path}`;

export const all = <T extends Element>(selector: string, within: ParentNode = document): T[] => [
  ...within.querySelectorAll<T>(selector),
];

export const one = <T extends Element>(selector: string, within: ParentNode = document): T =>
  within.querySelector<T>(selector)!;

export const fieldsOf = (form: HTMLFormElement, button?: HTMLElement | null): URLSearchParams =>
  new URLSearchParams(new FormData(form, button) as unknown as string[][]);

export function report(error: unknown): void {
  const alert = one<HTMLElement>("#alert");
  alert.textContent =
    error instanceof TypeError
      ? "The server cannot be reached. Nothing is lost: try again."
      : (error as Error).message;
  alert.hidden = false;
}

/** Resolves once the user is signed in, which may take a dialog. It does not resolve if they close that. */
export async function signedIn(): Promise<void> {
  const answer = await fetch(adminPath("/signed-in"));
  if (!answer.ok) throw new TypeError(answer.statusText);
  if ((await answer.json()).signedIn) return;
  const dialog = one<HTMLDialogElement>("#sign-in-again");
  const form = one<HTMLFormElement>("form", dialog);
  dialog.showModal();
  await new Promise<void>((resolve) => {
    const attempt = async () => {
      const response = await fetch(form.action, { method: "POST", body: fieldsOf(form), redirect: "manual" });
      if (response.type === "opaqueredirect") return resolve();
      one("[role=alert]", dialog).textContent = (await failureOf(response)).message;
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt().catch(report);
    };
  });
  form.reset();
  dialog.close();
}

export async function post<Answer>(path: string, body: BodyInit): Promise<Answer> {
  // A new attempt makes the last one's error out of date.
  if (body instanceof Blob) one<HTMLElement>("#alert").hidden = true;
  await signedIn();
  const response = await fetch(adminPath(path), { method: "POST", body });
  if (!response.ok) throw await failureOf(response);
  return response.json();
}

export async function failureOf(response: Response): Promise<Error> {
  const isPage = !response.headers.get("Content-Type")?.includes("json");
  const reason = isPage
    ? new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main [role=alert]")
        ?.textContent
    : (await response.json()).problems?.join(" ");
  return new Error(
    reason?.trim() || `The server, or a proxy before it, answered ${response.status}. Nothing is lost.`,
  );
}

export function chooseFile(accept: string): Promise<File> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.click();
  return new Promise((resolve) =>
    input.addEventListener("change", () => input.files?.[0] && resolve(input.files[0])),
  );
}

export const uploadImage = async () =>
  post<{ path: string; href: string }>(
    "/images",
    await chooseFile("image/jpeg,image/png,image/webp,image/gif,image/avif"),
  );
