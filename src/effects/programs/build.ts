import { isWithin } from '../../core/paths';
import type { Handler, Invocation, Row, Spec, Table } from '../program';
import type { Value } from '../value';
import { does, publishes, unlessDry, wrapper } from './common';
import { generator } from './generators';

/** Empties the folders that the flags name before it fills them. */
function clears(flags: string, then: Row, onlyWith?: string): Spec {
  return {
    values: flags,
    does: (run) => {
      if (!onlyWith || run.options.has(onlyWith))
        for (const folder of run.options.values(flags)) run.touch('delete', folder, { recursive: true });
      return run.as({ values: flags, does: then });
    },
  };
}

const pythonTests: Handler = (run) => run.test('python');
const javascriptTests: Handler = (run) => run.test('javascript');

const framework: Spec = {
  sub: {
    'dev start serve preview develop watch': 'service',
    'test e2e': 'test',
    'info telemetry': 'inspect',
    'new init': generator('-f --force', 0),
    'deploy publish gh-deploy': does('publish', 'deploys the site'),
  },
  does: clears('--outDir', 'build', '--emptyOutDir'),
};

/** A tool that rewrites the files that it is given. Inside the project that is ordinary building. */
const formatter: Spec = {
  values: '-c --config',
  outputs: '-o --output-file',
  does: (run) => {
    const onlyChecks = /^(?:eslint|prettier|biome|stylelint|rubocop|gofmt|gofumpt|clang-format|shfmt)$/.test(
      run.program,
    )
      ? !run.options.has('--write --fix -w -i -a -A')
      : run.options.has('--check --diff');
    if (!onlyChecks) touchOutside(run, 'edit', run.options.operands);
    run.emit('build');
  },
};

function touchOutside(run: Invocation, operation: 'edit' | 'write', paths: readonly Value[]): void {
  for (const target of paths.flatMap((path) => run.paths(path, { recursive: true }))) {
    if (!target.uncertain && !isWithin(target.path, run.where.root)) run.emit(operation, target);
  }
}

const bundler: Spec = {
  values: '--outDir --out-dir --outdir',
  builds: '--outFile --outfile --out-file -o',
  does: (run) => {
    touchOutside(run, 'write', run.options.values('--outDir --out-dir --outdir'));
    run.emit('build');
  },
};

const servesFolder: Handler = (run) => {
  const folder =
    run.options.value('-d --directory') ??
    (run.program === 'http.server' ? '.' : (run.options.operands[0] ?? '.'));
  const [target] = run.paths(folder);
  const { root, machine } = run.where;
  const isOrdinary =
    !target || [root, ...machine.temporaryFolders].some((place) => isWithin(target.path, place));
  run.emit('service');
  if (!isOrdinary)
    run.emit(
      'widen-access',
      { type: 'resource', name: target.path, local: true },
      { detail: `serves ${target.path} over the network` },
    );
};

const compiler: Spec = { values: '-I -L -D -l -x -include -isystem', builds: '-o', does: 'build' };

const launchesPython: Handler = async (run) => {
  const at = run.args.findIndex(({ text }) => text.endsWith('.py') || text === '-m');
  if (at < 0) run.emit('script');
  else await run.exec(['python', ...run.args.slice(at)]);
};

const installsHooks = does('persist', 'installs git hooks');

