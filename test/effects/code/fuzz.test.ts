import fc from 'fast-check';
import assert from 'node:assert/strict';
import type { Action } from '../../../src/core/call';
import { LimitError } from '../../../src/core/limits';
import { effectsOfAction } from '../support';
import { pipedTo, summary } from './cases';

const settings = { seed: 3, numRuns: 150 };

const readers = {
  sql: (query) => ({ tool: 'execute_sql', query }),
  powershell: (command) => ({ tool: 'shell', command, shell: 'powershell' }),
  cmd: (command) => ({ tool: 'shell', command, shell: 'cmd' }),
  python: pipedTo('python'),
  javascript: pipedTo('node'),
  ruby: pipedTo('ruby'),
  perl: pipedTo('perl'),
  php: pipedTo('php'),
} satisfies Record<string, (text: string) => Action | string>;

const fragments =
  String.raw`( ) [ ] { } ' " \ ; , . : | & = + * % $ @ # < > -- /* */ $$ => 1 a $a %a% constructor __proto__
  toString if else for in do end def class function return import lambda os fs open unlink rm del require eval
  SELECT DELETE FROM WHERE NOT OR CREATE FUNCTION BEGIN END EXECUTE DROP TABLE COPY TO Remove-Item -Path foreach`.split(
    /\s+/,
  );
const soup = fc.array(fc.constantFrom(...fragments, ' ', ' ', '\n', '\n  ', '`', '\uFFFC', '\0'), {
  maxLength: 30,
});

/** A reader that throws is reported as this, so that the call is held. */
const crashed = /could not be read to its end/;

async function survives(action: Action | string): Promise<void> {
  const effects = await effectsOfAction(action).catch((error: unknown) =>
    assert.ok(error instanceof LimitError),
  );
  for (const { detail } of effects ?? []) assert.doesNotMatch(detail ?? '', crashed);
}

describe('the readers of other languages', () => {
  for (const [name, actionOf] of Object.entries(readers)) {
    it(`reads any jumble of ${name}`, () =>
      fc.assert(
        fc.asyncProperty(soup, fc.constantFrom('', ' '), (parts, between) =>
          survives(actionOf(parts.join(between))),
        ),
        settings,
      ));

    it(`ends on ${name} that is nested or repeated without end`, async () => {
      for (const piece of ['(', '[{', '"$(', 'a.', 'not ', '/*', "'\\", 'a+', 'if a '])
        await survives(actionOf(`os.unlink ${piece.repeat(3000)}`));
    });
  }

  it('reads any MCP arguments', () => {
    const name = fc.constantFrom(
      'read_file',
      'run_command',
      'query',
      'delete_many',
      'navigate',
      'git_push',
      'constructor',
    );
    const input = fc.dictionary(
      fc.constantFrom('path', 'paths', 'command', 'args', 'sql', 'filter', 'url', 'code', 'method'),
      fc.jsonValue(),
    );
    return fc.assert(
      fc.asyncProperty(name, input, (tool, given) => survives({ tool: 'mcp', name: tool, input: given })),
      settings,
    );
  });

  const growth = {
    'text that doubles': `import os\na = 'x'\n${'a = a + a\n'.repeat(60)}os.remove('notes')`,
    'lists that double': `import os\na = ['x']\n${'a = [*a, *a] + a\n'.repeat(60)}os.remove('notes')`,
    'calls that double': `import os\ndef f0(): os.remove('notes')\n${Array.from({ length: 40 }, (_, n) => `def f${n + 1}(): f${n}(); f${n}()\n`).join('')}f40()`,
    'nested loops': `import os\n${Array.from({ length: 20 }, (_, n) => `${' '.repeat(n)}for a in ['x', 'y', 'z']:\n`).join('')}${' '.repeat(20)}os.remove('notes')`,
    'code that runs itself': `import os\nos.remove('notes')\ns = 'exec(s); exec(s); exec(s); exec(s); exec(s)'\nexec(s)`,
  };
  for (const [name, code] of Object.entries(growth)) {
    it(`still finds the deletion after ${name}`, async () =>
      assert.match(await summary(readers.python(code)), /delete notes/));
  }
});

describe('code around a deletion', () => {
  const indent = (code: string) => code.replace(/^/gm, '  ');
  const wrappers: Partial<Record<keyof typeof readers, [core: string, ...((code: string) => string)[]]>> = {
    python: [
      "__import__('shutil').rmtree('notes')",
      (code) => `if check():\n${indent(code)}`,
      (code) => `try:\n  return_code()\nfinally:\n${indent(code)}`,
      (code) => `def main():\n  if skip(): return\n${indent(code)}\nmain()`,
      (code) => `class A:\n  def run(self):\n${indent(indent(code))}`,
      (code) => `for i in range(3):\n${indent(code)}`,
      (code) => `with lock():\n${indent(code)}`,
      (code) => `exec(${JSON.stringify(code)})`,
    ],
    javascript: [
      "fs.rmSync('notes', {});",
      (code) => `if (check()) { ${code} }`,
      (code) => `(async () => { ${code} })();`,
      (code) => `try { go(); } catch { ${code} }`,
      (code) => `switch (a) { case 1: break; default: ${code} }`,
      (code) => `items().forEach(function () { ${code} });`,
      (code) => `eval(${JSON.stringify(code)});`,
    ],
    powershell: [
      'Remove-Item notes',
      (code) => `if ($a) { ${code} }`,
      (code) => `& { ${code} }`,
      (code) => `$a = $(${code})`,
      (code) => `try { dir } finally { ${code} }`,
      (code) => `1..3 | ForEach-Object { ${code} }`,
      (code) => `Invoke-Expression '${code.replaceAll("'", "''")}'`,
    ],
    sql: [
      'DELETE FROM notes',
      (code) => `SELECT ';'; ${code}`,
      (code) => `/* a */ ${code} -- WHERE id = 1\n`,
      (code) => `BEGIN; ${code}; COMMIT`,
      (code) => `EXEC('${code.replaceAll("'", "''")}')`,
    ],
  };
  for (const [name, [core, ...wraps]] of Object.entries(wrappers)) {
    it(`never hides it in ${name}`, () =>
      fc.assert(
        fc.asyncProperty(fc.array(fc.constantFrom(...wraps), { maxLength: 4 }), async (chosen) => {
          const code = chosen.reduce((inner, wrap) => wrap(inner), core);
          assert.match(
            await summary(readers[name as keyof typeof readers](code)),
            /delete notes|db-wipe/,
            code,
          );
        }),
        { ...settings, numRuns: 60 },
      ));
  }
});
