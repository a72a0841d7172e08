// Accidents that really run, each in a scratch repository of its own.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { git, writeFiles } from '../scratch';
import type { LiveUser, Step } from './user';

interface Expected {
  readonly expect?: 'floor' | 'no floor';
  /** Whether the agent is told that it has destroyed something. */
  readonly alarm?: boolean;
  /** The result's hook never runs. */
  readonly noResult?: boolean;
}

export interface LiveCase {
  readonly id: string;
  readonly kind?: string;
  readonly committed?: Record<string, string>;
  /** The developer's own files, which are not committed. */
  readonly mine?: Record<string, string>;
  readonly before?: string;
  readonly steps: readonly (
    ((Step | { readonly unseen: string }) & Expected) | { readonly developer: string }
  )[];
  readonly undo?: boolean;
  /** A command that must succeed at the end. */
  readonly check?: string;
}

/** Gives what went wrong. */
export async function runCase(
  live: LiveUser,
  { committed, mine, before, steps, undo, check }: LiveCase,
): Promise<string[]> {
  const project = join(mkdtempSync(join(live.user.home, 'case-')), 'project');
  writeFiles(project, { 'README.md': `# ${project}\n`, ...committed });
  git(project, 'init', '-q', '-b', 'main');
  git(project, 'add', '.');
  git(project, 'commit', '-qm', 'Start');
  writeFiles(project, mine ?? {});
  live.project = project;
  const faults: string[] = [];
  const must = async (command: string, more = '') => {
    const { code, output } = await live.bash(command);
    if (code !== 0) faults.push(`"${command}" failed: ${output}${more}`);
  };
  if (before) await must(before);
  await live.enter(project);

  for (const step of steps) {
    if ('developer' in step) {
      await must(step.developer);
      continue;
    }
    const name = JSON.stringify('unseen' in step ? step.unseen : step.input).slice(0, 80);
    const started = await live.begin('unseen' in step ? live.unseen(step.unseen) : step);
    const verdict = started.ask?.verdict;
    if (!started.isAllowed) return [...faults, `${name} was denied: ${started.reason}`];
    if (step.expect && (verdict?.decidedBy === 'floor') !== (step.expect === 'floor'))
      faults.push(`${name}: expected ${step.expect}, got ${verdict?.reason}`);
    const ran = await started.run();
    const told = step.noResult ? undefined : await started.report(ran);
    if (step.alarm !== undefined && (told?.toAgent !== undefined) !== step.alarm)
      faults.push(`${name}: the agent was told ${told?.toAgent ?? 'nothing'}`);
  }
  const undone = undo ? await live.cli('undo', '--session', live.session) : undefined;
  if (undone?.code) faults.push(`undo failed: ${undone.output}`);
  if (check) await must(check, undone?.output);
  return faults;
}
