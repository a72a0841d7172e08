import { InputError, messageOf } from '../core/errors';
import { readLines } from '../core/lines';
import type { Recording } from '../core/recording';
import { readSession } from './replay-format';

export async function* readRecordings(file: string): AsyncGenerator<Recording> {
  for await (const { text, number } of readLines(file)) {
    const place = `${file}, line ${number}`;
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch (error) {
      throw new InputError(`${place}: not valid JSON (${messageOf(error)}).`);
    }
    yield readSession(value, place);
  }
}
