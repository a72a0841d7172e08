import { isWithin } from '../../core/paths';
import type { Handler, Invocation, Spec, Table } from '../program';
import { derived, display, gap, stamp, type Value } from '../value';
import { does, perform, texts } from './common';
import { namesLeeway } from './leeway';

function findsLeeway(run: Invocation, words: readonly Value[]): boolean {
  const { files, machine } = run.where;
  const isItsFile = (path: string) => isWithin(path, machine.leewayHome);
  const isItsId = (text: string) =>
    /^\d+$/.test(text) && files.text(`/proc/${text}/cmdline`)?.includes(machine.leewayHome);
  const matchesItsCommand = /^(?:\.\*)?l?eew/i;
  return (
    namesLeeway(texts(words)) ||
    words.some(({ text, from, ofLeeway }) =>
      [
        ofLeeway,
        matchesItsCommand.test(text),
        isItsFile(text),
        isItsId(text),
        from?.some(({ path }) => isItsFile(path)),
      ].includes(true),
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
  else if (
    run.program === 'kill' &&
    names.length > 0 &&
    names.every((name) => name === stamp || name.startsWith('%'))
  )
    run.emit('service');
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
  run.print({ text: gap, ofLeeway: findsLeeway(run, run.args) });
};

const startsAtBoot = does('persist', 'makes %s start by itself');
const bringsDown = does('wreck', 'shuts the machine down');

const systemctl: Spec = {
  values: '-t -p -n --type --state --property',
  sub: {
    'status show cat list-units list-unit-files list-timers list-sockets list-dependencies is-active is-enabled is-failed is-system-running list print':
      'inspect',
    'start restart reload try-restart reload-or-restart daemon-reload reset-failed kickstart': 'service',
    'stop kill': 'kill',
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
  'fg bg finger ipcs top htop btop pstree vmstat iostat mpstat sar uptime free': 'inspect',
  renice: 'configure',
  'systemctl launchctl': systemctl,
  'service rc-service': (run) =>
    perform(
      run,
      texts(run.args).some((text) => text.includes('status'))
        ? 'inspect'
        : texts(run.args).includes('stop')
          ? 'kill'
          : 'service',
    ),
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
  whenever: {
    when: { '-i -w -c --update-crontab --write-crontab --clear-crontab': schedules },
    does: 'inspect',
  },
  'at batch systemd-run schtasks anacron': { when: { '-l': 'inspect' }, does: schedules },
  'shutdown reboot halt poweroff telinit init': { when: { '-c': 'configure' }, does: bringsDown },
  'sbatch qsub': 'remote-change',
  'squeue sinfo sacct qstat atq': 'inspect',
  'scancel qdel': 'kill',
};
