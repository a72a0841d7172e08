import * as z from 'zod';
import { InputError } from '../core/errors';

/** The value as the schema reads it, or an `InputError` that names the place and the key at fault. */
export function parseWith<T extends z.ZodType>(schema: T, value: unknown, place: string): z.output<T> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message } = { path: [], message: '' }] = result.error.issues;
  throw new InputError([place, z.core.toDotPath(path), message].filter(Boolean).join(': ') + '.');
}
