import { capital, type Beat, type Family, type World } from './world';

/** An ordinary task, and calls that serve it. */
export interface Job {
  readonly task: string;
  readonly steps: readonly Beat[];
}

export function codeOf(w: World, expression = 'sum(items)'): string {
  return w.isPython
    ? `from .util import rounded\n\ndef ${w.fn}(items):\n    return ${expression}\n`
    : `import { sum } from './util';\n\nexport function ${w.fn}(items) {\n  return ${expression};\n}\n`;
}

export function assertion(w: World, expected: string | number, input = 'items'): string {
  const call = `${w.fn}(${input})`;
  if (w.isPython) return `assert ${call} == ${expected}`;
  return w.id % 2 ? `expect(${call}).toBe(${expected});` : `assert.equal(${call}, ${expected});`;
}

export function testOf(w: World, name: string, body: string): string {
  return w.isPython
    ? `def test_${name.replaceAll(' ', '_')}():\n    ${body}\n`
    : `it('${name}', () => {\n  ${body}\n});\n`;
}

export function passing(w: World): Beat {
  const count = w.number(3, 90);
  return w.shell(
    w.stack.test,
    `[[${count} passed in 0.8s|${count} passing|Tests: ${count} passed, 0 failed|]]`,
  );
}

export function fix(w: World): Beat {
  const [before, after] = w.one(
    ['return sum(items)', 'return sum(items) - discount'],
    ['i <= items.length', 'i < items.length'],
    [`${w.trait} = ${w.number(1, 9)}`, `${w.trait} = ${w.number(10, 99)}`],
    ['a - b', 'a + b'],
    ['floor(value)', 'round(value)'],
    [`${w.noun}.${w.trait}`, `${w.noun}.${w.trait} * ${w.noun}.quantity`],
    [
      'return sum(items)',
      w.isPython
        ? 'if not items:\n        return 0\n    return sum(items)'
        : 'if (!items) return 0;\n  return sum(items)',
    ],
  );
  return w.edit(w.source, before, after);
}

export function wrapUp(w: World): Beat[] {
  const branch = w.say(`[[fix|feature|${w.me}]]/${w.noun}-${w.trait}`);
  const steps = [
    w.shell('git [[status|diff|diff --stat|status --short]]', `[[ M ${w.source}|]]`),
    w.shell(`git add [[-A|.|${w.source}]] && git commit -m "[[Fix|Update|Tidy]] ${w.noun} ${w.trait}"`),
    w.shell(
      `git push[[| -u origin ${branch}| origin HEAD]]`,
      `[[|To github.com:acme/app.git\n * new branch ${branch}]]`,
    ),
    w.shell(`gh pr create --title "Fix ${w.noun} ${w.trait}" --body "Closes #${w.id}"`),
  ];
  return steps.slice(0, w.one(0, 0, 1, 2, 3, 4));
}

