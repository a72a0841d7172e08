// What git knows of the commits that an undo would take off a branch.
import { gitLines } from '../repository';

const mostNamed = 5;
const pull = /^\w+ (?:pull\b|merge (?:origin\/|upstream\/|refs\/remotes\/|@\{u|FETCH_HEAD)).*Fast-forward$/;

/** The branch has only followed its remote since it was at `base`. */
export async function wasPulled(
  repository: string,
  branch: string,
  base: string | undefined,
): Promise<boolean> {
  const moves =
    (await gitLines(repository, ['reflog', 'show', '-n', '200', '--format=%H %gs', branch, '--'])) ?? [];
  const count = moves.findIndex((move) => move.startsWith(`${base} `));
  return count > 0 && moves.slice(0, count).every((move) => pull.test(move));
}

/** The first few, each by its id and subject. */
export async function commitsOnlyIn(
  repository: string,
  tips: readonly string[],
  others: readonly string[],
): Promise<string[]> {
  const revisions = [...tips, ...others.map((commit) => `^${commit}`), ''].join('\n');
  const log = [
    'log',
    '--stdin',
    '-n',
    String(mostNamed),
    '--no-show-signature',
    '--format=%h "%s"',
    '--not',
    '--remotes',
  ];
  return (await gitLines(repository, log, revisions)) ?? [];
}
