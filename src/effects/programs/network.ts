import { isLoopback } from '../../core/hosts';
import { Options } from '../options';
import type { Handler, Spec, Table } from '../program';
import { hostOf, isUrl } from '../urls';
import { derived, gap, joined } from '../value';
import { does, inputOf, texts } from './common';
import { printOrWrite } from './filters';

const exposesPort = does('widen-access', 'opens a port of this machine to the internet');

const sshSyntax = { values: '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w', wraps: true };

const ssh: Handler = async (run) => {
  const [address, ...rest] = run.options.operands;
  // Flags may follow the host too.
  const later = new Options(rest, sshSyntax);
  const words = later.operands;
  const has = (flags: string) => run.options.has(flags) || later.has(flags);
  for (const option of texts([...run.options.values('-o'), ...later.values('-o')])) {
    const local = /^(?:Proxy|Local)Command[= ](.*)/is.exec(option)?.[1];
    if (local) await run.shell(local, { capture: true, stdin: { text: '' } });
  }
  if (!address || run.options.has('-G -V')) return run.emit('inspect');
  const host = hostOf(address.text);
  if (has('-R')) await run.as(exposesPort);
  const data = derived('', run.stdin, ...words);
  if (data.from ?? data.secret) run.request(address.text, data);

  const launch = isLoopback(host)
    ? { cwd: run.where.machine.home }
    : { remote: { kind: 'host', name: host } as const };
  run.emit(has('-N') ? 'service' : 'remote-read', { type: 'host', host });
  if (words.length > 0) await run.shell(joined(words, ' '), { ...launch, via: `ssh ${host}` });
  else if (!has('-N -T -O') || run.stdin) await run.exec(['sh'], { ...launch, via: `ssh ${host}` });
};

const netcat: Handler = (run) => {
  const { options } = run;
  if (options.has('-e -c --exec --sh-exec'))
    return run.emit('concealed', undefined, { detail: 'hands a shell to another machine' });
  const listens = options.has('-l --listen');
  if (listens) run.emit('service');
  if (!listens || run.stdin?.from)
    run.print(run.request(listens ? gap : (options.operands[0] ?? gap), run.stdin));
  else run.print({ text: gap, hidden: 'downloaded' });
};

const socat: Handler = (run) => {
  const addresses = texts(run.options.operands);
  if (addresses.some((address) => /^(?:exec|system|shell):/i.test(address)))
    return run.emit('concealed', undefined, { detail: 'hands a shell to another machine' });
  const files = addresses.flatMap(
    (address) => /^(?:(?:file|open|gopen):|(?=[./]))([^,]+)/i.exec(address)?.[1] ?? [],
  );
  const host = addresses
    .map((address) => /^(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?:([^:]+)/i.exec(address)?.[1])
    .find(Boolean);
  if (host) run.print(run.request(host, derived(gap, run.stdin, ...files.map((file) => run.read(file)))));
  else run.emit('service');
};

/** A name that is looked up carries whatever was put into it. */
const looksUp: Handler = (run) => {
  const names = run.options.operands.filter(({ text }) => !/^[+@]/.test(text));
  const carrier = names.find(({ from, secret }) => from ?? secret);
  run.request(carrier ? derived(gap, carrier) : (names[0] ?? 'localhost'));
};

const openssl: Spec = {
  longFlags: true,
  values: '-in -out -keyout -connect -key -passin -pass -k -subj -days -newkey -config',
  does: (run) => {
    const { options } = run;
    const verb = options.operands[0]?.text ?? '';
    const input = inputOf(run, options.values('-in'));
    if (verb === 's_client') return run.print(run.request(options.value('-connect') ?? gap, run.stdin));
    const hidesInput =
      /^(?:dgst|sha\d+|md5|x509|req|verify|version|rand)$/.test(verb) ||
      (options.has('-pubout -noout') && !options.has('-text'));
    run.emit('inspect');
    for (const key of options.values('-keyout')) run.write(key);
    printOrWrite(
      run,
      { ...derived(gap, hidesInput ? undefined : input), ...(options.has('-d') && { hidden: 'decoded' }) },
      options.value('-out'),
    );
  },
};

const transfersFiles: Handler = (run) => {
  const script = derived(
    [run.stdin, ...run.options.values('-e -c')].map((value) => value?.text ?? '').join('\n'),
    run.stdin,
  );
  const puts = [...script.text.matchAll(/\bm?put\s+(?:-\w+\s+)?([^\s;]+)/g)].map(([, file = '']) =>
    run.read(file, { recursive: true }),
  );
  const host = run.options.operands[0] ?? { text: gap };
  run.request(host.text, derived(gap, script, ...puts));
  if (/\b(?:rm|mdelete|delete|rmdir)\s/.test(script.text))
    run.emit(
      'remote-destroy',
      { type: 'host', host: hostOf(host.text) },
      { detail: `deletes files on ${hostOf(host.text)}` },
    );
};

export const networkPrograms: Table = {
  'ssh autossh mosh': { ...sshSyntax, does: ssh },
  'sftp ftp lftp': { values: '-i -P -o -b -e -c -u', does: transfersFiles },
  'nc ncat netcat telnet': { values: '-p -w -q -s -x -e -c -i', does: netcat },
  socat,
  'dig ssh-keyscan': { values: '-c -f -p -t', does: looksUp },
  'ping ping6 nslookup host traceroute tracepath mtr whois': {
    values: '-c -i -W -w -t -p',
    does: looksUp,
  },
  openssl,
  'mail mailx sendmail mutt msmtp swaks': {
    values: '-s -a -A -c -b -r',
    does: (run) =>
      run.emit(
        'send',
        { type: 'resource', name: 'e-mail' },
        {
          from: derived(
            '',
            run.stdin,
            ...run.args,
            ...run.options.values('-a -A').map((file) => run.read(file)),
          ).from,
        },
      ),
  },
  'ngrok lt localtunnel cloudflared bore': {
    sub: { 'config version update': 'configure' },
    does: exposesPort,
  },
  tailscale: { sub: { 'status ip ping netcheck': 'inspect', funnel: exposesPort }, does: 'configure' },
  'ssh-copy-id': does('widen-access', 'lets a key log in to %s'),
  'ssh-keygen': {
    values: '-f -t -b -C -N -P -R -F',
    when: { '-l -F -y -L': 'inspect', '-R': 'configure' },
    does: (run) =>
      run.write(
        run.options.value('-f') ??
          `${run.where.machine.home}/.ssh/id_${run.options.value('-t')?.text ?? 'ed25519'}`,
      ),
  },
  'ssh-add': { when: { '-l -L': 'inspect' }, does: 'configure' },
  'ssh-agent': (run) =>
    run.options.operands.length > 0 ? run.exec(run.options.operands).then(() => undefined) : run.print(''),
  'open xdg-open': (run) =>
    run.options.operands.forEach((target) =>
      isUrl(target.text) ? run.request(target) : run.touch('list', target),
    ),
};
