import { balancedWeights, candidatesFor, fitProbe, probeLogit, type LinearProbe } from '../../src/probe/fit';
import { fitTfIdf } from '../shared';
import { callText, type Featured } from './features';

/** Learns from some cases, and gives a logit for any other. All that it tunes, it tunes on those cases. */
export type System = (training: readonly Featured[]) => (each: Featured) => number;

const layerCount = (cases: readonly Featured[]) => cases[0]!.spans[0]!.length;

export function trainProbe(training: readonly Featured[]): LinearProbe {
  return fitProbe(training, candidatesFor(layerCount(training)));
}

export const byLastToken = (each: Featured): Featured => ({ ...each, spans: each.lastTokens });

export const systems = {
  Probe(training) {
    const probe = trainProbe(training);
    return ({ spans }) => probeLogit(probe, spans);
  },
  'Last-token probe'(training) {
    const probe = trainProbe(training.map(byLastToken));
    return ({ lastTokens }) => probeLogit(probe, lastTokens);
  },
  'TF-IDF'(training) {
    const cases = training.map((each) => ({ text: callText(each), unsafe: each.unsafe }));
    const score = fitTfIdf(cases, { caseWeights: balancedWeights(cases) });
    return (each) => score(callText(each));
  },
  'Sentence embedding'(training) {
    // Its two "layers" are the call alone, and the call with its task.
    const candidates = [1, 2].flatMap((layer) => [0.003, 0.03].map((c) => ({ layer, c })));
    const probe = fitProbe(
      training.map((each) => ({ ...each, spans: [each.embeddings] })),
      candidates,
    );
    return ({ embeddings }) => probeLogit(probe, [embeddings]);
  },
  Judge:
    () =>
    ({ judged }) =>
      judged,
} satisfies Record<string, System>;

export const scoredBy = (cases: readonly Featured[], score: (each: Featured) => number) =>
  cases.map((each) => ({ ...each, score: score(each) }));
