import { HTTPException } from 'hono/http-exception';
import { moment } from '../flags/arguments';

/** A form's date or age, read as `--since` reads it. */
export function timeOf(text: string | undefined): Date | undefined {
  try {
    return text ? moment(text) : undefined;
  } catch (error) {
    throw new HTTPException(400, { message: `"${text}" is not a time. ${(error as Error).message}` });
  }
}
