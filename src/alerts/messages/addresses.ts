// What each setting may hold. The values are secrets, so no complaint about one repeats it.
import * as z from "zod";
import { unlessBlank, webAddress } from "../../content/values/fields.ts";

const OPTIONS = ["from", "ignoreTLS", "tls.rejectUnauthorized"];

const mailAddress = z
  .string()
  .regex(/^[^\s@,;<>"]+@[^\s@,;<>"]+$/, "must be one mail address, such as you@example.com");

const isMailAddress = (text: string) => mailAddress.safeParse(text).success;

function smtpProblem(address: string): string | undefined {
  const url = URL.parse(address);
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || url.pathname.length > 1 || url.hash)
    return "must look like smtps://user:password@mail.example.com, with any / ? or # in the password written as %2F, %3F or %23";
  if ([...url.searchParams.keys()].some((name) => !OPTIONS.includes(name)))
    return `takes only the options ${OPTIONS.join(", ")}`;
  const from = url.searchParams.get("from");
  return from === null || isMailAddress(from) ? undefined : "must have a mail address after from=";
}

const trimmed = (schema: z.ZodType<string, string>) => unlessBlank(z.string().trim().pipe(schema));

export const messageSettings = z.object({
  POSTERN_NOTIFY_URL: trimmed(webAddress),
  POSTERN_SMTP_URL: trimmed(
    z.string().superRefine((address, context) => {
      const message = smtpProblem(address);
      if (message) context.addIssue({ code: "custom", message });
    }),
  ),
  POSTERN_NOTIFY_EMAIL: trimmed(mailAddress),
});
