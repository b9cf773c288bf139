const SURROGATE = /\\ud[89a-f]/i;
/** An escaped backslash and a whole pair are matched too, so that neither is taken for half a character. */
const ESCAPES = /\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f][0-9a-f]{2})/gi;

/**
 * JSON can spell half a character, as when a text was cut inside an emoji, and no address or file can hold one.
 * This replaces each with U+FFFD, in every key and value.
 */
export const wellFormedJson = (json: string): string =>
  SURROGATE.test(json) ? json.replace(ESCAPES, (escape, half) => (half ? "\ufffd" : escape)) : json;

export const parseJson = (json: string) => JSON.parse(wellFormedJson(json));
