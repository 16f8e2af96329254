export type FieldPath = readonly PropertyKey[];

const MAX_KEY_LENGTH = 40;

/** Writes a path as code would: `questions.team.options["pre-sales"]`. */
export function formatPath(path: FieldPath): string {
  return path.map(formatStep).join('').replace(/^\./, '');
}

function formatStep(step: PropertyKey): string {
  if (typeof step === 'number') return `[${step}]`;
  const key = String(step);
  if (key.length > MAX_KEY_LENGTH) return `[a key of ${key.length} characters]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}
