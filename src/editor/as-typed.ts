/** What a browser makes of a stored text when it shows it in a form. */
export const inForm = (text: string): string =>
  text.toWellFormed().replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd");

/** The stored text, byte for byte, if the field was not touched. A touched one keeps its kind of line end. */
export function asTyped(typed: string, stored = ""): string {
  const text = inForm(typed);
  if (text === inForm(stored)) return stored;
  return stored.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}
