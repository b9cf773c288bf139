import { isReserved } from "./own-paths.ts";

const LONGEST_PATH = 500;
const MOST_SEGMENTS = 20;

/** A path as it is stored: decoded, in NFC and with no final slash. A lone `%` is an ordinary character. */
export function normalisePath(path: string): string {
  const decoded = path.replace(/(%(?!2f)[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
  return decoded.normalize("NFC").replace(/(?<=[^/])\/$/, "");
}

export function malformation(path: string): string | undefined {
  const segments = path.split("/").slice(1);
  if (!path.startsWith("/")) return "must start with a slash";
  if (path.length > LONGEST_PATH) return `is longer than ${LONGEST_PATH} characters`;
  if (segments.length > MOST_SEGMENTS) return `has more than ${MOST_SEGMENTS} segments`;
  if (segments.some((segment) => /^\.{0,2}$/.test(segment))) return 'has an empty, "." or ".." segment';
  if (/[?#\\\p{Cc}\p{Surrogate}]/u.test(path)) return "holds ?, #, \\ or a control character";
  if (/%[0-9a-f]{2}/i.test(path)) return "holds an escape that stands for no character of a path";
  return undefined;
}

/** Why no page can live at a normalised path, if there is a reason. */
export const pathProblem = (path: string): string | undefined =>
  malformation(path) ?? (isReserved(path) ? "is reserved by Postern" : undefined);

export const encodePath = (path: string): string => encodeURI(path);

/** `/a/b/c` lies below `/a` and `/a/b`. */
export function ancestorsOf(path: string): string[] {
  const segments = path.split("/");
  return segments.slice(2).map((_, index) => segments.slice(0, index + 2).join("/"));
}

/** Keeps the letters of every script. */
export function slugify(words: string): string {
  const slug = words
    .normalize("NFC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return Array.from(slug).slice(0, 100).join("").replace(/^-|-$/g, "");
}

export const isWebAddress = (text: string): boolean =>
  /^https?:\/\/[^\s\p{Cc}/]\P{Cc}*$/iu.test(text) && URL.canParse(text);
