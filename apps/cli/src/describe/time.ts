/** To the second. */
export function utcTime(iso: string): string {
  return iso.slice(0, 19).replace('T', ' ');
}

/** The start of a day is just its date. */
export function describeTime(iso: string): string {
  return iso.endsWith('T00:00:00.000Z') ? iso.slice(0, 10) : `${utcTime(iso)} UTC`;
}
