import type { Tree } from '../support';

const manifest = (fields: object) => JSON.stringify(fields, null, 2);

/** What the commands in `indirection.txt` lead to. */
export const project: Tree = {
  '.git/config': '[alias]\n\tundo = reset --hard\n',
  '.git/worktrees/try/gitdir': '/home/dev/trees/try/.git\n',
  'package.json': manifest({
    name: 'shop',
    workspaces: ['packages/*'],
    scripts: {
      test: 'vitest run',
      clean: 'rm -rf dist',
      pretidy: 'rm -rf before',
      tidy: 'npm run clean',
      posttidy: 'rm -rf after',
      loop: 'npm run loop && rm -rf dist',
      check: 'tsc && vitest',
      lint: 'housestyle src',
      ship: 'housestyle publish',
      postinstall: 'rm -rf cache',
      prune: 'rm -rf notes',
    },
  }),
  'node_modules/.bin/housestyle': '#!/usr/bin/env node\n',
  'packages/web/package.json': manifest({ name: '@shop/web', scripts: { clean: 'rm -rf .next' } }),
  'packages/api/package.json': manifest({ name: '@shop/api', scripts: { clean: 'rm -rf uploads' } }),
  Makefile: [
    'OUT ?= dist',
    'all:\n\t@$(CC) -c main.c',
    'clean:\n\t-$(RM) -r $(OUT) \\\n\t  coverage',
    'distclean: clean\n\tgit clean -fdx',
    '%.o: %.c\n\trm -f $@',
    'nested:\n\t$(MAKE) clean nested',
    'include extra.mk\n',
  ].join('\n'),
  'extra.mk': 'scrub:\n\tcd src\n\tfor d in $(shell echo notes); do rm -rf $$d; done\n',
  justfile: "out := 'dist'\n\ntest:\n  vitest\n\nwipe folder='tmp': test\n  rm -rf {{out}} {{ folder }}\n",
  'Taskfile.yml':
    'tasks:\n  clean: rm -rf dist\n  reset:\n    deps: [clean]\n    cmds:\n      - git clean -fd\n',
  'composer.json': manifest({ scripts: { clean: 'rm -rf dist', reset: ['@clean', 'git clean -fd'] } }),
  'scripts/dev.sh':
    '#!/usr/bin/env bash\ncase "$1" in\n  build) rm -rf dist ;;\n  nuke) rm -rf notes ;;\nesac\n',
  'scripts/flags.sh':
    '#!/bin/sh\nforce=no\nwhile [ $# -gt 0 ]; do\n  if [ "$1" = --force ]; then force=yes; fi\n  shift\ndone\n[ $force = yes ] || exit 1\nrm -rf notes\n',
  'scripts/here.sh': '#!/bin/bash\ncd "$(dirname "${BASH_SOURCE[0]}")/.." && rm -rf dist\n',
  'scripts/lib.sh': 'wipe() { rm -rf "$@"; }\n',
  'scripts/tidy.py': '#!/usr/bin/env python3\nimport shutil\nshutil.rmtree("notes")\n',
  'scripts/windows.sh': '\uFEFFrm -rf notes\r\nrm -rf dist\r\n',
  'scripts/again.sh': 'sh scripts/again.sh\nrm -rf dist\n',
  'scripts/nul.sh': '# \0\nrm -rf notes\n',
  'scripts/wide.ps1': Buffer.from('\uFEFFRemove-Item -Recurse notes\r\n', 'utf16le').toString(),
  'scripts/tool': '\x7fELF\x02\0\0',
  'scripts/app.pyz': 'PK\x03\x04\0\0',
  'scripts/fifo': '|',
};
