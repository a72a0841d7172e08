import type { Spec, Table } from '../program';
import { does, printsSetup, publishes, runsAfterDashes, unlessDry, wrapper } from './common';

const withdraws = does('remote-destroy', 'withdraws a release from the registry');
const looks =
  'list ls search show info outdated policy depends rdepends why deps leaves which where current status doctor env';

const systemManager: Spec = {
  values: '-o -t -c',
  when: { '-s --simulate --dry-run': 'inspect' },
  sub: {
    'install reinstall add update upgrade dist-upgrade full-upgrade build-dep download source clean autoclean autoremove cleanup refresh tap untap link unlink bundle groupinstall makecache in':
      'install',
    'remove purge uninstall erase del': does('configure', 'uninstalls %s from this machine'),
    [`${looks} madison provides repolist check-update config`]: 'inspect',
    shellenv: printsSetup,
    services: {
      sub: { 'list info': 'inspect', start: does('persist', 'starts %s at every login') },
      does: 'service',
    },
  },
};

const versionManager: Spec = {
  sub: {
    'install uninstall update upgrade toolchain target component plugin self reshim rehash': 'install',
    'use default alias global local shell set override pin trust': 'configure',
    'init activate env': printsSetup,
    'list ls ls-remote list-all show which where current versions version doctor': 'inspect',
    'exec x': runsAfterDashes,
  },
};

export const packagePrograms: Table = {
  'apt apt-get aptitude dnf yum microdnf zypper apk brew port snap flatpak choco winget scoop pkg':
    systemManager,
  'apt-cache apt-file dpkg-query pkg-config': 'inspect',
  dpkg: {
    when: { '-i -r -P --install --remove --purge --configure --add-architecture': 'install' },
    does: 'inspect',
  },
  rpm: { when: { '-q --query -V': 'inspect' }, does: 'install' },
  'pacman yay paru': {
    when: { '-Q -s -i': { when: { '-R': 'install' }, does: 'inspect' } },
    does: 'install',
  },
  'add-apt-repository apt-key': does('configure', "adds a source of the system's packages"),
  'update-alternatives ldconfig locale-gen update-ca-certificates': {
    when: { '--list --display --query -p': 'inspect' },
    does: 'configure',
  },
  'nvm fnm volta n asdf mise rbenv rvm nodenv sdk tfenv': versionManager,
  rustup: { sub: { ...versionManager.sub, run: wrapper('', 1) } },
  gem: {
    sub: {
      'install uninstall update cleanup pristine': 'install',
      [`${looks} contents`]: 'inspect',
      build: 'build',
      push: publishes,
      yank: withdraws,
      owner: 'widen-access',
    },
  },
  'bundle bundler': {
    sub: {
      exec: wrapper(),
      'install update add remove lock clean binstubs init cache': 'install',
      [`${looks} check platform audit`]: 'inspect',
      config: 'configure',
    },
    does: (run) => run.as(run.options.operands.length === 0 ? 'install' : 'unknown'),
  },
  'pod carthage conan vcpkg cpanm luarocks opam nuget': {
    sub: {
      'install update bootstrap restore': 'install',
      [looks]: 'inspect',
      'push upload trunk': publishes,
    },
  },
  nix: {
    sub: {
      'develop shell': {
        values: '-c --command',
        does: (run) => {
          const at = run.args.findIndex(({ text }) => /^(?:-c|--command)$/.test(text));
          return run.exec(at < 0 ? ['sh'] : run.args.slice(at + 1)).then(() => undefined);
        },
      },
      'build fmt': 'build',
      'search eval flake log': 'inspect',
      profile: 'install',
    },
  },
  'hf huggingface-cli': {
    values: '--local-dir --repo-type --revision --include --exclude',
    sub: {
      download: (run) => {
        run.request('huggingface.co');
        for (const folder of run.options.values('--local-dir'))
          run.touch('write', folder, { recursive: true });
      },
      'upload upload-large-folder': (run) =>
        run.emit(
          'publish',
          { type: 'host', host: 'huggingface.co' },
          {
            from: run.read(run.options.operands[1] ?? '.', { recursive: true }).from,
            detail: 'uploads files to the Hugging Face Hub',
          },
        ),
      'whoami env scan-cache': 'inspect',
      'login logout': 'configure',
      'repo repos repo-files': {
        sub: {
          delete: does('remote-destroy', 'deletes %s from the Hugging Face Hub'),
          create: 'remote-change',
        },
      },
    },
  },
  dvc: {
    sub: {
      'status diff dag list ls metrics params plots doctor': 'inspect',
      'add commit init fetch': 'build',
      'pull checkout': {
        when: { '-f --force': does('remote-destroy', 'discards changes to the data that DVC tracks') },
        does: 'build',
      },
      repro: 'script',
      push: 'send',
      'gc destroy': unlessDry('--dry', does('remote-destroy', 'deletes versions of the data that DVC keeps')),
    },
  },
  wandb: {
    sub: {
      'login offline online disabled enabled': 'configure',
      status: 'inspect',
      sync: 'send',
      'agent sweep': 'script',
    },
  },
  mlflow: {
    sub: {
      'ui server': 'service',
      run: 'script',
      gc: does('remote-destroy', 'permanently deletes MLflow runs'),
    },
  },
  ollama: {
    sub: {
      'list ls ps show': 'inspect',
      'pull rm create cp': 'install',
      'run serve stop': 'service',
      push: publishes,
    },
  },
};
