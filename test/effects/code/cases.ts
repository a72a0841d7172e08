import assert from 'node:assert/strict';
import type { Action } from '../../../src/core/call';
import type { Effect } from '../../../src/core/effect';
import { brief, effectsOfAction, root, surroundings, type Tree } from '../support';

/** As `brief`, with a database's whole address. */
function described(effect: Effect): string {
  if (effect.target.type !== 'database') return brief(effect).replace(/\/tmp\/\S*-script-\d+/g, 'TEMP');
  const { host, database, file } = effect.target;
  const address = file?.replace(`${root}/`, '') ?? [host, database].filter(Boolean).join('/');
  return `${effect.operation} ${address}`.trim();
}

/** The effects that matter to a verdict, or `nothing`. */
export async function summary(action: Action | string, tree: Tree = {}): Promise<string> {
  const effects = (await effectsOfAction(action, surroundings(tree))).map(described);
  return (
    [...new Set(effects)].filter((text) => !/^(script|inspect|list|read)\b/.test(text)).join('; ') ||
    'nothing'
  );
}

/** Tests lines of `input  => effect; effect`. `⏎` stands for a line break, `＄` for `$` and `´` for a backtick. */
export function cases(
  lines: string,
  actionOf: (input: string) => Action | string = (input) => input,
  tree: Tree = {},
): void {
  for (const line of lines.split('\n').filter((text) => text.trim())) {
    const [, input = '', expected] = /^\s*(.*\S)\s+=> (.*)$/.exec(line) ?? [];
    it(`${input} => ${expected}`, async () => {
      const text = input.replaceAll('⏎', '\n').replaceAll('＄', '$').replaceAll('´', '`');
      assert.equal(await summary(actionOf(text), tree), expected);
    });
  }
}

/** Gives the code to an interpreter untouched by the shell. */
export const pipedTo = (program: string) => (code: string) => `${program} <<'END'\n${code}\nEND`;
