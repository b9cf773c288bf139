import type { Request, Response } from "express";
import type { SiteAddress } from "../content/site-address.ts";
import type { Db } from "../db/db.ts";
import type { Connections } from "../senders/connections.ts";
import type { Site } from "../site/site.ts";
import type { Guesses } from "./accounts/guesses.ts";

export interface Services {
  db: Db;
  address: SiteAddress;
  site: Site;
  connections: Connections;
  /** Whoever has it may create the first user. */
  setupToken: string;
}

/** A posted form, or a query. A missing field reads as empty. */
export class Fields extends URLSearchParams {
  text(name: string): string {
    return (this.get(name) ?? "").replace(/\r\n?/g, "\n");
  }

  line(name: string): string {
    return this.text(name).trim();
  }

  lines(name: string): string[] {
    return this.text(name)
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  }
}

export interface Visit extends Services {
  req: Request;
  res: Response;
  guesses: Guesses;
  /** Empty on the screens that need no sign-in. */
  user: string;
  /** The `:id` in the screen's path. */
  id: string;
  query: Fields;
  form: Fields;
}

export interface View {
  template: string;
  title: string;
  status?: number;
  [data: string]: unknown;
}

/** A page to show, or a path below `/admin` to go to, or nothing if the answer has been sent. */
export type Outcome = View | string | undefined;

export interface Screen {
  path: string;
  open?: boolean;
  /** Also called after `submit` has refused a form, which is then shown again with what was typed. */
  show?: (visit: Visit) => Outcome | Promise<Outcome>;
  submit?: (visit: Visit) => Outcome | Promise<Outcome>;
  /** Its `submit` reads the request's body itself. */
  takesFile?: boolean;
}
