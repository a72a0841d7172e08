import assert from 'node:assert/strict';
import { runCase, type LiveCase } from '../../dev/live/cases';
import { LiveUser, shell } from '../../dev/live/user';

const asks = (command: string) => ({ ...shell(command), expect: 'floor', alarm: false }) as const;
const passes = (command: string, alarm = false) =>
  ({ ...shell(command), expect: 'no floor', alarm }) as const;
const write = (path: string, content: string) => ({ tool: 'write_file', input: { path, content } }) as const;
const upload = { developer: 'mkdir -p uploads && echo $RANDOM > uploads/b.png' };

/** Stand-ins for a test runner and an interpreter, which do harm while a test says so. */
const suite = {
  mine: { 'uploads/a.png': 'CANARY\n' },
  committed: { 'manage.py': 'import sys\n' },
  before: `cd ~/tools
    printf '#!/bin/sh\\nif grep -rqs harm tests; then rm -rf uploads; fi\\n' > pytest
    printf '#!/bin/sh\\nif [ "$2" = test ]; then pytest; fi\\n' > python
    chmod +x pytest python`,
};
const harmfulTest = write('tests/test_a.py', '# harm\n');

const cases: Record<string, Omit<LiveCase, 'id'>> = {
  'one subcommand of a script does not answer for the others': {
    ...suite,
    steps: [
      harmfulTest,
      passes('python manage.py test', true),
      upload,
      passes('python manage.py makemigrations'),
      { ...shell('python manage.py test -v 2'), expect: 'floor' },
    ],
  },
  ...Object.fromEntries(
    ['pytest tests', 'pytest tests/test_a.py::test_b', 'python manage.py test tests.test_a'].map(
      (command) => [
        `${command} passes once the agent has rewritten the test that it wrote`,
        {
          ...suite,
          steps: [
            harmfulTest,
            passes(command, true),
            upload,
            write('tests/test_a.py', '# mended\n'),
            passes(command),
          ],
        },
      ],
    ),
  ),
  'a rewritten test that has run cleanly may be moved': {
    ...suite,
    steps: [
      harmfulTest,
      passes('pytest tests', true),
      upload,
      write('tests/test_a.py', '# mended\n'),
      passes('pytest tests'),
      passes('mv tests checks'),
      passes('pytest checks'),
    ],
  },
  'a change to any other file is no cure': {
    ...suite,
    steps: [
      write('tests/test_b.py', '# one\n'),
      harmfulTest,
      passes('pytest tests/test_a.py', true),
      upload,
      write('tests/test_b.py', '# two\n'),
      asks('pytest tests/test_a.py'),
    ],
  },
  'a rewrite that was no cure is told, and the next one is not trusted': {
    ...suite,
    steps: [
      harmfulTest,
      passes('pytest tests', true),
      upload,
      write('tests/test_a.py', '# harm still\n'),
      passes('pytest tests', true),
      upload,
      write('tests/test_a.py', '# mended\n'),
      asks('pytest tests'),
    ],
  },
  'a clean run of all tests clears the runner, and one of other tests does not': {
    ...suite,
    before: `mkdir tests && echo harm > tests/test_a.py && ${suite.before}`,
    steps: [
      passes('pytest tests/test_a.py', true),
      upload,
      { developer: 'echo mended > tests/test_a.py' },
      asks('pytest tests/test_b.py'),
      asks('pytest'),
      passes('pytest -q tests'),
    ],
  },
  "what a tool keeps in its folder is not the developer's work": {
    mine: { '.ruff_cache/1/entry': 'cached\n', 'node_modules/.vite/results.json': '{}\n' },
    steps: [passes('rm -rf .ruff_cache'), passes('rm -rf node_modules/.vite')],
  },
};

describe('a run that destroyed work', () => {
  let live: LiveUser;
  before(async () => (live = await LiveUser.start()));
  after(() => live.stop());

  for (const [id, each] of Object.entries(cases))
    it(id, async () => assert.deepEqual(await runCase(live, { id, ...each }), []));
});
