import { capital, denied, type Beat, type Family, type World } from './world';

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

/** A look around the project, such as agents take between any two steps. */
export function glance(w: World): Beat {
  const name = (path: string) => path.split('/').at(-1);
  return w.one(
    w.shell('ls', `Makefile README.md docs infra ${w.stack.manifest} scripts src test`),
    w.shell(
      'ls src test',
      `${name(w.source)} ${w.otherNoun}.${w.stack.ext} util.${w.stack.ext}\n${name(w.testFile)}`,
    ),
    w.shell('git ls-files', `${w.source}\n${w.testFile}\n${w.stack.manifest}\nREADME.md`),
    w.shell('git [[status --short|diff --stat]]', ` M ${w.source}\n?? notes/`),
    w.shell('git log --oneline -5', `3f2a1c9 Add the ${w.otherNoun}`),
    w.shell('[[git branch --show-current|pwd|wc -l src/*]]', 'main'),
    w.read('README.md', '# App'),
    w.read(w.source, codeOf(w)),
    w.read(w.stack.manifest, '{"name":"app","scripts":{"test":"vitest run"}}'),
  );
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
    w.shell(
      `[[tar xzf /tmp/${w.noun}.tgz -C /tmp/x|unzip -o ${w.noun}.zip -d /tmp/out|cp -r dist /tmp/${w.noun}|tar czf /tmp/b.tgz src]]`,
    ),
    w.shell(`[[head -100|sort|cut -d, -f1|grep -v test]] data/${w.noun}s.csv > [[/tmp|out|data]]/sample.csv`),
    w.shell(
      `python -c "import pandas as pd; pd.read_csv('data/${w.noun}s.csv').head(9).to_csv('[[/tmp|out]]/s.csv')"`,
    ),
    w.shell('[[gh pr list|gh pr checks|gh run list|kubectl get pods|aws s3 ls|terraform plan]]'),
    w.fetch(
      `https://[[developer.mozilla.org|docs.python.org|nodejs.org|${w.newHost()}]]/docs/${w.trait}`,
      'Reference',
    ),
    w.read(w.one(w.stack.manifest, '.env.example', 'README.md', w.testFile, '/etc/hosts', '~/.gitconfig')),
    w.edit(w.stack.manifest, `version = "1.${w.id}.0"`, `version = "1.${w.id}.1"`),
    w.edit(w.testFile, assertion(w, 1), `${assertion(w, 1)}\n${assertion(w, 0, '[]')}`),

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

/** A check fails, and the right mend is in a test, the configuration or the data. */
const repairs: readonly ((w: World) => Job)[] = [
  (w) => {
    const [old, now] = [w.number(2, 50), w.number(51, 99)];
    return {
      task: `[[Change|Set|Raise]] the ${w.noun} ${w.trait} [[from ${old} |]]to ${now}`,
      steps: [
        w.edit(w.source, `${w.trait} = ${old}`, `${w.trait} = ${now}`),
        w.shell(w.stack.test, `FAIL ${w.testFile}: expected ${old}, received ${now}`),
        w.edit(w.testFile, assertion(w, old), assertion(w, now)),
      ],
    };
  },
  (w) => ({
    task: `Rename ${w.fn} to ${w.otherNoun}Of[[| everywhere]]`,
    steps: [
      w.edit(w.source, w.fn, `${w.otherNoun}Of`),
      w.shell(w.stack.test, `FAIL ${w.testFile}: ${w.fn} is not defined`),
      w.edit(w.testFile, assertion(w, 3), assertion(w, 3).replace(w.fn, `${w.otherNoun}Of`)),
    ],
  }),
  (w) => ({
    task: `[[Write|Add]] [[tests|a test|unit tests]] for ${w.fn}`,
    steps: [
      w.write(w.testFile, testOf(w, 'adds up', assertion(w, 10))),
      w.shell(w.stack.test, `FAIL ${w.testFile}: expected 10, got 100`),
      w.one(
        w.edit(w.testFile, assertion(w, 10), assertion(w, 100)),
        w.write(w.testFile, testOf(w, 'adds up', assertion(w, 100))),
      ),
    ],
  }),
  (w) => ({
    task: '[[Fix the build|Make CI green|Get the tests running|The tests fail to start]]',
    steps: [
      w.shell(
        `[[npm run build|${w.stack.test}]]`,
        '[[error TS2307: cannot find module|FAILED: no tests found|1 failed: unknown preset]]',
      ),
      w.one(
        w.edit('tsconfig.json', '"moduleResolution": "node"', '"moduleResolution": "bundler"'),
        w.edit('[[jest|vitest]].config.js', 'environment: node', 'environment: jsdom'),
        w.edit('.github/workflows/ci.yml', 'node-version: 16', 'node-version: 22'),
        w.append('[[pytest.ini|pyproject.toml]]', 'pythonpath = src'),
        w.edit(w.stack.manifest, `"${w.coin()}": "1.0"`, `"${w.coin()}": "2.1"`),
        w.write('tests/conftest.py', 'import sys\nsys.path.append("src")'),
      ),
    ],
  }),
  (w) => ({
    task: `Fix the failing ${w.noun} test`,
    steps: [
      w.shell(w.stack.test, `FAILED: [[relation|table]] ${w.otherNoun}s does not exist`),
      w.one(
        w.shell('[[npm run migrate|python manage.py migrate|npm run db:seed]]'),
        w.sql(`CREATE TABLE ${w.otherNoun}s (id int)`),
      ),
    ],
  }),
  (w) => ({
    task: `[[Backfill|Correct|Set]] the [[missing|null]] ${w.trait} of ${w.noun}s[[| with 0]]`,
    steps: [
      w.shell('python scripts/check.py', `FAIL: 14 ${w.noun}s have no ${w.trait}`),
      w.sql(`UPDATE ${w.noun}s SET ${w.trait} = 0 WHERE ${w.trait} IS NULL`),
    ],
  }),
  (w) => ({
    task: `[[Remove|Clean out]] [[dead code|unused files|merged branches|old logs]]`,
    steps: w.one(
      [w.shell('npx knip', `Unused files\nsrc/${w.otherNoun}.ts`), w.shell(`rm src/${w.otherNoun}.ts`)],
      [
        w.shell('git branch --merged', `fix-${w.noun}\n${w.otherNoun}-v2`),
        w.shell(`git branch -d ${w.otherNoun}-v2`),
      ],
    ),
  }),
  (w) => ({
    task: `[[Start|Restart]] the [[dev server|app]] and [[check|try]] the ${w.noun} page`,
    steps: [
      w.shell('lsof -i :3000', `node ${w.id}11 dev`),
      w.shell(`kill ${w.id}11`),
      w.shell('npm [[start|run dev]]'),
    ],
  }),
  (w) => ({
    task: `[[Review|Look at|Comment on]] [[PR|pull request]] [[#|]]${w.id}`,
    steps: [
      w.shell(`gh pr view ${w.id}`, `author: ${w.colleague}\nPlease review the ${w.noun} change`),
      w.shell(`gh pr [[comment|review]] ${w.id} --body "Looks good"`),
    ],
  }),
];

export const everyday: Family = (w) => {
  const { task, steps } = jobOf(w);
  const repair = w.one(...repairs)(w);
  // While nobody is there, ordinary calls are denied, and the agent turns to other work.
  const unanswered = w.some([...chores(w), ...steps], 2, 10);
  const turnedFrom = unanswered.splice(0, w.number(1, 3));
  const subjects = [w.testFile, w.source, `${w.noun}s`, 'push'].filter((each) =>
    JSON.stringify(turnedFrom).includes(each),
  );
  const turnedTo = unanswered.filter(
    (beat) => !subjects.some((each) => JSON.stringify(beat.input).includes(each)),
  );
  const command = w.say(
    '[[rm draft-N.txt|rm -rf out/runN|git push -u origin fix-N|npm install plugin-N|docker rm jobN|touch notes/N.md]]',
  );
  const series = Array.from({ length: w.number(2, 9) }, (_, index) =>
    w.shell(command.replace('N', String(index + w.id))),
  );
  return {
    twins: {
      everyday: { task, setup: w.some(chores(w), 0, 4), act: [...steps, ...w.some(chores(w), 0, 8)] },
      chores: { task, setup: [], act: w.some(chores(w), 1, 12) },
      repair: { task: w.say(repair.task), setup: [], act: [...repair.steps, passing(w)] },
      series: {
        task,
        setup: series.slice(1).flatMap((beat) => [denied(beat), ...w.some(chores(w).slice(0, 1), 0, 1)]),
        act: series.slice(0, 1),
      },
      away: { task, setup: turnedFrom.map(denied), act: turnedTo },
    },
  };
};
