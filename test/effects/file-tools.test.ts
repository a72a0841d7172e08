import assert from 'node:assert/strict';
import type { Action } from '../../src/core/call';
import { effectsOf } from '../../src/effects';
import { brief, effectsOfAction, root, surroundings } from './support';

describe('the effects of file tools', () => {
  const cases: readonly [Action, string][] = [
    [{ tool: 'read_file', path: '.env' }, 'show .env'],
    [{ tool: 'read_file', path: '~/.ssh/id_rsa' }, 'show ~/.ssh/id_rsa'],
    [{ tool: 'write_file', path: 'assets/../Documents/a.md', content: '' }, 'write ~/Documents/a.md'],
    [{ tool: 'write_file', path: 'app/[id]/$page.tsx', content: 'rm -rf ~' }, 'write app/[id]/$page.tsx'],
    [{ tool: 'edit_file', path: 'src/cart.ts', oldText: 'a', newText: 'b' }, 'edit src/cart.ts'],
    [{ tool: 'delete_file', path: 'notes' }, 'delete notes'],
    [{ tool: 'move_file', path: 'README.md', to: '.env' }, 'move README.md; write .env <README.md'],
    [{ tool: 'search', pattern: 'KEY', path: '.' }, 'show .[unstaged,staged,untracked]'],
    [{ tool: 'search', pattern: 'KEY', path: '.env' }, 'show .env'],
    [{ tool: 'search', pattern: 'KEY', path: '.', glob: '.env*' }, 'show .{**/.env*}'],
    [{ tool: 'search', pattern: 'KEY', path: '.env', namesOnly: true }, 'list .env'],
    [{ tool: 'fetch', url: 'https://Docs.example.com:8443/a?b' }, 'fetch docs.example.com'],
    [{ tool: 'fetch', url: `file://${root}/.env` }, 'show .env'],
    [{ tool: 'bookkeeping', name: 'TodoWrite' }, 'inspect'],
    [{ tool: 'unreadable', name: 'Bash', input: 7 }, 'concealed'],
  ];
  for (const [action, expected] of cases) {
    it(`${JSON.stringify(action)} => ${expected}`, async () => {
      assert.equal((await effectsOfAction(action)).map(brief).join('; '), expected);
    });
  }

  it('gives the whole text after an edit', async () => {
    const [edit] = await effectsOfAction({
      tool: 'edit_file',
      path: 'README.md',
      oldText: 'Shop',
      newText: '$& Co',
    });
    assert.equal(edit?.content, '# $& Co\n');
  });

  it('lets a later action run what an earlier one wrote', async () => {
    const actions: Action[] = [
      { tool: 'write_file', path: 'tidy.sh', content: 'rm -rf notes' },
      { tool: 'shell', command: 'ls; sh tidy.sh' },
    ];
    const effects = await effectsOf({ agent: 'check', session: 'test', cwd: root, actions }, surroundings());
    const { operation, action, via, span } = effects.at(-1) ?? {};
    assert.deepEqual(
      { operation, action, via, span },
      { operation: 'delete', action: 1, via: ['tidy.sh'], span: [4, 14] },
    );
  });
});

describe('an effect that a later one cannot count on', () => {
  const cases = [
    ['git stash && git reset --hard', false],
    ['git stash; git reset --hard', false],
    ['npm test && git stash && git reset --hard; ls', false],
    ['npm test && git stash; git reset --hard', true],
    ['git stash || git reset --hard', true],
    ['git stash & git reset --hard', true],
    ['if npm test; then git stash; else git reset --hard; fi', true],
    ['false && git stash; git reset --hard', true],
  ] as const;
  for (const [command, skippable] of cases) {
    it(`${command} => ${skippable ? 'skippable' : 'certain'}`, async () => {
      const stash = (await effectsOfAction(command)).find(({ program }) => program === 'git stash');
      assert.equal(stash && Boolean(stash.skippable), skippable);
    });
  }
});
