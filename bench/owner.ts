import type { Postern } from "./postern.ts";

/** Follows the set-up link, and returns the headers of a signed-in request. */
export async function signIn(postern: Postern): Promise<Record<string, string>> {
  const { headers } = await postern.request(
    /\/admin\/setup\S+/.exec(postern.greeting)?.[0] ?? "/admin/sign-in",
    {
      method: "POST",
      headers: { "Content-Type": "application/x-www-form-urlencoded" },
      body: "name=owner&password=only+for+a+benchmark",
    },
  );
  return { Cookie: String(headers["set-cookie"]).split(";")[0] ?? "" };
}
