export const adminPath = (path: string): string => `${document.body.dataset.admin}${path}`;

export const all = <T extends Element>(selector: string, within: ParentNode = document): T[] => [
  ...within.querySelectorAll<T>(selector),
];

export const one = <T extends Element>(selector: string, within: ParentNode = document): T =>
  within.querySelector<T>(selector)!;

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
      const body = new URLSearchParams(new FormData(form) as unknown as string[][]);
      const { type, status } = await fetch(form.action, { method: "POST", body, redirect: "manual" });
      if (type === "opaqueredirect") return resolve();
      one("[role=alert]", dialog).textContent =
        status === 429 ? "Too many wrong passwords. Try again later." : "The name or the password is wrong.";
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
  await signedIn();
  const response = await fetch(adminPath(path), { method: "POST", body });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw new Error(
    answer.problems?.join(" ") ?? `The server, or a proxy before it, answered ${response.status}.`,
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
