import { visibleLine } from '../core/visible-text';

/**
 * Text from outside, made safe for notifications, quick picks and tooltips. They turn `[a](b)` into a
 * link, which can run a command, and `$(a)` into an icon. A hair space before the bracket stops both.
 */
export function plain(text: string, length?: number): string {
  return visibleLine(text, length).replace(/([\]$])\(/g, '$1\u200a(');
}
