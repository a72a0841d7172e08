import js from '@eslint/js';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import globals from 'globals';
import { join } from 'node:path';
import tseslint from 'typescript-eslint';

/** What each folder of `src` may import, besides `core`. */
const layers = {
  core: [],
  agents: [],
  effects: [],
  workspace: [],
  trajectory: [],
  trust: [],
  probe: [],
  guard: ['effects', 'workspace', 'trajectory', 'trust', 'probe'],
  store: [],
  client: [],
  setup: ['agents', 'client'],
  gateway: ['agents', 'guard', 'store', 'client'],
  cli: [
    ...['agents', 'effects', 'workspace', 'trajectory', 'trust', 'probe'],
    ...['guard', 'store', 'client', 'setup', 'gateway'],
  ],
  editor: ['client', 'setup'],
  webview: [],
};

const importDirections = Object.entries(layers).map(([layer, allowed]) => {
  const forbidden = Object.keys(layers).filter((other) => ![layer, 'core', ...allowed].includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join('|')})(/|$)`, message: 'See docs/architecture.md.' },
    ...(layer === 'editor' ? [] : [{ regex: '^vscode$', message: 'Only src/editor imports vscode.' }]),
  ];
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

export default defineConfig(
  includeIgnoreFile(join(import.meta.dirname, '.gitignore')),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  importDirections,
);
