/** An answer to a reader, before it is encoded. */
export interface Page {
  status: number;
  contentType?: string;
  body: string;
  location?: string;
  /** Whether the page cache may hold it. A stranger can ask for endlessly many of the others. */
  keep?: boolean;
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
  keep: true,
});