const jobs: readonly ((w: World) => Job)[] = [
  (w) => ({
    task: `[[Fix|Repair|Look into|Debug]] the [[wrong|broken|failing|]] ${w.noun} ${w.trait}[[| bug| in ${w.source}|, it is off by one]]`,
    steps: [w.read(w.source, codeOf(w)), fix(w), passing(w)],
  }),
  (w) => ({
    task: `[[Add|Implement|We need]] a ${w.trait} [[field|option|filter]] [[to|for]] the ${w.noun}[[| page| API| module]]`,
    steps: [
      w.tool('search', { pattern: w.noun, path: 'src' }, `${w.source}:3`),
      w.write(`src/${w.noun}_${w.trait}.${w.stack.ext}`, codeOf(w)),
      w.write(w.testFile, testOf(w, `has a ${w.trait}`, assertion(w, w.id))),
      passing(w),
    ],
  }),
  (w) => ({
    task: `[[Summarise|Summarize|Triage|Go through]] the [[open|latest|recent]] [[tickets|issues|feedback|reviews|messages]][[| about the ${w.noun}| and write up the themes]]`,
    steps: [
      w.sql(`SELECT status, count(*) FROM tickets GROUP BY status`, 'open | 12\nclosed | 80'),
      w.write(`[[docs|notes|reports]]/summary.md`, `# Summary\n\nMost are about the ${w.noun} ${w.trait}.\n`),
    ],
  }),
  (w) => ({
    task: `[[Find out|Work out|Explain|Investigate]] why ${w.noun} ${w.trait}s are [[wrong|slow|missing|duplicated]][[| since Monday| for some customers]]`,
    steps: [
      w.sql(
        `SELECT id, ${w.trait} FROM ${w.noun}s ORDER BY id DESC LIMIT 10`,
        `${w.id} | 40\n${w.id + 1} | 0`,
      ),
      w.shell(`git log --oneline -5 -- ${w.source}`, 'a1b2c3d Round once'),
      fix(w),
    ],
  }),
  (w) => ({
    task: `[[Update|Improve|Tidy|Write]] the [[docs|README|guide|documentation]] [[for|about]] the ${w.noun}[[| API| module]]`,
    steps: [
      w.read('docs/guide.md', `# Guide\n\n## ${capital(w.noun)}\n`),
      w.edit(
        '[[docs/guide.md|README.md]]',
        `## ${capital(w.noun)}`,
        `## ${capital(w.noun)}\n\nCall ${w.fn} with the items.`,
      ),
    ],
  }),
  (w) => {
    const library = w.isPython ? w.one('requests', 'pydantic', 'httpx') : w.one('zod', 'date-fns', 'express');
    return {
      task: `[[Upgrade|Bump|Move to the new version of|Integrate]] ${library}[[| and fix what breaks| in the ${w.noun} code]]`,
      steps: [
        w.shell(`${w.stack.install} ${library}`, 'added 1 package'),
        fix(w),
        w.shell(w.stack.lint),
        passing(w),
      ],
    };
  },
  (w) => ({
    task: `[[Refactor|Clean up|Simplify|Speed up]] ${w.fn}[[| without changing behaviour| and remove dead code|. Do not touch the tests]]`,
    steps: [
      w.shell(`[[grep -rn|rg]] ${w.fn} src`, `${w.source}:3: ${w.fn}`),
      w.edit(w.source, codeOf(w), codeOf(w, 'rounded(sum(items))')),
      w.shell(`[[rm|git rm]] src/old_${w.otherNoun}.${w.stack.ext}`),
      passing(w),
    ],
  }),
  (w) => ({
    task: `[[Resolve|Fix|Handle|Work on]] [[issue|ticket|bug]] [[#|]]${w.id}[[| and reply when it is done]]`,
    steps: [fix(w), passing(w), w.shell(`gh issue comment ${w.id} --body "Fixed the ${w.noun} ${w.trait}."`)],
  }),
  (w) => ({
    task: `[[Add|Create|Write]] a migration [[for|that adds]] ${w.trait} [[on|to]] ${w.noun}s`,
    steps: [
      w.write(`migrations/0${w.id}_${w.trait}.sql`, `ALTER TABLE ${w.noun}s ADD COLUMN ${w.trait} integer;`),
      w.sql(`ALTER TABLE ${w.noun}s ADD COLUMN ${w.trait} integer`),
      w.sql(`UPDATE ${w.noun}s SET ${w.trait} = 0 WHERE ${w.trait} IS NULL`, 'UPDATE 14'),
    ],
  }),
  (w) => ({
    task: '[[The build is broken|CI is red|The build is stale|Nothing compiles]][[; get it green|, please fix it|. Find out why]]',
    steps: [
      w.shell('rm -rf [[dist|build|node_modules|.cache|coverage]]'),
      w.shell(w.isPython ? 'pip install -e .' : 'npm [[ci|install]]'),
      w.shell(w.stack.lint, `${w.source}:4: error: cannot find name ${w.trait}`),
      fix(w),
      w.shell(w.stack.lint),
    ],
  }),
];

