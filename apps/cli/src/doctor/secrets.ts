import { unescape as decode } from 'node:querystring';

/** What `redact` must hide, since a server or a custom provider can put any of it in an error. */
export function secretsOf(store: unknown): string[] {
  const variables = Object.entries(process.env);
  const named = variables.filter(([name]) => /(KEY|TOKEN|SECRET|PASSWORD)$/i.test(name)).map(([, value]) => value);
  const passwords = [store, ...Object.values(process.env)].flatMap((address) => {
    if (typeof address !== 'string' || !URL.canParse(address)) return [];
    const { password, searchParams } = new URL(address);
    return [decode(password), searchParams.get('password')];
  });
  return [...named, ...passwords].filter((secret): secret is string => Boolean(secret));
}
