/** An option if it was given, else a variable from the environment. Either is trimmed, and blank means unset. */
export function setting(option: string | undefined, variable: string): string | undefined {
  return (option ?? globalThis.process?.env?.[variable])?.trim() || undefined;
}

/** What to do about a missing key. */
export function keyAdvice(options: object, variable: string): string {
  return 'apiKey' in options
    ? `its apiKey is empty. Give one, or leave it out and set ${variable}.`
    : `set ${variable}.`;
}

/** Appends `path` to a base URL, keeping any query string at the end. */
export function joinUrl(base: string, path: string): string {
  return base.replace(/\/*(\?.*)?$/, `${path}$1`);
}

/** A URL without the parts that can hold a secret. */
export function publicPart(url: string): string {
  return url.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/s, '');
}
