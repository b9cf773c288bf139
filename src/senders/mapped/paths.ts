// A path names a value in a payload: `data.articles.0.title`. A dot that is part of a key is written `\.`.

export const stepsOf = (path: string): string[] =>
  path.split(/(?<!\\)\./).map((step) => step.replaceAll("\\.", "."));

export const pathOf = (steps: string[]): string => steps.map((step) => step.replaceAll(".", "\\.")).join(".");

const hasChildren = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export const valueAt = (payload: unknown, steps: string[]): unknown =>
  steps.reduce(
    (parent, step) => (hasChildren(parent) && Object.hasOwn(parent, step) ? parent[step] : undefined),
    payload,
  );

export interface SampleField {
  steps: string[];
  value: unknown;
}

const MOST_FIELDS = 500;

/** The fields of a sample, the outermost first. The first item of a list stands for them all. */
export function fieldsOf(sample: object): SampleField[] {
  const fields: SampleField[] = [{ steps: [], value: sample }];
  for (const { steps, value } of fields) {
    if (!hasChildren(value)) continue;
    const children = Object.entries(Array.isArray(value) ? value.slice(0, 1) : value);
    for (const [key, child] of children.slice(0, MOST_FIELDS + 1 - fields.length))
      fields.push({ steps: [...steps, key], value: child });
  }
  return fields.slice(1);
}

/**
 * One payload for each item of the lists that `steps` leads through, with that item as the only one of its list.
 * A platform that sends `articles` when it has several often sends `article` when it has one.
 */
export function* oneByOne(value: unknown, [step, ...rest]: string[]): Generator<unknown> {
  if (step === "0") {
    for (const item of [value ?? []].flat()) for (const one of oneByOne(item, rest)) yield [one];
  } else if (step !== undefined && hasChildren(value)) {
    const child = valueAt(value, [step]) ?? valueAt(value, [step.replace(/s$/, "")]);
    for (const one of oneByOne(child, rest)) yield { ...value, [step]: one };
  } else {
    yield value;
  }
}
