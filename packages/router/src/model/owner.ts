/** Whose a call is: the org pays, and the agent has its own cache, log and named decisions. */
export interface Owner {
  readonly org: string;
  readonly agent: string;
}

/** Names hold no control characters, so no two owners share a key. */
export function ownerKey({ org, agent }: Owner): string {
  return `${org}\n${agent}`;
}
