/** An answer to a reader, before it is encoded. */
export interface Page {
  status: number;
  contentType?: string;
  body: string;
  location?: string;
  /** How the cache may hold it, if at all: a stranger can ask for endlessly many searches and 404s. */
  keep?: "page" | "list";
  /** Its address changes whenever it does. */
  immutable?: boolean;
  headers?: Record<string, string>;
}

export const HTML = "text/html; charset=utf-8";

export const redirect = (location: string): Page => ({ status: 301, body: "", location });

export const file = (type: string, body: string): Page => ({
  status: 200,
  contentType: `${type}; charset=utf-8`,
  body,
  keep: "page",
});
