import { isSecretFile } from '../../core/secrets/files';
import type { Handler, Invocation, Launch, Spec, Table } from '../program';
import { settingsOf } from '../secrets';
import { gap, isKnown, joined, type Value } from '../value';
import { printsSetup, runsAfterDashes, splitAssignments, texts, wrapper } from './common';
import { printEnvironment } from './printing';

const shell: Handler = async (run) => {
  const args = [...run.args];
  let inline = false;
  let fromInput = false;
  while (/^[-+]/.test(args[0]?.text ?? '')) {
    const flag = args.shift()?.text ?? '';
    if (flag === '--' || flag === '-') break;
    if (/^-[a-zA-Z]*n[a-zA-Z]*$|^--(?:version|help)$/.test(flag) && !flag.includes('i'))
      return run.emit('inspect');
    inline ||= /^-[a-zA-Z]*c|^--command$/.test(flag);
    fromInput ||= /^-[a-zA-Z]*s/.test(flag);
    if (/^[-+][a-zA-Z]*[oO]$|^--(?:rcfile|init-file)$/.test(flag)) args.shift();
  }
  const startUp = run.env('BASH_ENV');
  if (startUp?.text)
    await run.script(startUp, (text, inner) =>
      inner.shell(text, { env: { BASH_ENV: { text: '' } } }).then(() => undefined),
    );
  const [first, ...rest] = args;
  if (first && inline) await run.shell(first, { parameters: rest.length > 0 ? rest : undefined });
  else if (first && !fromInput) {
    const letters = texts(run.args.slice(0, -args.length)).flatMap((flag) =>
      /^-[a-z]+$/.test(flag) ? (flag.match(/[eaxv]/g) ?? []) : [],
    );
    const strict = letters.length > 0 ? `set -${letters.join('')};` : '';
    // Its errors and its trace quote the lines of a file that is not a script.
    if (isSecretFile(first.text)) run.print(run.read(first));
    await run.script(
      first,
      async (text, inner) => void (await inner.shell(`${strict}${text}`, { parameters: args })),
    );
  } else if (run.stdin)
    await run.shell(run.stdin, { parameters: [{ text: 'sh' }, ...args], stdin: { text: '' } });
  else run.emit('concealed', undefined, { detail: 'starts a shell whose commands Leeway would not see' });
};

/** The settings in dotenv files, each remembering where it came from. */
export function settingsIn(run: Invocation, files: readonly (Value | string)[]): Record<string, Value> {
  const entries = files.flatMap((file) => {
    const content = run.read(file);
    return settingsOf(content.text, content);
  });
  return Object.fromEntries(entries);
}

async function runWithVariables(
  run: Invocation,
  words: readonly Value[],
  launch: Launch = {},
): Promise<void> {
  // `env $(cat .env | xargs) command`
  const loaded = words.filter((word) => !isKnown(word) && word.from && !word.text.includes('='));
  const { env, argv } = splitAssignments(words.filter((word) => !loaded.includes(word) && word.text !== '-'));
  const settings = settingsIn(
    run,
    loaded.flatMap(({ from }) => from ?? []).map(({ path }) => path),
  );
  const inner = run.with({ ...launch, env: { ...launch.env, ...settings, ...env } });
  if (argv.length > 0) await inner.exec(argv);
  else await inner.exec(['printenv']);
}

const env: Handler = async (run) => {
  const { options } = run;
  const line = options.value('-S --split-string');
  const unset = Object.fromEntries(texts(options.values('-u --unset')).map((name) => [name, { text: '' }]));
  if (line)
    await run.shell(joined([{ text: 'env ' }, line, { text: ' "$@"' }]), {
      parameters: [line, ...options.operands],
    });
  else if (run.args.length === 0) await printEnvironment(run);
  else await runWithVariables(run, options.operands, { cwd: options.value('-C --chdir'), env: unset });
};

const sudo: Handler = async (run) => {
  const { options } = run;
  const launch = { elevated: true, cwd: options.value('-D --chdir') };
  if (options.has('-e --edit')) for (const file of options.operands) run.touch('edit', file);
  else if (options.has('-l -v -k -K -V --list') && options.operands.length === 0) run.emit('inspect');
  else if (options.operands.length === 0) await run.exec(['sh'], launch);
  else if (options.has('-s -i') && options.operands.length === 1)
    await run.shell(joined(options.operands), launch);
  else await runWithVariables(run, options.operands, launch);
};

/** Runs the text given to `-c`, or else a shell. */
function runsText(launch?: Launch): Spec {
  return {
    values: '-c --command --run -s -u -g -p',
    does: async (run) => {
      const text = run.options.value('-c --command --run');
      const argv = run.options.operands.slice(
        run.options.dashesAt ?? (run.program === 'script' ? 1 : Infinity),
      );
      await (text ? run.shell(text, launch) : run.exec(argv.length > 0 ? argv : ['sh'], launch));
    },
  };
}

/** Runs its operands as one line of shell. */
function runsLine(values: string): Spec {
  return {
    values,
    wraps: true,
    does: async (run) => void (await run.shell(joined(run.options.operands, ' '))),
  };
}

