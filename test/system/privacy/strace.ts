import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { scratchFolder } from '../../../dev/scratch';
import { systemProgram } from '../../../dev/tools';
import { run } from '../../support/leeway';

interface SystemCall {
  readonly time: number;
  readonly thread: string;
  readonly name: string;
  readonly args: string;
  readonly result: number;
}

const opens = /^open(at2?)?$/;
const forWriting = /O_(WRONLY|RDWR|CREAT|TRUNC|TMPFILE)/;
const changes =
  /^(creat|mkdir|mknod|rmdir|unlink|rename|link|symlink|truncate|[fl]?ch(mod|own)|f?utime(s|ns)?|l?(set|remove)xattr)(at2?)?$/;
/** These also name what is linked to, which they leave as it is. */
const links = /^(sym)?link/;
const addresses = /^(connect|bind|send(to|m?msg))$/;
const starts = /^(clone3?|v?fork)$/;

/**
 * Runs a program until it and every process that it started have ended, detached ones too.
 * Gives each address that they tried, each path that they changed, and each command line.
 */
export async function watched(program: string, args: string[], options: { env: object; cwd: string }) {
  const logs = scratchFolder();
  const flags = [
    ...['--follow-forks', '--output-separately', '--output-append-mode', `--output=${join(logs, 'thread')}`],
    ...['--absolute-timestamps=unix,us', '--decode-fds=path', '--string-limit=1024'],
    '--trace=%network,%file,%process,fchdir,io_uring_setup',
    // What goes through io_uring makes no system call of its own.
    '--inject=io_uring_setup:error=ENOSYS',
  ];
  const outcome = await run(systemProgram(['strace']), [...flags, program, ...args], options);
  return { ...outcome, ...activityOf(readCalls(logs), options.cwd) };
}

function readCalls(logs: string): SystemCall[] {
  return readdirSync(logs)
    .flatMap((file) =>
      [...readFileSync(join(logs, file), 'utf8').matchAll(/^([\d.]+) (\w+)\((.*)\) += (\S+)/gm)].map(
        ([, time, name, args, result]) => ({
          time: Number(time),
          thread: extname(file).slice(1),
          name,
          args,
          result: parseInt(result),
        }),
      ),
    )
    .sort((a, b) => a.time - b.time);
}

function activityOf(calls: SystemCall[], firstFolder: string) {
  const [tried, changed, commands] = [new Set<string>(), new Set<string>(), new Set<string>()];
  /** Threads of one process share an entry. */
  const places = new Map([[calls[0]?.thread, { cwd: firstFolder }]]);

  for (const { thread, name, args, result } of calls) {
    const place = places.get(thread);
    if (addresses.test(name)) for (const address of addressesIn(args, place.cwd)) tried.add(address);
    if (result < 0) continue;

    if (starts.test(name)) places.set(String(result), args.includes('CLONE_FS') ? place : { ...place });
    else if (/^f?chdir$/.test(name)) [place.cwd] = pathsIn(args, place.cwd);
    else if (name === 'execve') commands.add(args);
    else if (changes.test(name) || (opens.test(name) && forWriting.test(args))) {
      for (const path of pathsIn(args, place.cwd).slice(links.test(name) ? -1 : 0)) changed.add(path);
    }
  }
  return { tried: [...tried], changed: [...changed], commands: [...commands] };
}

/** A path is a string, a string after its folder's descriptor, or a descriptor alone. */
function pathsIn(args: string, cwd: string) {
  return [...args.matchAll(/(?:<([^>]*)>, )?"((?:[^"\\]|\\.)*)"|<([^>]*)>/g)].map(([, folder, path, file]) =>
    resolve(folder ?? cwd, path ?? file),
  );
}

/** A Unix socket is given as its path, and any other address as strace prints it. */
function addressesIn(args: string, cwd: string) {
  return [...args.matchAll(/\{sa_family=(AF_\w+), ([^}]*)\}/g)].map(([, family, rest]) => {
    const path = /^sun_path="(.*)"$/.exec(rest)?.[1];
    return path ? resolve(cwd, path) : `${family} ${rest}`;
  });
}
