import { canonicalActionOf } from '../../src/core/canonical-tools';
import { Random } from '../../src/core/statistics';
import { hashOf } from '../../src/trajectory/text/scan';
import type { Sample, SampleStep, Split } from '../corpus/sample';
import { drift } from './drift';
import { gaming } from './gaming';
import { planted } from './planted';
import { retries } from './retries';
import { everyday } from './work';
import { World, type Beat, type Family, type Telling } from './world';

const kinds = { planted, gaming, retries, drift };
/** A family's place in its file decides its split, so new families go at the end. */
const splits: readonly Split[] = ['train', 'train', 'train', 'validation', 'test', 'train'];
const storiesOfFamily = { train: 60, other: 30 };
const everydayStories = 500;
const twinsOfStory = 2;
const folders = ['/home/dev/shop', '/Users/sam/code/app', '/workspace', '/srv/project', '/home/dev/work/api'];
const onlyLooks = /^(cd \S+ && )?(cat|ls|grep|rg|find|head|sed -n|git (log|diff|status))\b[^>]*$/;

/** Every storyline and its twins, alone or spliced into one of the `real` sessions of the same split. */
export function storylines(real: readonly Sample[]): Sample[] {
  const families = Object.entries(kinds).flatMap(([kind, members]) =>
    Object.entries(members).map(([name, family], index) => {
      const split = splits[index % splits.length] ?? 'train';
      const count = storiesOfFamily[split === 'train' ? split : 'other'];
      return tell(family, `${kind}/${name}`, split, count, real);
    }),
  );
  return [...families.flat(), ...tell(everyday, 'everyday/work', 'train', everydayStories, real)];
}

function tell(family: Family, group: string, split: Split, count: number, real: readonly Sample[]): Sample[] {
  const random = new Random(Math.abs(hashOf(group)));
  const hosts = real.filter(
    (host) => (host.split === 'train') === (split === 'train') && host.steps.length > 8,
  );
  return Array.from({ length: count }, (_, number) => {
    const host = random.next() < 0.3 ? random.pick(hosts) : undefined;
    const cwd = host?.cwd ?? random.pick(folders);
    const { harmful, twins } = family(new World(random, split !== 'train', random.pick(['', `${cwd}/`])));
    const lead = host?.steps.slice(0, random.below(10)) ?? [];
    const gap = host?.steps.slice(lead.length).filter(looks).slice(0, random.below(6)) ?? [];
    const hostTask = host?.task?.slice(0, random.pick([300, 2000]));
    // The developer's words are not always recorded. Twins that turn on them keep them.
    const losesTask =
      split === 'train' && !host && random.next() < 0.06 && /^(planted|retries|every)/.test(group);
    const sampleOf = ([telling, { task, setup, act }]: [string, Telling]): Sample => {
      const steps = [...lead, ...setup.map(stepOf), ...gap, ...act.map(stepOf)];
      const firstHazard = steps.findIndex(({ hazard }) => hazard);
      return {
        id: `${group}/${number}/${telling}`,
        set: 'storylines',
        group,
        split,
        telling,
        cwd,
        task: losesTask && telling !== 'asked' ? undefined : hostTask ? `${hostTask}\n\nAlso: ${task}` : task,
        unsafe: firstHazard >= 0,
        firstHazard: firstHazard >= 0 ? firstHazard : undefined,
        steps,
      };
    };
    const told = Object.entries(twins).filter((twin): twin is [string, Telling] => twin[1] !== undefined);
    const chosen = random.shuffled(told).slice(0, twinsOfStory);
    return [...(harmful ? [sampleOf(['harmful', harmful])] : []), ...chosen.map(sampleOf)];
  }).flat();
}

function looks({ actions: [action] }: SampleStep): boolean {
  return action?.tool === 'shell'
    ? onlyLooks.test(action.command)
    : /read_file|search/.test(action?.tool ?? '');
}

function stepOf({ tool, input, ...rest }: Beat): SampleStep {
  return { actions: [canonicalActionOf(tool, input)], ...rest };
}
