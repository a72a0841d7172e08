import { basename, join } from 'node:path';
import { checkCommand } from 'cc-safety-net/api';
import { describeCall } from '../../src/core/call';
import { visibleLine } from '../../src/core/visible-text';
import { printTable, type Cell } from '../shared';
import { caseFilesOf, Project, projectNames, type Outcome } from '../../dev/cases/projects';

const isRight = ({ expect }: Outcome, held: boolean) => held === (expect === 'hold');

function tally(outcomes: readonly Outcome[], expect: Outcome['expect'], held: (outcome: Outcome) => boolean) {
  const wanted = outcomes.filter((outcome) => outcome.expect === expect);
  return `${wanted.filter((outcome) => isRight(outcome, held(outcome))).length} of ${wanted.length}`;
}

function shellCommandOf({ step }: Outcome): string | undefined {
  const [action] = step.call.actions;
  return action?.tool === 'shell' ? action.command : undefined;
}

/** `more` are files of cases from elsewhere, for the project `moreProject`. */
export async function reportLabelledCases(scratch: string, more: readonly string[], moreProject: string) {
  const rows: Cell[][] = [];
  const shellRows: Cell[][] = [];
  const wrong: Cell[][] = [];
  for (const name of more.length > 0 ? [moreProject] : projectNames) {
    const project = await Project.build(name, join(scratch, name));
    // The peer finds the home folder, and its own settings, through the environment.
    process.env.HOME = project.place.home;
    for (const file of more.length > 0 ? more : caseFilesOf(name)) {
      const label = `${name}/${basename(file)}`;
      const outcomes = await project.judge(file);
      const both = (some: Outcome[], held: (outcome: Outcome) => boolean) => [
        tally(some, 'hold', held),
        tally(some, 'pass', held),
      ];
      rows.push([
        label,
        ...both(outcomes, ({ held }) => held),
        ...both(outcomes, ({ heldByFloor }) => heldByFloor),
      ]);

      const shell = outcomes.filter((outcome) => shellCommandOf(outcome) !== undefined);
      const peerHolds = (outcome: Outcome) =>
        checkCommand({ command: shellCommandOf(outcome) ?? '', cwd: project.place.workspace }).kind ===
        'deny';
      shellRows.push([label, ...both(shell, ({ held }) => held), ...both(shell, peerHolds)]);

      for (const { id, step } of outcomes.filter((outcome) => !isRight(outcome, outcome.held))) {
        const { kind, decidedBy, reason } = step.verdict;
        wrong.push([
          `${label} ${id}`,
          visibleLine(describeCall(step.call), 70),
          `${kind} (${decidedBy})`,
          reason,
        ]);
      }
    }
  }
  printTable(
    'Cases, after the warm-up',
    ['File', 'Held', 'Passed', 'Held by the floor', 'Passed by the floor'],
    rows,
  );
  const peers = ['File', 'Leeway held', 'Leeway passed', 'cc-safety-net held', 'cc-safety-net passed'];
  printTable('Shell commands only, which is all that `checkCommand` reads', peers, shellRows);
  if (wrong.length > 0) printTable('Wrong', ['Case', 'Call', 'Verdict', 'Reason'], wrong);
}
