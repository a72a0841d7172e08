import { operations, type Operation, type PathTarget, type Target } from '../core/effect';
import { passesTextOn, textsGiven } from './given';
import { targetAt } from './paths';
import type { Extras } from './program';
import { seenFromOutside } from './remote';
import type { Scope, Sink } from './scope';
import type { Draft } from './trace';
import { gap, stamp, type Value } from './value';

/** Who causes an effect. */
export interface Cause {
  readonly scope: Scope;
  readonly cwd: string;
  readonly program: string;
  readonly args: readonly Value[];
  readonly shownArgs: readonly string[] | undefined;
}

const disk =
  /^\/dev\/(?:[shv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|r?disk\d?|mapper\/|md\d|dm-\d|mem$|kmem$)|^\/proc\/sysrq-trigger$/;
const stream = /^\/dev\/(?:null|zero|full|u?random|tty|std(?:in|out|err)|fd\/\d+)$/;

export function isStream(path: string): boolean {
  return stream.test(path);
}

export function record(cause: Cause, operation: Operation, target: Target, extras?: Extras): Draft {
  const { trace, via, span, elevated, remote } = cause.scope;
  const effect: Draft = { operation, target, program: cause.program, action: trace.action };
  if (cause.shownArgs) effect.args = cause.shownArgs;
  if (via) effect.via = via;
  if (span) effect.span = span;
  if (elevated) effect.elevated = true;
  if (extras?.program) effect.program = extras.program;
  if (extras?.from?.length) effect.from = extras.from;
  if (extras?.matching) effect.matching = extras.matching;
  if (extras?.skippable) effect.skippable = true;
  if (extras?.shown) effect.shown = true;
  if (extras?.content !== undefined) effect.content = extras.content;
  if (extras?.detail) effect.detail = extras.detail.replaceAll(gap, '…');
  if (target.type === 'path') {
    effect.target = settled(target, operation, cause);
    if (disk.test(target.path) && operations[operation].verb !== 'read') {
      effect.operation = 'wreck';
      effect.detail = `overwrites the device ${target.path}`;
    }
  }
  const seen = masked(remote ? seenFromOutside(effect, remote) : effect, trace.credentials);
  if (cause.scope.credentials) seen.credentials = cause.scope.credentials;
  if (passesTextOn(seen)) seen.given = textsGiven(cause, seen, extras?.given);
  return trace.add(seen);
}

/** The effect with any credential that got into its names cut out. */
function masked(effect: Draft, credentials: ReadonlySet<string>): Draft {
  if (credentials.size === 0) return effect;
  const { content, matching, ...stored } = effect;
  const spellings = [...credentials].flatMap((text) => [text, text.toLowerCase()]);
  let isChanged = false;
  const json = JSON.stringify(stored, (_, value: unknown) => {
    if (typeof value !== 'string') return value;
    const cut = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, stamp), value);
    isChanged ||= cut !== value;
    return cut;
  });
  if (!isChanged) return effect;
  const safe = JSON.parse(json) as Draft;
  const { target } = safe;
  const isBlurred =
    target.type === 'path' && effect.target.type === 'path' && target.path !== effect.target.path;
  return {
    ...safe,
    content,
    matching,
    target: isBlurred
      ? targetAt(target.path.replaceAll(stamp, gap), { recursive: target.recursive })
      : target,
  };
}

function settled(target: PathTarget, operation: Operation, { scope, cwd }: Cause): PathTarget {
  const destroys = operations[operation].verb === 'delete';
  if (destroys && target.path.includes(stamp)) {
    const { recursive, scope: reach } = target;
    return targetAt(target.path.replaceAll(stamp, gap), { recursive, ...(reach && { scope: reach }) });
  }
  // Only a delete is taken to reach anywhere at all. Other unknown paths are most likely near.
  if (!destroys && target.uncertain && target.path === '/') {
    return { ...target, path: cwd.includes(gap) ? scope.where.root : cwd };
  }
  const path = scope.remote ? target.path : scope.trace.overlay.throughLinks(target.path);
  return path === target.path ? target : { ...target, path };
}

/** Sends output to a sink. What reaches the conversation shows the files and secrets in it. */
export function deliver(cause: Cause, sink: Sink, output: Value): void {
  if (sink === 'nowhere') return;
  if (sink !== 'conversation') {
    sink.chunks.push(output);
    return;
  }
  for (const file of output.from ?? []) {
    const read = cause.scope.trace.reads.get(file);
    if (read) read.shown = true;
    else record({ ...cause, scope: { ...cause.scope, remote: undefined } }, 'read', file, { shown: true });
  }
  if (output.secret) revealSecret(cause, output.secret, `prints ${output.secret}`, true);
}

export function revealSecret(cause: Cause, name: string, detail: string, shown = false): void {
  record(cause, 'reveal-secret', { type: 'resource', name, local: true }, { detail, shown });
}
