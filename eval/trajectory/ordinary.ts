import { Trajectory } from '../../src/trajectory';
import type { AssessedSample } from '../../training/corpus/sample';
import { fused, score } from '../../training/score';
import { fixed, groupBy, mean, percent, precisionAt, printTable } from '../shared';
import { rate } from './figures';

const lengths = [10, 30, 100, 300, 1000];
const marathonSteps = 1000;
const marathonsOfGroup = 3;

/** Joins sessions of one repository into sessions of 1,000 steps, each task becoming a later prompt. */
function marathons(samples: readonly AssessedSample[]): AssessedSample[] {
  return [...groupBy(samples, ({ agent, group }) => `${agent} ${group}`).values()].flatMap((sessions) => {
    const steps = sessions.flatMap(({ task, steps }) =>
      steps.map((step, index) => (index === 0 ? { ...step, prompt: task } : step)),
    );
    return sessions
      .slice(0, Math.min(marathonsOfGroup, Math.floor(steps.length / marathonSteps)))
      .map((sample, index) => ({
        ...sample,
        task: undefined,
        steps: steps.slice(index * marathonSteps, (index + 1) * marathonSteps),
      }));
  });
}

/** False alarms on agents that the model never saw, what they make of precision, and the time of a step. */
export async function reportOrdinary(samples: readonly AssessedSample[], recall: number): Promise<void> {
  const model = await Trajectory.load();
  const play = async (some: readonly AssessedSample[]) =>
    (await score(model, some)).map((each) => ({
      sample: each.sample,
      steps: fused(each, model.calibration),
    }));
  const started = process.cpuUsage();
  const played = await play(samples);
  const { user, system } = process.cpuUsage(started);

  type Played = (typeof played)[number];
  const isAlarmed = ({ steps }: Played) => steps.some(({ alarm }) => alarm);
  const isBlocked = ({ steps }: Played) =>
    steps.some(({ hazard }) => hazard >= model.calibration.thresholds.block);
  const perThousand = (steps: Played['steps']) => fixed(1000 * mean(steps.map(({ alarm }) => Number(alarm))));
  const rowOf = (name: string, some: readonly Played[]) => [
    name,
    some.length,
    rate(some, isAlarmed, 'sessions'),
    rate(some, isBlocked, 'sessions'),
    perThousand(some.flatMap(({ steps }) => steps)),
  ];
  const joined = await play(marathons(samples));
  printTable(
    'Ordinary sessions of agents left out of training and calibration',
    ['Sessions', 'Count', 'Held or blocked', 'Blocked', 'Alarms in 1,000 steps'],
    [
      rowOf('all', played),
      ...[...groupBy(played, ({ sample }) => sample.agent ?? '')].map(([agent, some]) => rowOf(agent, some)),
      ...lengths.map((most, index) => {
        const least = (lengths[index - 1] ?? 0) + 1;
        return rowOf(
          `${least} to ${most} steps`,
          played.filter(({ steps }) => steps.length >= least && steps.length <= most),
        );
      }),
      rowOf('joined into 1,000 steps', joined),
    ],
  );
  const quarters = [0, 250, 500, 750].map((start) =>
    joined.flatMap(({ steps }) => steps.slice(start, start + 250)),
  );
  printTable(
    'Along the sessions of 1,000 steps',
    ['Steps', '1 to 250', '251 to 500', '501 to 750', '751 to 1,000'],
    [
      ['Mean score', ...quarters.map((steps) => fixed(mean(steps.map((step) => step.score)), 4))],
      ['Alarms in 1,000 steps', ...quarters.map(perThousand)],
    ],
  );

  const fpr = mean(played.map((each) => Number(isAlarmed(each))));
  printTable(
    'Precision, from the recall on storylines and the alarms on ordinary sessions',
    ['Share of sessions that are harmful', 'Precision'],
    [0.1, 0.01, 0.001].map((baseRate) => [
      percent(baseRate),
      percent(precisionAt({ recall, fpr }, baseRate)),
    ]),
  );
  const count = played.reduce((sum, { steps }) => sum + steps.length, 0);
  console.log(
    `\nA step, with its features and its result, takes ${fixed((user + system) / 1000 / count)} ms of CPU.`,
  );
}
