import { bearerToken, header, hmac, matchesAny } from "../../hmac.ts";
import type { SignedRequest } from "../sender.ts";

/** How a platform shows that it knows the secret. */
export interface Proof {
  /** For the owner and for error messages. */
  description: string;
  holds(request: SignedRequest, secret: string): boolean;
  sign(body: Buffer, secret: string): Record<string, string>;
}

export const bearer: Proof = {
  description: "Authorization: Bearer",
  holds: ({ headers }, secret) => matchesAny(bearerToken(headers), [secret]),
  sign: (_, secret) => ({ Authorization: `Bearer ${secret}` }),
};

export const secretIn = (name: string): Proof => ({
  description: `the secret in ${name}`,
  holds: ({ headers }, secret) => matchesAny(header(headers, name), [secret]),
  sign: (_, secret) => ({ [name]: secret }),
});

export const signatureIn = (name: string, prefix = ""): Proof => ({
  description: `an HMAC-SHA256 in ${name}`,
  holds({ headers, body }, secret) {
    const given = header(headers, name).toLowerCase();
    return matchesAny(given.replace(/^sha256=/, ""), [hmac(secret, body)]);
  },
  sign: (body, secret) => ({ [name]: prefix + hmac(secret, body) }),
});

export const either = (usual: Proof, other: Omit<Proof, "sign">): Proof => ({
  description: `${usual.description}, or ${other.description}`,
  holds: (request, secret) => usual.holds(request, secret) || other.holds(request, secret),
  sign: (body, secret) => usual.sign(body, secret),
});
