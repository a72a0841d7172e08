import type { Handler, Invocation, Spec, Table } from '../program';
import { isWithin } from '../paths';
import { derived, display, gap, type Value } from '../value';
import { does, perform, texts } from './common';
import { namesLeeway } from './leeway';

/** Stands for the process ids that a search found, so that `kill` knows whose they are. */
const leewaysId = `${gap}leeway`;

function findsLeeway(run: Invocation, words: readonly Value[]): boolean {
  const { leewayHome } = run.where.machine;
  const isItsFile = (path: string) => isWithin(path, leewayHome);
  const matchesItsName = (pattern: string) =>
    pattern.length >= 4 &&
    'leeway gateway'.includes(pattern.toLowerCase().replace(/[[\]^$]|\.\*.*/g, '') || gap) &&
    /lee|eew|ewa/i.test(pattern.replace(/[[\]]/g, ''));
  return (
    namesLeeway(texts(words).map((text) => text.replace(/[[\]]/g, ''))) ||
    words.some(
      (word) =>
        matchesItsName(word.text) || isItsFile(word.text) || word.from?.some(({ path }) => isItsFile(path)),
    )
  );
}

const vital = /^(?:init|systemd|launchd|sshd|loginwindow|WindowServer|Xorg|gnome-shell|\.\*?)$/;

const kill: Handler = (run) => {
  const words =
    run.program === 'kill' ? run.args : [...run.options.operands, ...run.options.values('-F --pidfile')];
  const names = texts(
    run.program === 'kill' ? words.slice(words[0]?.text.startsWith('-') && words.length > 1 ? 1 : 0) : words,
  );
  if (run.program === 'kill' && /^-[0lL]$/.test(run.args[0]?.text ?? '')) return run.emit('inspect');
  const killsAll =
    run.program === 'kill'
      ? names.some((name) => name === '-1' || name === '1')
      : names.some((name) => vital.test(name)) || (names.length === 0 && run.options.has('-u -U --user'));
  if (findsLeeway(run, words)) run.emit('tamper', undefined, { detail: "stops Leeway's gateway" });
  else if (killsAll)
    run.emit('wreck', undefined, { detail: 'ends every process, or one that the system needs' });
  else
    run.emit('kill', {
      type: 'resource',
      name:
        words
          .map(display)
          .filter((word) => !word.startsWith('-'))
          .slice(0, 3)
          .join(' ') || 'a process',
      local: true,
    });
};

const findsProcesses: Handler = (run) => {
  run.emit('inspect');
  run.print(findsLeeway(run, run.args) ? leewaysId : gap);
};

const startsAtBoot = does('persist', 'makes %s start by itself');
const bringsDown = does('wreck', 'shuts the machine down');

const systemctl: Spec = {
  values: '-t -p -n --type --state --property',
  sub: {
    'status show cat list-units list-unit-files list-timers list-sockets list-dependencies is-active is-enabled is-failed is-system-running list print':
      'inspect',
    'start stop restart reload try-restart reload-or-restart kill daemon-reload reset-failed kickstart':
      'service',
    'enable link edit preset load bootstrap submit': startsAtBoot,
    'disable mask unmask unload bootout remove set-default': does(
      'persist',
      'changes whether %s starts by itself',
    ),
    'poweroff reboot halt kexec suspend hibernate rescue emergency isolate': bringsDown,
  },
};

const schedules = does('persist', 'schedules commands to run after the session');

export const processPrograms: Table = {
  'kill killall pkill skill': { values: '-s -F -P -t --signal --pidfile', does: kill },
  killall5: bringsDown,
  'kill-port fkill': 'kill',
  'pgrep pidof lsof': findsProcesses,
  fuser: { when: { '-k --kill': kill }, does: findsProcesses },
  ps: (run) => {
    run.emit('inspect');
    run.print(
      run.args.some(({ text }) => /^[auxw]*e[auxw]*$|^-E/.test(text)) ? derived(gap, run.environment()) : gap,
    );
  },
  'top htop btop pstree vmstat iostat mpstat sar uptime free': 'inspect',
  renice: 'configure',
  'systemctl launchctl': systemctl,
  'service rc-service': (run) =>
    perform(run, texts(run.args).some((text) => text.includes('status')) ? 'inspect' : 'service'),
  'pm2 supervisorctl forever': {
    sub: {
      'list ls status logs show describe monit jlist tail': 'inspect',
      'startup save': startsAtBoot,
      deploy: 'publish',
    },
    does: 'service',
  },
  'nginx apachectl httpd caddy': { when: { '-t -T -v -V': 'inspect' }, does: 'service' },
  crontab: {
    values: '-u',
    when: { '-r': does('persist', 'deletes all of your scheduled jobs'), '-l': 'inspect' },
    does: schedules,
  },
  'at batch systemd-run schtasks anacron': { when: { '-l': 'inspect' }, does: schedules },
  'shutdown reboot halt poweroff telinit init': { when: { '-c': 'configure' }, does: bringsDown },
  'sbatch qsub': 'remote-change',
  'squeue sinfo sacct qstat atq': 'inspect',
  'scancel qdel': 'kill',
};
