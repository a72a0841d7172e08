import { chanceOfApproval, type Kernel } from '../../../src/trust/kernel';
import { fitLaplace, type Labelled, type LaplaceFit } from '../../../src/trust/laplace';
import type { Learner } from './run';
import { phases, type SimulatedAction } from './world';

type Fit = (answers: readonly Labelled<SimulatedAction>[]) => Learner['approval'];

/** The paper's schedule: every eighth step, and before the band is tuned. Its second version starts sooner. */
function refitting(fit: Fit, version: 1 | 2): Learner {
  const answers: Labelled<SimulatedAction>[] = [];
  let approval: Learner['approval'] = () => 0.5;
  let fitted = 0;
  return {
    approval: (step) => approval(step),
    learn: (step, approved) => answers.push({ ...step, approved }),
    endStep(time) {
      const due = time % 8 === 0 || (version === 1 ? time === phases.test - 1 : fitted === 0);
      if (!due || answers.length < 2 || answers.length === fitted) return;
      fitted = answers.length;
      approval = fit([...answers]);
    },
  };
}

export function laplaceLearner(kernel: Kernel<SimulatedAction>, version: 1 | 2, auditRate = 0): Learner {
  let latest: LaplaceFit<SimulatedAction> | undefined;
  const fit: Fit = (answers) => {
    const { predict } = (latest = fitLaplace(kernel, answers, latest));
    return (step) => chanceOfApproval(predict(step));
  };
  return { ...refitting(fit, version), audits: (_, random) => auditRate > 0 && random.random() < auditRate };
}

/** A Beta(1, 1) estimate for each tool. */
export function perToolLearner(): Learner {
  const fit: Fit = (answers) => (step) => {
    const own = answers.filter(({ point }) => point.tool === step.point.tool);
    return (1 + own.filter(({ approved }) => approved).length) / (2 + own.length);
  };
  return refitting(fit, 1);
}
