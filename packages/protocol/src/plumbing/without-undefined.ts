/** Leaves out what is unknown, so that it is absent and not `undefined`. If nothing is, the object itself is returned. */
export function withoutUndefined<const Fields extends object>(fields: Fields): Fields {
  for (const key in fields) if (fields[key] === undefined) return definedFields(fields);
  return fields;
}

function definedFields<Fields extends object>(fields: Fields): Fields {
  const result: Partial<Fields> = {};
  for (const key in fields) if (fields[key] !== undefined) result[key] = fields[key];
  return result as Fields;
}