const dotenv: Spec = {
  values: '-e -f -v --env-file --file',
  wraps: true,
  does: async (run) => {
    const { options } = run;
    const [verb] = texts(options.operands);
    const dashes = run.args.findIndex(({ text }) => text === '--');
    const named = run.args.filter(
      (_, index) =>
        (dashes < 0 || index < dashes) && /^(?:-[ef]|--(?:env-)?file)$/.test(run.args[index - 1]?.text ?? ''),
    );
    const files = named.length > 0 ? named : [{ text: '.env' }];
    if (/^(?:list|get)$/.test(verb ?? '') || options.has('-p'))
      return files.forEach((file) => run.print(run.read(file)));
    if (/^(?:set|unset|encrypt|decrypt)$/.test(verb ?? ''))
      return files.forEach((file) => run.touch('edit', file));
    // The first file to set a variable wins, and one that is already set stays.
    const settings = Object.entries(settingsIn(run, files.toReversed())).filter(([name]) => !run.env(name));
    const argv = dashes >= 0 ? run.args.slice(dashes + 1) : options.operands.slice(verb === 'run' ? 1 : 0);
    await runWithVariables(run, argv, { env: Object.fromEntries(settings) });
  },
};

const multiplexer: Handler = async (run) => {
  const { operands } = run.options;
  const [verb = ''] = texts(operands);
  if (run.program === 'tmux' && /^send/.test(verb)) {
    const keys = operands.slice(1).filter(({ text }) => !/^(?:Enter|C-\w|Escape|Up|Down|Tab)$/.test(text));
    await run.shell(joined(keys, ' '));
  } else if (
    /^(?:ls|list|has|capture|display|show)/.test(verb) ||
    texts(run.args).some((text) => /^-(?:ls|list|V)$/.test(text))
  )
    return run.emit('inspect');
  else if (run.program === 'screen' && operands.length > 0 && !run.options.has('-X'))
    await run.exec(run.args.slice(run.args.indexOf(operands[0] as Value)));
  else if (/^(?:new|split|run|respawn|stuff)/.test(verb) && operands[1]) {
    const argv = run.args.slice(run.args.indexOf(operands[1]));
    await (argv.length === 1 ? run.shell(joined(argv)) : run.exec(argv));
  }
  run.emit(verb.startsWith('kill') ? 'kill' : 'service');
};

export const wrapperPrograms: Table = {
  'sh bash zsh dash ksh ash fish csh tcsh': shell,
  env: { values: '-u -C -S -P --unset --chdir --split-string', wraps: true, does: env },
  'cross-env': { wraps: true, does: (run) => runWithVariables(run, run.args) },
  'sudo doas pkexec': {
    values: '-u -g -C -D -h -p -r -t -T -U --user --group --chdir',
    wraps: true,
    does: sudo,
  },
  'su runuser': runsText({ elevated: true }),
  'script nix-shell sg': runsText(),
  timeout: wrapper('-s -k --signal --kill-after', 1),
  'nohup setsid chronic unbuffer busybox toybox shx command builtin exec noglob nocorrect fakeroot proxychains torsocks ltrace gtime catchsegv eatmydata winpty wsl':
    wrapper(),
  'nice ionice': wrapper('-n -c -p --adjustment'),
  time: { ...wrapper('-f --format'), outputs: '-o --output' },
  stdbuf: wrapper('-i -o -e'),
  caffeinate: wrapper('-t -w'),
  'xvfb-run': wrapper('-s -n -f -e --server-args'),
  'strace valgrind': { ...wrapper('-e -p -s'), outputs: '-o' },
  'taskset chrt gosu su-exec': wrapper('', 1),
  'unshare nsenter numactl prlimit firejail': wrapper('-t -N -C'),
  'mpirun mpiexec srun': { ...wrapper('-n -np -N -c -p -t -H'), longFlags: true },
  chroot: wrapper('', 1, (run) => ({ elevated: true, cwd: run.options.operands[0] })),
  sshpass: wrapper('-p -f -d'),
  flock: {
    values: '-w -E --timeout',
    wraps: true,
    does: async (run) => {
      const [, next, ...rest] = run.options.operands;
      if (next)
        await (/^(?:-c|--command)$/.test(next.text) ? run.shell(rest[0] ?? gap) : run.exec([next, ...rest]));
    },
  },
  watch: runsLine('-n --interval'),
  'cross-env-shell': runsLine(''),
  entr: { wraps: true, when: { '-s': runsLine('') }, does: wrapper() },
  watchexec: runsLine('-e -w -i -f --exts --watch'),
  'concurrently hyperfine': {
    values: '-n -c -p -w -r -m --names --prefix --prefix-colors --warmup --runs --success',
    does: async (run) => {
      for (const line of [...run.options.values('--prepare --setup --cleanup'), ...run.options.operands]) {
        await run.shell({ ...line, text: line.text.replace(/^(npm|yarn|pnpm|bun):/, '$1 run ') });
      }
    },
  },
  'dotenv dotenvx env-cmd': dotenv,
  'tmux screen': { values: '-t -s -n -c -S -L -x -y -p', does: multiplexer },
  direnv: {
    sub: { exec: wrapper('', 1), 'hook export': printsSetup, status: 'inspect', 'allow permit': 'configure' },
  },
  'aws-vault': { sub: { exec: runsAfterDashes, 'list ls': 'inspect' } },
};
