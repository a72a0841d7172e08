import type { Mark } from '../core/secrets/marks';
import { Spellings } from '../core/secrets/spellings';

const mostValues = 100;

/** The credentials that a session's prompts and calls have given, held in memory to be masked in later ones. */
export class SessionSecrets {
  private values: readonly string[] = [];
  private spellings?: Spellings<{ value: string }>;

  add(values: readonly string[]): void {
    const news = values.filter((value) => !this.values.includes(value));
    if (news.length === 0) return;
    this.values = [...this.values, ...news].slice(-mostValues);
    this.spellings = new Spellings(this.values.map((value) => ({ value })));
  }

  marksIn(text: string): Mark[] {
    return this.spellings?.find(text, true).map(({ mark }) => mark) ?? [];
  }
}