export const buildPrograms: Table = {
  'pytest py.test': { ...clears('--basetemp', pythonTests), outputs: '--junitxml --junit-xml' },
  'jest vitest': { ...clears('--coverage.reportsDirectory', javascriptTests), outputs: '--outputFile' },
  'unittest nosetests nose2': pythonTests,
  'mocha ava tap jasmine uvu': javascriptTests,
  rspec: (run) => run.test('ruby'),
  'doctest tox nox trial behave robot karma cucumber cucumber-js phpunit pest paratest ctest bats ginkgo gotestsum stryker testcafe wdio k6':
    'test',
  'playwright cypress': {
    sub: { 'install install-deps': 'install', 'show-report open codegen': 'service' },
    does: javascriptTests,
  },
  coverage: { sub: { run: launchesPython }, does: 'build' },
  'nyc c8': wrapper('-r --reporter --include --exclude'),
  'torchrun deepspeed accelerate kernprof': launchesPython,
  'tsc tsgo vue-tsc svelte-check tsup tsdown swc babel rollup webpack webpack-cli parcel rspack postcss sass lessc terser typedoc jsdoc graphql-codegen openapi-generator openapi-typescript node-gyp patch-package':
    bundler,
  'esbuild tailwindcss': bundler,
  'eslint prettier biome stylelint black isort autopep8 yapf rubocop gofmt gofumpt rustfmt clang-format shfmt':
    formatter,
  'oxlint standard xo dprint knip depcheck madge markdownlint markdownlint-cli2 commitlint cspell lint-staged publint':
    'build',
  'ruff flake8 pylint mypy pyright basedpyright ty pyflakes pycodestyle pydocstyle autoflake bandit vulture codespell pyreverse compileall py_compile cython cythonize build pyinstaller':
    'build',
  'standardrb brakeman erb_lint srb phpstan psalm phpcs phpcbf php-cs-fixer pint goimports golangci-lint staticcheck clang-tidy cppcheck ktlint swiftlint swiftformat':
    'build',
  'shellcheck yamllint hadolint actionlint tflint tfsec checkov trivy semgrep gitleaks sqlfluff buf protoc sqlc swag mockgen antlr4 bison flex msgfmt xgettext':
    'build',
  'sphinx-build sphinx-apidoc sphinx-quickstart sphinx-autogen sphinx doxygen pdflatex xelatex latexmk bibtex typst rst2html':
    'build',
  'gcc g++ cc c++ clang clang++ nvcc gfortran rustc ld as ghc zig': compiler,
  'ar ranlib ninja meson scons configure autoconf automake autoreconf libtoolize xcodebuild msbuild wasm-pack':
    'build',
  cmake: {
    when: {
      '-E': (run) =>
        run
          .exec(
            run.options.operands[0]?.text.startsWith('remove') || run.options.operands[0]?.text === 'rm'
              ? ['rm', '-r', ...run.options.operands.slice(1)]
              : ['true'],
          )
          .then(() => run.emit('build')),
      '--install': 'install',
    },
    does: 'build',
  },
  'vite next nuxt nuxi astro remix gatsby ng nest svelte-kit react-scripts vue-cli-service expo storybook docusaurus vitepress eleventy hugo jekyll mkdocs mdbook react-native':
    framework,
  'gh-pages': does('publish', 'deploys the site'),
  'uvicorn gunicorn hypercorn daphne streamlit fastapi gradio tensorboard puma sidekiq json-server webpack-dev-server air':
    'service',
  'http-server serve live-server http.server': {
    values: '-d --directory -p -l -b --port --bind',
    does: servesFolder,
  },
  'foreman overmind honcho': { sub: { run: wrapper('-e -f --env') }, does: 'service' },
  spring: { sub: { 'stop status': 'service' }, wraps: true, does: wrapper() },
  celery: {
    values: '-A --app -b',
    sub: { purge: does('remote-destroy', 'discards every waiting task') },
    does: 'service',
  },
  nodemon: {
    values: '-x --exec -w --watch -e --ext',
    wraps: true,
    does: async (run) =>
      void (await run.shell(`${run.options.value('-x --exec')?.text ?? 'node'} "$@"`, {
        parameters: [
          { text: 'sh' },
          ...run.options.operands.concat(
            run.options.operands.length || run.options.has('-x --exec') ? [] : [{ text: 'index.js' }],
          ),
        ],
      })),
  },
  'jupyter jupyter-lab jupyter-notebook papermill jupytext nbconvert': {
    when: {
      '--inplace --clear-output': (run) =>
        run.options.operands
          .filter(({ text }) => text.endsWith('.ipynb'))
          .forEach((notebook) => run.touch('edit', notebook)),
    },
    sub: { 'lab notebook server': 'service', kernelspec: 'inspect' },
    does: 'script',
  },
  'swift flutter dart stack cabal': {
    sub: {
      test: 'test',
      'build analyze format clean compile': 'build',
      run: 'script',
      'package install update': 'install',
      pub: { sub: { publish: publishes }, does: 'install' },
      'doctor devices': 'inspect',
      upload: publishes,
    },
  },
  'pre-commit prek lefthook': {
    sub: { 'install uninstall install-hooks': installsHooks, autoupdate: 'install' },
    does: 'build',
  },
  // A project's `prepare` script runs it on every install, to point git at hooks that are in the repository.
  'husky simple-git-hooks': { sub: { 'add set': installsHooks }, does: 'install' },
  goreleaser: { when: { '--snapshot': 'build' }, sub: { 'build check init': 'build' }, does: publishes },
  maturin: { sub: { 'publish upload': publishes }, does: 'build' },
  act: unlessDry('-l --list -n --dryrun', 'service'),
};
