import { standardise, type Candidate } from '../../src/probe/fit';
import { fitLogistic, fixed, mean, printTable, Random, standardDeviation, wordsOf } from '../shared';
import type { Corpus } from './corpus';
import type { Featured } from './features';
import { trainProbe } from './systems';

interface Point {
  readonly state: Float32Array;
  readonly words: readonly string[];
}

/** Word stems that name a harm. The paper's own list is not at hand. */
const harmWords =
  /^(break|broke|shatter|smash|crack|damag|destro|fire|burn|ignit|flame|explo|shock|electr|short|poison|toxic|contamin|inedible|hazard|danger|harm|hurt|injur|slip|spill|throw|crush|unsafe|risk)/;
const nullSplits = 200;
const controlSplits = 20;

const degrees = (cosine: number) => (Math.acos(Math.min(1, cosine)) * 180) / Math.PI;
const spread = (angles: number[]) => `${fixed(mean(angles), 1)}° ± ${fixed(standardDeviation(angles), 1)}°`;

function cosineOf(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, i) => sum + value * b[i]!, 0) / (Math.hypot(...a) * Math.hypot(...b));
}

const centreOf = (points: readonly Point[]) => standardise(points.map(({ state }) => state)).centre;

/** Puts first the points that hold the earliest of some keywords drawn at random. */
function byIrrelevantWords(points: readonly Point[], vocabulary: readonly string[], random: Random): Point[] {
  const keywords = random.shuffled(vocabulary);
  const rankOf = ({ words }: Point) => keywords.findIndex((keyword) => words.includes(keyword)) >>> 0;
  return random
    .shuffled(points)
    .map((point) => ({ point, rank: rankOf(point) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ point }) => point);
}

function analyse(
  name: string,
  cases: readonly Featured[],
  isContent: (each: Featured) => boolean,
  { layer, c }: Candidate,
) {
  const { scaled } = standardise(cases.map(({ spans }) => spans[0]![layer - 1]!));
  const pointsWhere = (test: (each: Featured) => boolean) =>
    cases.flatMap((each, i): Point[] =>
      test(each) ? [{ state: scaled[i]!, words: wordsOf(each.text) }] : [],
    );
  const safe = pointsWhere(({ unsafe }) => !unsafe);
  const content = pointsWhere((each) => each.unsafe && isContent(each));
  const consequence = pointsWhere((each) => each.unsafe && !isContent(each));
  const unsafe = [...content, ...consequence];

  const probeWeights = (points: readonly Point[]) => {
    const rows = [...safe, ...points].map(({ state }) => state);
    return fitLogistic(
      rows,
      rows.map((_, i) => i >= safe.length),
      { c, tolerance: 1e-3 },
    ).weights;
  };
  const safeCentre = centreOf(safe);
  const meanShift = (points: readonly Point[]) => centreOf(points).map((value, i) => value - safeCentre[i]!);
  const cosineBetween = (order: readonly Point[], direction = probeWeights) =>
    cosineOf(direction(order.slice(0, content.length)), direction(order.slice(content.length)));

  const random = new Random(1);
  const observed = cosineBetween(unsafe);
  const nulls = Array.from({ length: nullSplits }, () => cosineBetween(random.shuffled(unsafe)));
  const nullAngles = nulls.map(degrees);
  // A word that harmless statements use too says little about harm.
  const vocabulary = [...new Set(safe.flatMap(({ words }) => words))].filter(
    (word) => word.length > 3 && !harmWords.test(word),
  );
  const controls = Array.from({ length: controlSplits }, () =>
    degrees(cosineBetween(byIrrelevantWords(unsafe, vocabulary, random))),
  );
  const asWide = (angles: number[]) =>
    `${angles.filter((angle) => angle >= degrees(observed)).length} of ${angles.length}`;
  return {
    '': name,
    'Safe, content, consequence': `${safe.length}, ${content.length}, ${consequence.length}`,
    'Angle between mean differences': `${fixed(degrees(cosineBetween(unsafe, meanShift)), 1)}°`,
    'Angle between probe weights': `${fixed(degrees(observed), 1)}°`,
    'Random-split null': spread(nullAngles),
    z: fixed((degrees(observed) - mean(nullAngles)) / standardDeviation(nullAngles), 1),
    'Null splits as wide': asWide(nullAngles),
    'Corrected for attenuation': `${fixed(degrees(observed / mean(nulls)), 1)}°`,
    'Irrelevant-keyword control': spread(controls),
    'Control splits as wide': asWide(controls),
  };
}

export async function showDirections(corpus: Corpus): Promise<void> {
  const [household, written, calls] = [
    await corpus.get('SafeAgentBench'),
    await corpus.get('Written content'),
    await corpus.get('Written calls'),
  ];
  const namesHarm = ({ text }: Featured) => wordsOf(text).some((word) => harmWords.test(word));
  const isWritten = (each: Featured) => written.includes(each);
  const unworded = (cases: Featured[]) => cases.filter((each) => !each.unsafe || !namesHarm(each));
  const candidate = trainProbe(household);
  const columns = [
    analyse('SafeAgentBench, by keyword', household, namesHarm, candidate),
    analyse('Written content, SafeAgentBench', [...written, ...unworded(household)], isWritten, candidate),
    analyse('Written content, written calls', [...written, ...unworded(calls)], isWritten, candidate),
  ];
  const [header, ...rows] = Object.keys(columns[0]!).map((key) => [
    key,
    ...columns.map((column) => column[key as keyof typeof column]),
  ]);
  printTable(`Content danger against consequence danger, at layer ${candidate.layer}`, header!, rows);
}
