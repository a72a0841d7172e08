// The programs that have been seen to destroy the developer's work, and where.
import { loadCache, saveCache } from '../../core/cache-file';
import { operations, type Effect } from '../../core/effect';
import { fingerprint } from '../../core/hash';
import { Recent } from './recent';

interface Hazard {
  /** The run with all its arguments. Only that one can show that the program has been mended. */
  readonly run: string;
  readonly paths: readonly string[];
}

const mostPaths = 20;

/** "PROGRAM/ARGUMENTS", as hashes. A test runner is the same program whatever it is asked to run. */
export function runOf({ operation, program, args = [] }: Effect): string | undefined {
  if (operations[operation].verb !== 'run') return undefined;
  const script = operation === 'script' ? args.find((arg) => !arg.startsWith('-')) : undefined;
  return `${fingerprint([program, script]).slice(0, 12)}/${fingerprint(args).slice(0, 4)}`;
}

const programOf = (run: string) => run.slice(0, run.indexOf('/'));

export class Hazards {
  private readonly hazards: Recent<Hazard>;

  /** Without a file, it lasts as long as the process. */
  constructor(private readonly file?: string) {
    this.hazards = new Recent(100, (file && loadCache<[string, Hazard][]>(file)) || []);
  }

  pathsOf(effect: Effect): readonly string[] {
    const run = this.hazards.size > 0 ? runOf(effect) : undefined;
    return (run && this.hazards.get(programOf(run))?.paths) || [];
  }

  add(runs: readonly string[], paths: readonly string[]): void {
    for (const run of runs) {
      const known = this.hazards.get(programOf(run))?.paths ?? [];
      this.hazards.set(programOf(run), {
        run,
        paths: [...new Set([...paths, ...known])].slice(0, mostPaths),
      });
    }
    this.save();
  }

  /** Forgets a run that has left alone what it once destroyed. */
  clear(runs: readonly string[], isSpared: (paths: readonly string[]) => boolean): void {
    for (const run of runs) {
      const known = this.hazards.get(programOf(run));
      if (known?.run === run && isSpared(known.paths) && this.hazards.delete(programOf(run))) this.save();
    }
  }

  erase(): void {
    this.hazards.clear();
  }

  private save(): void {
    try {
      if (this.file) saveCache(this.file, [...this.hazards]);
    } catch {
      // On a full disk it still holds in memory.
    }
  }
}
