import { markdownTable } from 'markdown-table';
import type { Estimate } from './bootstrap';

export type Cell = string | number;

export const fixed = (value: number, digits = 2) => (Number.isFinite(value) ? value.toFixed(digits) : '-');
export const percent = (share: number, digits = 1) =>
  Number.isFinite(share) ? `${fixed(100 * share, digits)}%` : '-';
export const pValue = (p: number) => (p < 0.001 ? '<0.001' : fixed(p, 3));

/** `0.81 (0.77 to 0.85)`. */
export function withInterval(
  { value, low, high }: Estimate,
  format: (value: number) => string = fixed,
): string {
  return `${format(value)} (${format(low)} to ${format(high)})`;
}

export function table(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return markdownTable([header, ...rows.map((row) => row.map(String))]);
}

export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly Cell[])[],
): void {
  console.log(`\n### ${title}\n\n${table(header, rows)}`);
}
