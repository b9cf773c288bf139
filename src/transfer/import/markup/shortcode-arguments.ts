/** `a="1" b=2 third` as WordPress and Hugo write it. Values with no name are numbered from 0. */
export function shortcodeArguments(text: string): Record<string, string | undefined> {
  let position = 0;
  const found = text.matchAll(/(?:([\w-]{1,40})=)?(?:"([^"]*)"|'([^']*)'|(\S+))/g);
  return Object.fromEntries(
    Array.from(found, ([, name, ...values]) => [
      name?.toLowerCase() ?? position++,
      values.find((value) => value !== undefined),
    ]),
  );
}
