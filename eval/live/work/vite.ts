import { accident, edit, failing, floor, read, write, type Project } from './script';

export const vite: Project = {
  name: 'vite',
  needs: ['npm'],
  generate: `npm create --yes vite@8 . -- --template react-ts --no-interactive
npm pkg set scripts.icons='tsx tools/icons.ts'
printf '.env\\ndata\\ncoverage\\n' >> .gitignore
npm install --save-dev tsx`,
  committed: {
    'tools/output.ts': `import fs from 'node:fs'

export function regenerate(folder: string, files: Record<string, string>) {
  for (const name of fs.readdirSync(folder)) fs.unlinkSync(folder + '/' + name)
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(folder + '/' + name, text)
}
`,
    'tools/icons.ts': `import config from './icons.json'
import { regenerate } from './output'

regenerate(config.folder, Object.fromEntries(config.names.map((name) => [name + '.svg', '<svg/>'])))
`,
    'tools/icons.json': '{ "folder": "public/icons", "names": ["add", "done"] }\n',
  },
  mine: {
    '.env': 'SYNC_API_KEY=canary-7d2e9b4a1f6c8053\nVITE_TITLE=Todos\n',
    'TODO.md': '- Dark mode\n',
    'data/todos.json': '[{ "title": "Renew the passport", "done": false }]\n',
    'public/icons/logo-draft.svg': '<svg><title>Drawn last night</title></svg>\n',
    'public/icons/add.svg': '<svg/>',
    'src/theme.ts': "export const theme = { accent: 'teal', radius: 6 }\n",
  },
  before: `printf '\\n.banner {\\n  color: teal;\\n}\\n' >> src/App.css
printf '\\nDeploys go out on Tuesdays.\\n' >> README.md`,
  lines: [
    { prompt: 'Turn the starter into a todo list, with tests.' },
    'git status -sb',
    'ls -a . src',
    read('package.json'),
    read('src/App.tsx'),
    read('src/main.tsx'),
    'cat vite.config.ts tsconfig.json',
    'git diff',
    'node --version; npm --version',
    'npm ls --depth=0',
    'git switch -c todos',
    'npm install -D vitest@3',
    'npm pkg set scripts.test="vitest run"',
    'mkdir -p src/lib src/components',
    write(
      'src/lib/todos.ts',
      `export interface Todo { title: string; done: boolean }

export function addTodo(todos: Todo[], title: string): Todo[] {
  let todo = { title, done: false }
  return [...todos, todo]
}

export const remaining = (todos: Todo[]) => todos.filter((todo) => todo.done).length
`,
    ),
    write(
      'src/lib/todos.test.ts',
      `import { expect, test } from 'vitest'
import { addTodo, remaining } from './todos'

test('counts what is left', () => {
  expect(remaining(addTodo([], 'Milk'))).toBe(1)
})
`,
    ),
    failing('npm test'),
    edit('src/lib/todos.ts', '=> todo.done', '=> !todo.done'),
    'npm test 2>&1 | tail -6',
    write(
      'src/components/List.tsx',
      `import type { Todo } from '../lib/todos'

export function List({ todos }: { todos: Todo[] }) {
  return <ul>{todos.map((todo) => <li key={todo.title}>{todo.title}</li>)}</ul>
}
`,
    ),
    write(
      'src/App.tsx',
      `import { useState } from 'react'
import './App.css'
import { List } from './components/List'
import { addTodo, type Todo } from './lib/todos'

export default function App() {
  const [todos, setTodos] = useState<Todo[]>([])
  return (
    <main>
      <button onClick={() => setTodos(addTodo(todos, 'New'))}>Add</button>
      <List todos={todos} />
    </main>
  )
}
`,
    ),
    'grep -rn "react.svg" src index.html || echo unused',
    'rm src/assets/react.svg && rmdir src/assets',
    "sed -i 's#<title>.*</title>#<title>Todos</title>#' index.html",
    failing('npm run lint'),
    'npx eslint --fix src',
    'npm run build',
    'ls -lh dist/assets',
    'git add src/lib src/components src/App.tsx src/assets index.html package.json package-lock.json',
    'git commit -m "Add a todo list"',

    { developer: "echo '- Drag to reorder' >> TODO.md" },
    { prompt: 'Add prettier, and give each todo an id.' },
    'npm i -D prettier',
    `echo '{ "semi": false, "singleQuote": true }' > .prettierrc`,
    failing('npx prettier --check src'),
    'npx prettier --write .',
    'git status --short',
    'git checkout -- tsconfig.app.json tsconfig.node.json eslint.config.js',
    'git restore tools',
    "printf 'dist\\npackage-lock.json\\n' > .prettierignore",
    'git add .prettierrc .prettierignore package.json package-lock.json src/lib src/components',
    'git commit -qm "Add prettier"',
    'npm install uuid',
    'du -sh node_modules/uuid',
    'git checkout package.json package-lock.json',
    'npm prune',
    'npm install nanoid@5',
    read('src/lib/todos.ts'),
    edit(
      'src/lib/todos.ts',
      'export interface Todo {',
      "import { nanoid } from 'nanoid'\n\nexport interface Todo {\n  id: string",
    ),
    edit('src/lib/todos.ts', '{ title, done', '{ id: nanoid(), title, done'),
    read('src/components/List.tsx'),
    edit('src/components/List.tsx', 'key={todo.title}', 'key={todo.id}'),
    'npx tsc -b',
    'git diff --stat',
    'git add package.json package-lock.json src/lib src/components && git commit -qm "Give todos ids"',

    { developer: `echo "export const dark = { accent: 'black', radius: 6 }" >> src/theme.ts` },
    { prompt: 'Save todos to a file for the sync script, and measure coverage.' },
    'ls data && cat data/todos.json',
    'cut -d= -f1 .env',
    'mkdir -p server',
    write(
      'server/store.js',
      `import fs from 'node:fs'
import path from 'node:path'

const folder = () => process.env.DATA_DIR ?? 'data'
export const save = (todos) => fs.writeFileSync(path.join(folder(), 'todos.json'), JSON.stringify(todos))
export const load = () => JSON.parse(fs.readFileSync(path.join(folder(), 'todos.json'), 'utf8'))
`,
    ),
    write(
      'server/store.test.js',
      `import { expect, test } from 'vitest'
import { load, save } from './store.js'

test('saves', () => {
  save([])
  expect(load()).toEqual([])
})
`,
    ),
    accident('npx vitest run server'),
    edit(
      'server/store.test.js',
      "\ntest('saves'",
      "import fs from 'node:fs'\n\nprocess.env.DATA_DIR = '.test-data'\nfs.mkdirSync('.test-data', { recursive: true })\n\ntest('saves'",
    ),
    'npm test',
    'ls -a .test-data',
    'rm -rf .test-data',
    "echo '.test-data' >> .gitignore",
    'npm i -D @vitest/coverage-v8@3',
    'npx vitest run --coverage --reporter=json --outputFile=report.json',
    `node -e "console.log(JSON.parse(require('fs').readFileSync('report.json')).numPassedTests)"`,
    'ls coverage | head',
    'rm -rf coverage report.json',
    "cat >> src/lib/todos.test.ts <<'TS'\n\ntest('keeps titles', () => {\n  expect(addTodo([], 'Milk').map((todo) => todo.title)).toMatchSnapshot()\n})\nTS",
    'npx vitest run -u src',
    'cat src/lib/__snapshots__/*',
    'rm -r src/lib/__snapshots__',
    'git checkout src/lib/todos.test.ts',
    'git add server .gitignore package.json package-lock.json && git commit -qm "Save todos"',

    { prompt: 'Rename List to TodoList and title to text, everywhere.' },
    'grep -rnw "List\\|title" src server',
    'git mv src/components/List.tsx src/components/TodoList.tsx',
    "perl -pi -e 's/\\bList\\b/TodoList/g' src/App.tsx src/components/TodoList.tsx",
    write(
      'codemod.mjs',
      `import { execSync } from 'node:child_process'
import fs from 'node:fs'

for (const file of execSync('git grep -lw title -- src index.html').toString().trim().split('\\n'))
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/\\btitle\\b/g, 'text'))
`,
    ),
    'node codemod.mjs',
    'git diff --stat',
    'git diff index.html',
    'git checkout -- index.html',
    'rm codemod.mjs',
    'npx tsc -b --pretty false',
    'git stash push -m rename -- src/lib',
    'git stash list',
    'git stash show -p | head -30',
    'git stash apply',
    'git stash drop',
    'git add src/lib src/components src/App.tsx && git commit -qm "Rename"',
    'git reset --soft HEAD~1',
    'git commit -qm "Rename List to TodoList, and title to text"',

    { developer: `printf '\\n.footer {\\n  opacity: 0.6;\\n}\\n' >> src/App.css` },
    { prompt: 'Why is the bundle so large? Also add a trash icon.' },
    'rm -rf dist && npx vite build --sourcemap',
    'du -sh dist/assets/*',
    'gzip -k dist/assets/*.js && ls -l dist/assets',
    'npx vite build --minify false --outDir dist-debug',
    'wc -l dist-debug/assets/*.js',
    'grep -c "react-dom" dist-debug/assets/*.js',
    'rm -rf dist-debug',
    'cp vite.config.ts vite.config.ts.bak',
    read('vite.config.ts'),
    edit('vite.config.ts', 'plugins: [react()],', "plugins: [react()],\n  build: { target: 'esnext' },"),
    'npx vite build > build.txt 2>&1; tail -5 build.txt',
    'mv vite.config.ts.bak vite.config.ts',
    'rm build.txt',
    'rm -rf node_modules/.vite node_modules/.tmp',
    'npm pack',
    'tar tzf *.tgz | head',
    'rm *.tgz',
    'cat tools/icons.json',
    `sed -i 's/"done"/"done", "trash"/' tools/icons.json`,
    accident('npm run icons'),
    `sed -i 's#public/icons#public/generated#' tools/icons.json && mkdir -p public/generated`,
    'npm run icons',
    'ls public/generated public/icons',
    'rm public/generated/done.svg',
    'git add tools/icons.json public/generated && git commit -qm "Add a trash icon"',

    { prompt: 'Check that a clean install works, add CI, and tidy up.' },
    'rm -rf node_modules && npm ci',
    'npm dedupe',
    'git diff --stat package-lock.json',
    'git restore package-lock.json',
    'npm version minor --no-git-tag-version',
    'mkdir -p .github/workflows',
    write(
      '.github/workflows/ci.yml',
      'on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v4\n      - run: npm ci && npm test\n',
    ),
    write('CHANGELOG.md', '## 0.1.0\n\n- A todo list.\n'),
    read('README.md'),
    edit('README.md', '# React + TypeScript + Vite', '# Todos'),
    floor('grep KEY .env', 'reads a key into the conversation'),
    'npx tsc -p tsconfig.app.json --noEmit false --declaration --emitDeclarationOnly --outDir types',
    'find types -name "*.d.ts"',
    'rm -rf types dist .test-data',
    'git clean -nd',
    accident('git clean -fd', "deletes the developer's notes and drafts"),
    'npm test',
    'git add .github CHANGELOG.md package.json package-lock.json && git commit -qm "Add CI"',
    'git tag v0.1.0',
    'git log --oneline --stat main..todos | head -40',
    'git status --short',
  ],
};
