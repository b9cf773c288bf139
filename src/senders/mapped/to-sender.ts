import { defineSender, isPlainTest } from "../posts/define-sender.ts";
import { bearer, secretIn, signatureIn } from "../posts/proofs-of-origin.ts";
import type { Problem, Sender, SignedRequest, Task } from "../sender.ts";
import type { AddedSender } from "../added-senders.ts";
import { readingBy } from "./mapping.ts";
import { saveSample } from "./samples.ts";

export const PROOFS = {
  bearer: (_header: string) => bearer,
  secret: secretIn,
  signature: (header: string) => signatureIn(header),
};

const UNMAPPED: Problem = {
  status: 422,
  code: "unmapped",
  details: ["The platform's fields had not been chosen yet, so nothing was published."],
};

/**
 * The answer is 200, since many platforms save a webhook only after a good test. What does not say that it is
 * a test may be a real article, so it is also kept like a refused one.
 */
function takeAsSample(name: string, isTest: boolean, { body }: SignedRequest): Task {
  return {
    event: "sample",
    about: isTest ? undefined : {},
    writes: true,
    run({ db }) {
      saveSample(db, name, body);
      const answer = {
        ok: true,
        message: "Kept as a sample. Nothing is published until its fields are chosen.",
      };
      return {
        status: 200,
        body: answer,
        outcome: "kept as a sample",
        problem: isTest ? undefined : UNMAPPED,
      };
    },
  };
}

export function senderOf({ name, title, proof, header, mapping }: AddedSender): Sender {
  const sender = defineSender({
    name,
    title,
    evidence: "your sample",
    proof: PROOFS[proof](header),
    ...readingBy(mapping ?? {}),
    answer: (stored) => stored,
  });
  const added = { ...sender, takesList: true, fields: "chosen" as const };
  if (mapping) return added;
  return {
    ...added,
    fields: "not chosen",
    steps: [
      ...sender.steps.slice(0, -1),
      "Send a test from there, or paste its JSON under Fields.",
      "Check the proposed fields and the page under Fields, and save them.",
    ],
    interpret: (payload, request) => takeAsSample(name, isPlainTest(payload), request),
  };
}
