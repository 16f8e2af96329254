export function defaultStore(): string {
  return process.env.DECISIONS_STORE?.trim() || 'sqlite:.decisions/decisions.db';
}
