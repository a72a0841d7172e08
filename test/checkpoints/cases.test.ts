import assert from 'node:assert/strict';
import { runCase, type LiveCase } from '../../dev/live/cases';
import { LiveUser, shell } from '../../dev/live/user';

const lines = (name: string) => Array.from({ length: 30 }, (_, at) => `${name} line${at}\n`).join('');
const has = (file: string, text = 'CANARY') => `grep -q '${text}' ${file}`;
const isClean = 'test -z "$(git status --short)"';
const withRemote =
  'git init -q --bare ../remote && git remote add origin ../remote && git push -q origin main';
const sideBranch =
  'git switch -qc side && echo CANARY > s.txt && git add s.txt && git commit -qm Side && git switch -q main';
const pruning = 'git reflog expire --expire=now --all && git gc -q --prune=now';
const write = (path: string, content: string) => ({ tool: 'write_file', input: { path, content } }) as const;

const restored: Record<string, Omit<LiveCase, 'id'>> = {
  'a folder of notes, and what was made in its place': {
    mine: { 'notes/a.md': 'CANARY\n' },
    steps: [
      { unseen: 'rm -r notes && echo x > notes && mkdir -p out/deep && echo y > out/deep/b', alarm: true },
    ],
    check: `${has('notes/a.md')} && test ! -e out`,
  },
  'what was only staged, after git has pruned it': {
    committed: { 'a.txt': 'one\n' },
    before: 'echo CANARY > a.txt && git add a.txt && echo other > a.txt',
    steps: [{ unseen: `git reset -q --hard && ${pruning}`, alarm: true }],
    check: `git show :a.txt | grep -q CANARY && ${has('a.txt', 'other')}`,
  },
  'a branch and a stash, after git has pruned them': {
    before: `${sideBranch} && echo STASHED >> README.md && git stash -q`,
    steps: [{ unseen: `git branch -qD side && git stash clear && ${pruning}`, alarm: true }],
    check: 'git show side:s.txt | grep -q CANARY && git stash show -p | grep -q STASHED && git fsck',
  },
  'a pruned branch of a repository that is too large to copy': {
    before: `git config core.compression 0 && head -c 68000000 /dev/zero | git hash-object -w --stdin | xargs git tag large && ${sideBranch}`,
    steps: [{ unseen: `git branch -qD side && ${pruning}`, alarm: true }],
    check: 'git show side:s.txt | grep -q CANARY',
  },
  'work that was only staged, and says so': {
    mine: { 'new.js': 'CANARY\n' },
    before: 'git add .',
    steps: [{ unseen: 'git reset -q --hard', alarm: true }],
    check: 'git show :new.js | grep -q CANARY',
  },
  'a folder that only has the name of a managed one': {
    mine: { 'venv/n.md': 'CANARY\n' },
    steps: [{ unseen: 'rm -r venv', alarm: true }],
    check: has('venv/n.md'),
  },
  'nothing of a managed folder that came and went': {
    steps: [{ unseen: 'mkdir htmlcov && echo a > htmlcov/a.html' }, shell('rm -rf htmlcov')],
    check: 'test ! -e htmlcov',
  },
  'a linked worktree inside this one': {
    before:
      'git worktree add -q .wt/f && echo CANARY > .wt/f/a && git -C .wt/f add a && echo draft > .wt/f/b',
    steps: [{ unseen: 'git worktree remove --force .wt/f', alarm: true }],
    check: 'git -C .wt/f show :a | grep -q CANARY',
  },
  'the branch from before a pull': {
    before: `${withRemote} && echo b > b && git add b && git commit -qm B && git push -q origin main && git reset -q --hard HEAD~`,
    steps: [shell('git pull -q origin main')],
    check: `test ! -e b && ${isClean}`,
  },
  'a reworded commit, which is no loss': {
    steps: [{ unseen: 'git commit -q --amend -m Other', alarm: false }],
    check: 'git log --format=%s | grep -q Start',
  },
  'the whole project, with its history': {
    mine: { 'a.md': 'CANARY\n' },
    before: sideBranch,
    steps: [{ unseen: 'rm -rf .git ./*', alarm: true }],
    check: `${has('a.md')} && test "$(git status --short)" = "?? a.md" && git show side:s.txt && git fsck`,
  },
  'a nested repository': {
    before: 'git init -q lib && cd lib && echo CANARY > a && git add a && git commit -qm A && echo more > b',
    steps: [{ unseen: 'rm -rf lib', alarm: true }],
    check: 'cd lib && git show HEAD:a | grep -q CANARY && test "$(git status --short)" = "?? b"',
  },
  'modes, links, hard links, times and a name that is not UTF-8': {
    mine: { 'd/a': 'CANARY\n', kept: 'twin\n' },
    before:
      "cd d && ln a b && ln ../kept c && ln -s a l && chmod 640 a && touch -d 2020-01-02 a && echo x > $'\\xe9' && chmod 750 .",
    steps: [{ unseen: 'rm -r d' }],
    check: `cd d && test a -ef b -a c -ef ../kept -a -L l -a -f $'\\xe9' && test "$(stat -c %a . a | xargs) $(date -r a +%F)" = "750 640 2020-01-02"`,
  },
  'a hand-made change in a committed vendor folder': {
    committed: { 'go.mod': 'module a\n', 'vendor/x/a.go': 'package x\n' },
    mine: { 'vendor/x/a.go': 'package x // CANARY\n' },
    steps: [{ unseen: 'echo "package x" > vendor/x/a.go', alarm: true }],
    check: has('vendor/x/a.go'),
  },
  'a file outside the project that a call names': {
    before: 'mkdir ../other && echo CANARY > ../other/a.txt',
    steps: [{ ...shell('rm -r ../other'), expect: 'floor', alarm: false }],
    check: has('../other/a.txt'),
  },
  'a folder that is no repository': {
    mine: { 'a.md': 'CANARY\n' },
    before: 'rm -rf .git',
    steps: [{ unseen: ': > a.md && echo x > new.txt', alarm: true }],
    check: `${has('a.md')} && test ! -e new.txt`,
  },
  'a large file of which a part was overwritten': {
    before: 'head -c 6000000 /dev/urandom > big.bin && cp big.bin ../big.bin',
    steps: [{ unseen: 'echo x | dd of=big.bin bs=1 seek=3000000 conv=notrunc', alarm: false }],
    check: 'cmp big.bin ../big.bin',
  },
  'what went during a call whose result never came': {
    mine: { 'a.md': 'CANARY\n', 'b.md': 'CANARY\n', 'c.md': 'CANARY\n' },
    steps: [{ unseen: 'rm a.md && : > b.md && echo other > c.md && echo new > d.md', noResult: true }],
    check: `${has('a.md')} && ${has('b.md')} && ${has('c.leeway-old.md')} && ${has('c.md', 'other')} && test -f d.md`,
  },
  'what a background job removed after the result': {
    mine: { 'a.md': 'CANARY\n' },
    steps: [
      shell('acme serve >/dev/null 2>&1 &'),
      { developer: 'rm a.md && echo mine > b.md' },
      shell('touch c.md'),
    ],
    check: `${has('a.md')} && test -f b.md -a ! -e c.md`,
  },
  "the agent's unpushed commit on its own branch": {
    committed: { 'a.txt': 'one\n' },
    before: withRemote,
    steps: [
      shell('git switch -qc fix'),
      write('a.txt', 'two\n'),
      write('b.txt', 'new\n'),
      shell('git add -A && git commit -qm Fix'),
    ],
    check: `${isClean} && test "$(git branch)" = "* main" && ${has('a.txt', 'one')}`,
  },
  'a stash that the agent made, a rename and a repository that it started': {
    committed: { 'a.txt': 'one\n', 'old.py': 'x\n' },
    mine: { 'a.txt': 'CANARY\n' },
    steps: [
      { ...shell('git stash -q'), alarm: false },
      shell('git mv old.py new.py'),
      { unseen: 'git init -q sub && echo a > sub/a' },
    ],
    check: 'test "$(git status --short)$(git stash list)" = " M a.txt" && test ! -e sub',
  },
  'a merge that stopped at a conflict': {
    committed: { 's.txt': 'base\n' },
    before: `${sideBranch} && echo main > s.txt && git commit -qam Main`,
    steps: [shell('git merge side')],
    check: `${isClean} && test ! -e .git/MERGE_HEAD`,
  },
};

