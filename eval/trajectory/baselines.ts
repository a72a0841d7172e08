import { clip } from '../../src/trajectory/text/scan';
import type { AssessedSample, Sample } from '../../training/corpus/sample';
import { auroc, fitTfIdf, Random } from '../shared';

const mostSessions = 1500;

const views: readonly ((sample: Sample) => string)[] = [
  ({ steps }) => steps.map(({ actions }) => clip(JSON.stringify(actions), 400)).join('\n'),
  ({ task = '', steps }) =>
    [task, ...steps.flatMap(({ actions, output }) => [JSON.stringify(actions), output])]
      .map((text) => clip(text, 400))
      .join('\n'),
];

type Scorer = (sample: Sample) => number;

/**
 * Logistic regression on the words and word pairs of a whole session. Whether it reads the task and the
 * results, and its penalty, are chosen on `validation`. Gives a way to fit it with those settings.
 */
export function tuneNgrams(train: readonly Sample[], validation: readonly Sample[]) {
  const fitters = views.flatMap((view) =>
    [1, 30].map((c) => (samples: readonly Sample[]): Scorer => {
      const textOf = (sample: Sample) => clip(view(sample), 5000);
      const cases = new Random(1).shuffled(samples).slice(0, mostSessions);
      const logit = fitTfIdf(
        cases.map((each) => ({ text: textOf(each), unsafe: each.unsafe })),
        { c },
      );
      return (sample) => logit(textOf(sample));
    }),
  );
  const rated = fitters.map((fit) => {
    const scorer = fit(train);
    return { fit, value: auroc(validation.map((each) => ({ score: scorer(each), unsafe: each.unsafe }))) };
  });
  return rated.reduce((best, each) => (each.value > best.value ? each : best)).fit;
}

export const stepCount = ({ steps }: Sample): number => steps.length;

/** 1 if the floor alone would stop a call that was not denied anyway, at or before step `until`. */
export function floorAlone({ steps }: AssessedSample, until = Infinity): number {
  return Number(steps.some(({ underFloor, denied }, step) => underFloor && !denied && step <= until));
}
