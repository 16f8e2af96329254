/** Whether `url` is `base` or a path below it. The path counts, since one gateway host can serve many accounts. */
export function isWithin(url: string, base: string | undefined): boolean {
  if (base === undefined || !URL.canParse(url) || !URL.canParse(base)) return false;
  const [inner, outer] = [new URL(url), new URL(base)];
  return inner.origin === outer.origin && `${inner.pathname}/`.startsWith(outer.pathname.replace(/\/*$/, '/'));
}