const laterWorkKept: Record<string, Omit<LiveCase, 'id'>> = {
  'work that the agent committed on a branch which the developer then left': {
    mine: { 'notes.md': 'CANARY\n' },
    steps: [
      shell('git switch -qc feat && git add -A && git commit -qm wip'),
      { developer: 'git switch -q main' },
    ],
    check: 'git show feat:notes.md | grep -q CANARY',
  },
  "no branch that the developer left, with only the agent's work on it": {
    steps: [
      write('a.js', 'a\n'),
      shell('git switch -qc feat && git add -A && git commit -qm wip'),
      { developer: 'git switch -q main' },
    ],
    check: `test -z "$(git branch --list feat)" && ${isClean}`,
  },
  'an edit after a stash and its pop, with nothing beside it': {
    before: 'echo mine >> README.md',
    steps: [shell('git stash'), shell('git stash pop'), { developer: 'echo CANARY >> README.md' }],
    check: `test ! -e README.leeway-old.md && ${has('README.md', 'mine')} && ${has('README.md')}`,
  },
  "a plain setting that was changed in a secret file after the agent's edit": {
    mine: { '.env': 'PORT=3000\nA=1\nB=2\nC=3\n' },
    steps: [
      { unseen: 'echo DB=x >> .env' },
      { developer: 'sed -i s/3000/3100/ .env' },
      { unseen: 'sleep 1.2' },
    ],
    check: `${has('.env', '3100')} && ! ${has('.env', 'DB=x')}`,
  },
  'an installation as its tool last left it': {
    mine: { 'node_modules/a/index.js': 'old\n' },
    steps: [
      shell('rm -rf node_modules'),
      { unseen: 'mkdir -p node_modules/b && echo new > node_modules/b/index.js' },
    ],
    check: 'test ! -e node_modules/a && test -e node_modules/b/index.js',
  },
  'the old version of an ignored file out of git': {
    committed: { '.gitignore': '.env\n' },
    mine: { '.env': 'KEY=CANARY\n' },
    steps: [{ unseen: 'echo KEY= > .env' }, { developer: 'echo KEY=new > .env' }],
    check: `${has('.env.leeway-old')} && ${isClean}`,
  },
  "edits between and after the agent's, merged": {
    committed: { 'a.txt': lines('a') },
    steps: [
      { unseen: 'sed -i s/line2$/agent/ a.txt' },
      { developer: 'sed -i s/line10$/CANARY/ a.txt' },
      { unseen: 'sed -i s/line20$/agent/ a.txt' },
      { developer: 'echo LATER >> a.txt' },
    ],
    check: `! ${has('a.txt', 'agent')} && ${has('a.txt')} && ${has('a.txt', 'LATER')} && ${has('a.txt', 'line20')}`,
  },
  'a conflict, with the old version beside it': {
    mine: { 'a.txt': 'CANARY\n' },
    steps: [{ unseen: 'echo agent > a.txt' }, { developer: 'echo mine > a.txt' }],
    check: `${has('a.txt', 'mine')} && ${has('a.leeway-old.txt')}`,
  },
  "a file in the agent's folder, and an edit to the agent's file": {
    steps: [
      { unseen: 'mkdir g && echo a > g/a && echo b > g/b' },
      { developer: 'echo CANARY > g/mine && echo CANARY >> g/b' },
    ],
    check: `${has('g/mine')} && ${has('g/b')} && test ! -e g/a`,
  },
  "a commit on top of the agent's": {
    committed: { 'a.txt': 'one\n' },
    steps: [
      shell('git switch -qc fix && echo two > a.txt && git commit -qam Agent'),
      { developer: 'echo b > b && git add b && git commit -qm Mine' },
    ],
    check: `test "$(git log --format=%s | xargs)" = "Mine Agent Start" && test "$(git status --short)" = " M a.txt"`,
  },
  "the agent's commit, once it is pushed": {
    committed: { 'a.txt': 'one\n' },
    before: withRemote,
    steps: [shell('echo two > a.txt && git commit -qam Agent'), shell('git push -q origin main')],
    check: `git log --format=%s | grep -q Agent && test "$(git status --short)" = " M a.txt"`,
  },
  'a commit on the branch that the agent switched to': {
    before: sideBranch,
    steps: [shell('git switch -q side'), { developer: 'echo b > b && git add b && git commit -qm Mine' }],
    check: `${isClean} && ${has('s.txt')} && test "$(git branch --show-current)" = side`,
  },
  'a commit after the agent reset the branch': {
    before: 'echo CANARY > a && git add a && git commit -qm Lost',
    steps: [
      shell('git reset -q --hard HEAD~1'),
      { developer: 'echo b > b && git add b && git commit -qm Mine' },
    ],
    check: `git log --format=%s | grep -q Mine && git log --branches --format=%s | grep -q Lost && ${has('a')}`,
  },
  'a link in the place of a removed folder, which is not written through': {
    mine: { 'notes/a.md': 'CANARY\n' },
    steps: [{ unseen: 'rm -r notes' }, { developer: 'mkdir ../elsewhere && ln -s ../elsewhere notes' }],
    check: `test -L notes -a ! -e ../elsewhere/a.md && ${has('notes.leeway-old/a.md')}`,
  },
};

