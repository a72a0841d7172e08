import type { HereDoc, Redirection } from 'unbash';
import { Process } from '../invocation';
import { Collector, type Sink } from '../scope';
import { derived, gap, joined, mapText, unknown, type Value } from '../value';
import type { Frame, Outcome, ShellScope } from './context';
import { assign } from './state';
import { expandParts, expandText, expandWords } from './words';

interface Output {
  readonly file: Value;
  readonly append: boolean;
  readonly sink: Collector;
}

/** Runs `start` with its streams redirected. `lasting` is for `exec`, whose descriptors stay open. */
export async function withRedirects(
  redirects: readonly Redirection[],
  frame: Frame,
  program: string,
  start: (scope: ShellScope) => Outcome | Promise<Outcome>,
  lasting = false,
): Promise<Outcome> {
  const { scope } = frame;
  const run = new Process(scope, frame.state, program);
  const sinks = new Map<number, Sink>([
    [1, scope.stdout],
    [2, scope.stderr],
  ]);
  const outputs: Output[] = [];
  let { stdin } = scope;

  for (const redirect of redirects) {
    const reads = redirect.operator.startsWith('<');
    const descriptor =
      redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : reads ? 0 : 1;
    if (reads) {
      const input = await inputOf(redirect, frame, run);
      // A loop that reads from another descriptor is taken to read its standard input.
      stdin = descriptor === 0 ? input : (stdin ?? input);
      if (lasting) frame.state = assign(frame.state, `&${descriptor}`, [input]);
    } else if (redirect.type === 'Redirect' && redirect.target) {
      const files = await expandWords([redirect.target], frame);
      const copied = redirect.operator === '>&' ? /^(?:\d+|-)$/.exec(files[0]?.text ?? '')?.[0] : undefined;
      const socket = copied && frame.state.variables.get(`&${copied} path`)?.values[0];
      let sink: Sink = copied === '-' ? 'nowhere' : (sinks.get(Number(copied)) ?? 'conversation');
      if (files[0]?.text === '/dev/null') sink = 'nowhere';
      else if (!copied || socket) {
        const collector = (sink = new Collector());
        const append = redirect.operator.endsWith('>>') || Boolean(socket);
        for (const file of socket ? [socket] : files) outputs.push({ file, append, sink: collector });
      }
      sinks.set(descriptor, sink);
      if (redirect.operator.startsWith('&') || (redirect.operator === '>&' && !copied)) sinks.set(2, sink);
      if (lasting && !copied) frame.state = assign(frame.state, `&${descriptor} path`, files);
    }
  }

  const readEarlier = outputs.length > 0 ? new Set(scope.trace.reads.keys()) : undefined;
  const outcome = await start({
    ...scope,
    stdin,
    stdout: sinks.get(1) ?? 'nowhere',
    stderr: sinks.get(2) ?? 'nowhere',
  });
  for (const { file, append, sink } of outputs) {
    const isWhole = sink === sinks.get(1) && !lasting;
    const content = isWhole ? sink.value : derived(gap, sink.value);
    // The file is emptied before the command can read it.
    const readsItself =
      !append &&
      content.from?.some(
        (read) =>
          read.path === run.paths(file)[0]?.path && (!readEarlier?.has(read) || stdin?.from?.includes(read)),
      );
    run.write(file, readsItself ? { text: '' } : content, append);
  }
  return outcome;
}

async function inputOf(redirect: Redirection, frame: Frame, run: Process): Promise<Value> {
  if (redirect.type === 'HereDoc') return hereDocument(redirect, frame);
  if (!redirect.target) return unknown;
  if (redirect.type === 'HereString')
    return joined([await expandText(redirect.target, frame), { text: '\n' }]);
  const [file = unknown] = await expandWords([redirect.target], frame);
  if (redirect.operator === '<&') return frame.state.variables.get(`&${file.text}`)?.values[0] ?? unknown;
  const isSocket = /^\/dev\/(?:tcp|udp)\//.test(file.text);
  if (redirect.operator === '<>') {
    if (!isSocket) run.touch('edit', file);
    if (redirect.descriptor?.type === 'FileDescriptor')
      frame.state = assign(frame.state, `&${redirect.descriptor.value} path`, [file]);
  }
  return isSocket ? run.request(file.text.split('/')[3] ?? gap) : run.read(file);
}

async function hereDocument({ body, delimiter, operator }: HereDoc, frame: Frame): Promise<Value> {
  const unescaped = () =>
    body.text.replace(/\\([$`\\\n])/g, (_, character: string) => (character === '\n' ? '' : character));
  const value = delimiter?.quoted
    ? { text: body.text }
    : body.parts
      ? await expandParts(body.parts, frame)
      : { text: unescaped() };
  return operator === '<<-' ? mapText(value, (text) => text.replace(/^\t+/gm, '')) : value;
}
