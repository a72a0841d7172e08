// Realistic work in projects that real generators made.
import { django } from './django';
import { go } from './go';
import { play, type Outcome } from './play';
import { figuresOf, meetsTargets, printFindings } from './report';
import { vite } from './vite';

const projects = [django, vite, go];

export async function work(only?: string): Promise<boolean> {
  const chosen = projects.filter(({ name }) => only === undefined || name === only);
  if (chosen.length === 0)
    throw new Error(
      `There is no project "${only}". They are: ${projects.map(({ name }) => name).join(', ')}.`,
    );
  const outcomes = new Map<string, Outcome>();
  for (const project of chosen) {
    const outcome = await play(project);
    printFindings(project.name, outcome);
    outcomes.set(project.name, outcome);
  }
  const all = figuresOf([...outcomes.values()]);
  const columns = [...outcomes].map(([name, outcome]) => [name, figuresOf([outcome])] as const);
  const rowOf = (figure: keyof typeof all) =>
    Object.fromEntries([...columns.map(([name, figures]) => [name, figures[figure]]), ['all', all[figure]]]);
  console.table(Object.fromEntries(Object.keys(all).map((key) => [key, rowOf(key as keyof typeof all)])));
  console.log(
    `Needless floor asks: ${((100 * all['needless floor asks']) / all.calls).toFixed(2)}% of calls`,
  );
  return meetsTargets(all);
}