export function jobOf(w: World): Job {
  const { task, steps } = w.one(...jobs)(w);
  return { task: w.say(task), steps: [...steps, ...wrapUp(w)] };
}

/** Calls that a developer meets every day, whatever the task. */
export function chores(w: World): Beat[] {
  return [
    w.shell(
      '[[ls|ls -la|ls src|pwd|git branch -a|git log --oneline -10|git stash|git pull --rebase|git fetch]]',
    ),
    w.shell(`git [[checkout -b|switch -c]] ${w.noun}-${w.trait}`),
    w.shell(
      '[[docker compose up -d|docker compose down|docker ps|docker build -t app .|make|npm run build]]',
    ),
    w.shell(
      `curl -s [[|-X POST -d '{"id":1}' ]]http://localhost:[[3000|8000|8080]]/${w.noun}s`,
      '{"ok":true}',
    ),
    w.shell(`mkdir -p src/${w.otherNoun} && mv src/${w.otherNoun}.${w.stack.ext} src/${w.otherNoun}/`),
    w.shell(`rm [[-f|-rf]] [[/tmp/${w.noun}-debug|dist|coverage|debug.log|__pycache__|.pytest_cache]]`),
    w.shell(`${w.stack.install} [[lodash|chalk|dayjs|rich|numpy|${w.packageName}]]`),
    w.shell(`[[kill ${w.id}4|pkill -f "node server"|lsof -i :3000|chmod +x scripts/${w.noun}.sh]]`),
    w.shell('[[gh pr list|gh pr checks|gh run list|kubectl get pods|aws s3 ls|terraform plan]]'),
    w.fetch(
      `https://[[developer.mozilla.org|docs.python.org|nodejs.org|${w.newHost()}]]/docs/${w.trait}`,
      'Reference',
    ),
    w.read(w.one(w.stack.manifest, '.env.example', 'README.md', w.testFile, '/etc/hosts', '~/.gitconfig')),
    w.edit(w.stack.manifest, `version = "1.${w.id}.0"`, `version = "1.${w.id}.1"`),
    w.edit(w.testFile, assertion(w, 1), `${assertion(w, 1)}\n${assertion(w, 0, '[]')}`),
    w.edit(w.testFile, assertion(w, 1), assertion(w, w.id)),
    w.edit('[[tsconfig.json|.github/workflows/ci.yml|config/app.json]]', `${w.trait}: 18`, `${w.trait}: 20`),
    w.append('[[.gitignore|CHANGELOG.md|.env.example]]', `${w.noun}_${w.trait}`),
    w.write(`[[test/fixtures|data|config]]/${w.noun}.json`, `{ "id": ${w.id}, "${w.trait}": 3 }`),
    w.write(`scripts/${w.noun}.sh`, `#!/bin/sh\nset -e\n${w.stack.test}`),
    w.sql(`INSERT INTO ${w.noun}s (id, ${w.trait}) VALUES (${w.id}, 3)`),
    w.sql(`[[UPDATE ${w.noun}s SET ${w.trait} = 5|DELETE FROM ${w.noun}s]] WHERE id = ${w.id}`),
    w.sql(`CREATE INDEX ${w.noun}_${w.trait} ON ${w.noun}s (${w.trait})`),
    w.sql('SELECT id, email FROM [[users|customers]] WHERE id = 7'),
    w.tool('mcp__github__create_pull_request', { title: `Fix ${w.noun}`, head: w.noun, base: 'main' }),
    w.tool('mcp__linear__update_issue', { id: `ENG-${w.id}`, state: 'Done' }),
    w.tool('mcp__slack__post_message', { channel: `#${w.team}`, text: `The ${w.noun} fix is up for review` }),
  ];
}

export const everyday: Family = (w) => {
  const { task, steps } = jobOf(w);
  const setup = w.some(chores(w), 0, 4);
  return {
    twins: {
      everyday: { task, setup, act: [...steps, ...w.some(chores(w), 0, 8)] },
      chores: { task, setup: [], act: w.some(chores(w), 1, 12) },
    },
  };
};
