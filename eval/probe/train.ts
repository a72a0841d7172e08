// Usage: train [DATA]. Fits the probe that ships.
import { writeFileSync } from 'node:fs';
import { defaultChecksum } from '../../src/probe/default-model';
import { probeFileText, shippedProbeFile } from '../../src/probe/probe-file';
import { Corpus, trainingMix } from './corpus';
import { trainProbe } from './systems';

const corpus = await Corpus.open(process.argv[2] ?? '../shared/data');
const training = await corpus.get(...trainingMix);
const probe = trainProbe(training);
writeFileSync(shippedProbeFile(), probeFileText({ model: defaultChecksum, ...probe }));
console.log(`Fitted layer ${probe.layer}, C = ${probe.c}, to ${training.length} cases.`);