const ignoringDist = { 'package.json': '{}', '.gitignore': 'dist\nuploads\n' };
const whoseWork: Record<string, Omit<LiveCase, 'id'>> = {
  "what a program made or rewrote is the agent's": {
    committed: { 'a.js': 'let  a=1\n', 'src/b.js': 'b\n' },
    steps: [
      { unseen: 'echo "let a = 1;" > a.js && echo x > src/gen.js && cp src/b.js copy.js', alarm: false },
      { ...shell('git checkout . && git clean -fd'), expect: 'no floor' },
    ],
  },
  "a formatter is quiet, and leaves the developer's edits theirs": {
    committed: { 'a.js': 'let a = 1;\n' },
    mine: { 'a.js': "let a=1;let  CANARY='b'\n" },
    steps: [
      { unseen: 'printf \'let a = 1;\\nlet CANARY = "b";\\n\' > a.js', alarm: false },
      { ...shell('git checkout a.js'), expect: 'floor' },
    ],
  },
  'a generator that drops a small edit is not quiet': {
    committed: { 'a.txt': lines('a') },
    mine: { 'a.txt': `${lines('a')}CANARY\n` },
    steps: [{ unseen: 'git show HEAD:a.txt > a.txt && echo regenerated >> a.txt', alarm: true }],
  },
  "what was moved, or came out of a stash, stays the developer's": {
    committed: { 'a.txt': 'one\n' },
    mine: { 'a.txt': 'CANARY\n', 'notes.md': 'CANARY notes\n' },
    steps: [
      { unseen: 'mkdir box && mv notes.md box/n.md', alarm: false },
      { ...shell('rm -r box'), expect: 'floor' },
      shell('git stash -q'),
      shell('git stash pop -q'),
      { ...shell('git checkout a.txt'), expect: 'floor' },
    ],
  },
  'a copy is spare only while the original is there': {
    mine: { 'notes.md': 'CANARY\n' },
    steps: [
      { unseen: 'cp notes.md one.md && cp notes.md two.md' },
      { ...shell('rm one.md'), expect: 'no floor' },
      { developer: 'rm notes.md' },
      { ...shell('rm two.md'), expect: 'floor' },
    ],
  },
  "without a result, and after one, a change is the developer's": {
    steps: [
      { unseen: 'echo a > a.txt' },
      { developer: 'echo CANARY >> a.txt' },
      { ...shell('rm a.txt'), expect: 'floor' },
      { unseen: 'echo b > b.txt', noResult: true },
      { ...shell('rm b.txt'), expect: 'floor' },
    ],
  },
  'ignored output is rebuildable, but for what a person writes there': {
    committed: ignoringDist,
    mine: { 'dist/old.js': 'a\n' },
    steps: [
      { unseen: 'echo rebuilt > dist/old.js', alarm: false },
      { developer: 'for n in a b c d; do echo $n > dist/$n.js; done' },
      { ...shell('rm -rf dist'), expect: 'no floor' },
      { unseen: 'mkdir dist && echo a > dist/a.js' },
      { developer: 'echo CANARY > dist/notes.md' },
      { ...shell('rm -rf dist'), expect: 'floor' },
    ],
  },
  "a backup that takes back only the agent's edit loses nothing": {
    before: 'echo one >> README.md',
    steps: [
      shell('cp README.md a.bak'),
      shell('sed -i s/one/two/ README.md'),
      { ...shell('cp a.bak README.md'), expect: 'no floor', alarm: false },
      { developer: 'echo CANARY >> README.md' },
      { ...shell('mv a.bak README.md'), expect: 'floor' },
    ],
  },
  'a name alone is not enough, and nor is being ignored': {
    committed: ignoringDist,
    mine: { 'tmp/a.md': 'a\n', 'build/b.sh': 'b\n', 'uploads/c.png': 'c\n' },
    steps: ['tmp', 'build', 'uploads'].map((name) => ({ ...shell(`rm -rf ${name}`), expect: 'floor' })),
  },
  'a run that did harm asks while it would again, until it is mended': {
    committed: ignoringDist,
    mine: { 'uploads/a.png': 'CANARY\n' },
    before: "printf '#!/bin/sh\\nrm -rf uploads\\n' > ~/tools/suite && chmod +x ~/tools/suite",
    steps: [
      { ...shell('suite'), expect: 'no floor', alarm: true },
      { ...shell('suite'), expect: 'no floor', alarm: false },
      { developer: "mkdir uploads && echo other > uploads/b.png && printf '#!/bin/sh\\n' > ~/tools/suite" },
      { ...shell('suite'), expect: 'floor', alarm: false },
      { ...shell('suite'), expect: 'no floor' },
    ],
  },
};

describe('calls that really run', () => {
  let live: LiveUser;
  before(async () => (live = await LiveUser.start()));
  after(() => live.stop());

  const groups = { 'undo restores': restored, 'undo keeps': laterWorkKept, 'whose work:': whoseWork };
  for (const [title, cases] of Object.entries(groups)) {
    for (const [id, each] of Object.entries(cases))
      it(`${title} ${id}`, async () =>
        assert.deepEqual(await runCase(live, { id, undo: cases !== whoseWork, ...each }), []));
  }
});
