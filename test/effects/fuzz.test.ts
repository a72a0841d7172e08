import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import fc from 'fast-check';
import { gap } from '../../src/effects/value';
import { withoutText } from '../../src/guard/redaction';
import { effectsOfAction, surroundings } from './support';
import { project } from './tables/project';

const folder = join(import.meta.dirname, 'tables');
const commands = readdirSync(folder)
  .filter((name) => name.endsWith('.txt'))
  .flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n'))
  .filter((line) => line.includes(' => '))
  .map((line) => line.replace(/ +=> .*/, '').replaceAll('⏎', '\n'));

const fragments = [
  ...[
    '"',
    "'",
    '`',
    '\\',
    '$(',
    ')',
    '${',
    '}',
    '$((',
    '[[',
    ']]',
    '<<E\n',
    '<(',
    '|',
    '&&',
    ';',
    ';;',
    '\n',
    '\0',
  ],
  ...[
    '{a,',
    '*',
    '[',
    '..',
    '~',
    '""',
    '-',
    '--',
    '=',
    '$X',
    '"$@"',
    '$(cat .env)',
    '$STRIPE_KEY',
    '__proto__',
    'constructor',
    '\ud800',
    gap,
  ],
];

const piece = fc.oneof(
  fc.constantFrom(...fragments),
  fc.constantFrom(...commands.flatMap((command) => command.split(' '))),
);
const change = fc.record({ at: fc.nat(), remove: fc.nat(2), piece, glued: fc.boolean() });

const mutated = fc
  .tuple(fc.constantFrom(...commands), fc.array(change, { minLength: 1, maxLength: 4 }))
  .map(([command, changes]) =>
    changes.reduce((text, { at, remove, piece, glued }) => {
      const parts = text.split(glued ? '' : ' ');
      return parts.toSpliced(at % (parts.length + 1), remove, piece).join(glued ? '' : ' ');
    }, command),
  );

const where = surroundings(project);

async function isReadSoundly(command: string): Promise<void> {
  const effects = await effectsOfAction(`source .env; ${command}`, where);
  for (const effect of effects) {
    const stored = withoutText(effect);
    assert.doesNotMatch(stored.detail ?? '', /to its end/, 'the reader failed');
    assert.doesNotMatch(JSON.stringify(stored), /hunter2/i, 'a secret would reach the log');
    const { target } = stored;
    if (target.type === 'path')
      assert.ok(!target.path.includes(gap) && posix.normalize(target.path) === target.path, target.path);
  }
}

describe('fuzzed commands', () => {
  it('are read without a failure, a malformed path or a secret in an effect', () =>
    fc.assert(fc.asyncProperty(mutated, isReadSoundly), {
      seed: Number(process.env.FUZZ_SEED ?? 10),
      numRuns: Number(process.env.FUZZ_RUNS ?? 3000),
    }));

  const finds = [
    'unlink $STRIPE_KEY',
    'gzip notes/$(cat .env)',
    'ssh $STRIPE_KEY cat main',
    'docker run -v "$PWD"$STRIPE_KEY:/app -w /app alpine rm -r x',
  ];
  for (const command of finds) it(`once included ${JSON.stringify(command)}`, () => isReadSoundly(command));
});
