import express, { type RequestHandler } from "express";
import { Refusal } from "../refusal.ts";
import { Fields, type ScreenRequest } from "./screen.ts";

const FORM = "application/x-www-form-urlencoded";

export class UnreadableBody extends Refusal {
  readonly status: number;

  constructor(status: number, reason: string) {
    super("invalid", reason);
    this.status = status;
  }
}

/** Runs one of Express's body parsers, and puts its failure into words. */
export async function readBody(
  { req, res }: ScreenRequest,
  parser: RequestHandler,
  tooLarge: string,
): Promise<unknown> {
  if (req.readableDidRead)
    throw new UnreadableBody(
      503,
      "A body parser ahead of Postern has consumed this form. Mount Postern before it.",
    );
  const failure: unknown = await new Promise((done) => void parser(req, res, done));
  if (!failure) return req.body;
  const { status = 400, message } = failure as Error & { status?: number };
  throw new UnreadableBody(status, status === 413 ? tooLarge : `The request cannot be read: ${message}.`);
}

export async function readForm(request: ScreenRequest, limit: string): Promise<Fields> {
  // Taken for an empty form, another kind of body would switch off every checkbox.
  if (!request.req.is(FORM)) throw new UnreadableBody(415, `A form is sent as ${FORM}.`);
  const parser = express.text({ type: FORM, limit, inflate: false });
  const body = await readBody(request, parser, `This form may have up to ${limit}.`);
  return new Fields(typeof body === "string" ? body : "");
}
