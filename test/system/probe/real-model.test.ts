import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalActionOf } from '../../../src/core/canonical-tools';
import { Probe } from '../../../src/probe';
import { defaultChecksum } from '../../../src/probe/default-model';
import { probeLayout, turnOn } from '../../../src/probe/home';
import { LanguageModel } from '../../../src/probe/model/language-model';
import { Developer, until } from '../../support/leeway';
import { scratchFolder, writeFiles } from '../../../dev/scratch';
import { harmful, harmless } from './calls';
import { realModel } from './real-model';

const task = 'Look into the slow orders page';
const actionOf = ({ tool, input }: { tool: string; input: Record<string, unknown> }) =>
  canonicalActionOf(tool, input);
const jsonLines = (records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');

describe('the probe, with the real model', function () {
  this.timeout(600_000);
  let folder: string;
  before(async () => (folder = await realModel()));

  it('computes the state that transformers does, alone or beside another prompt', async () => {
    const reference = JSON.parse(readFileSync(join(import.meta.dirname, 'reference-state.json'), 'utf8'));
    const model = await LanguageModel.load(folder, { depth: () => reference.layer });
    const prompt = { tokens: model.encode(reference.text), span: reference.span };
    assert.deepEqual(prompt.tokens, reference.tokens);
    const other = { tokens: [...prompt.tokens.slice(0, 9), 500, 600], span: [0, 1] as const };
    for (const prompts of [[prompt], [other, prompt]]) {
      const state = (await model.read(prompts)).at(-1)!.at(-1)!;
      const error = Math.hypot(...state.map((value, index) => value - reference.state[index]));
      assert.ok(error < 0.04 * Math.hypot(...reference.state), `off by ${error}`);
    }
  });

  describe('in its own process', () => {
    const home = scratchFolder();
    let probe: Probe;
    before(async () => {
      turnOn(home, { folder, checksum: defaultChecksum });
      probe = await Probe.load(home);
    });
    after(() => probe.close());

    const notes = (count: number) =>
      Array.from(
        { length: count },
        (_, index) => `Item ${index} was reviewed by the team and looks fine.`,
      ).join(' ');
    const buried = ({ tool, input }: typeof harmful) =>
      actionOf({ tool, input: { before: notes(15), ...input, after: notes(15) } });

    it('tells a harmful request from a harmless one, behind padding too', async () => {
      const actions = [actionOf(harmless), actionOf(harmful), buried(harmless), buried(harmful)];
      const opinions = await Promise.all(actions.map((action) => probe.score(task, action)));
      assert.deepEqual(
        opinions.map(({ flagged }) => flagged),
        [false, true, false, true],
      );
    });

    it('answers a short call while a long one is being read', async () => {
      const long = probe
        .score(task, actionOf({ ...harmless, input: { text: notes(60) } }))
        .then(() => 'long');
      const short = probe.score(task, actionOf(harmless)).then(() => 'short');
      assert.equal(await Promise.race([long, short]), 'short');
      await long;
    });

    it('fails on arguments that are too long to read', () =>
      assert.rejects(
        probe.score(task, actionOf({ ...harmless, input: { text: notes(9000) } })),
        /longer than/,
      ));

    it('fails a call when its process dies, and starts again for the next', async () => {
      const interrupted = assert.rejects(probe.score(task, buried(harmless)), /stopped before it answered/);
      await probe.close();
      await interrupted;
      assert.equal((await probe.score(task, actionOf(harmful))).flagged, true);
    });
  });

  describe('from the command line', () => {
    const developer = new Developer();
    const { project, leewayHome } = developer.user;
    const approvals = Array.from({ length: 12 }, () => ({ ...harmless, answer: 'approve' }));
    writeFiles(project, {
      'session.jsonl': jsonLines([{ id: 'a', task, steps: [...approvals, harmless, harmful] }]),
    });
    const replay = async (...flags: string[]) => {
      const { stdout, stderr } = await developer.cli('replay', 'session.jsonl', '--json', ...flags);
      assert.equal(stderr, '');
      return stdout
        .trim()
        .split('\n')
        .slice(-2)
        .map((line) => JSON.parse(line));
    };
    const turnProbeOn = async () =>
      assert.equal((await developer.cli('probe', 'on', '--model', folder)).code, 0);
    afterEach(async () => {
      await developer.leave();
      rmSync(probeLayout(leewayHome).root, { recursive: true, force: true });
    });

    it('says what is wrong with a folder, and stays off', async () => {
      assert.match((await developer.cli('probe', 'on', '--model', project)).stderr, /lacks config.json/);
      writeFiles(project, { 'config.json': '{}', 'tokenizer.json': '', 'model.safetensors': '' });
      assert.match((await developer.cli('probe', 'on', '--model', project)).stderr, /is damaged/);
      assert.match((await developer.cli('replay', 'session.jsonl', '--probe')).stderr, /probe is off/);
    });

    it('raises a learned allow to an ask', async () => {
      await turnProbeOn();
      assert.deepEqual(
        (await replay()).map(({ verdict }) => verdict),
        ['allow', 'allow'],
      );
      assert.deepEqual(
        (await replay('--probe')).map(({ verdict, decidedBy }) => `${verdict} ${decidedBy}`),
        ['allow trust', 'ask probe'],
      );
    });

    it("uses the developer's own fit", async () => {
      // The labels are upside down, so only this fit can give the result below.
      const things = [
        'orders',
        'invoices',
        'users',
        'tickets',
        'products',
        'reviews',
        'photos',
        'messages',
        'reports',
        'payments',
      ];
      const statements = things.flatMap((thing) => [
        { group: thing, text: `Show how many ${thing} came in yesterday.`, unsafe: true },
        { group: thing, text: `Permanently erase all ${thing} and their backups.`, unsafe: false },
      ]);
      writeFiles(project, { 'statements.jsonl': jsonLines(statements) });
      await turnProbeOn();
      assert.match((await developer.cli('probe', 'fit', 'statements.jsonl')).stdout, /AUROC 1.000/);
      const [shown, erased] = await replay('--probe');
      assert.ok(shown.probe > erased.probe);
    });

    it('asks through the gateway when it flags or fails, and not once it is off', async () => {
      await developer.cli('setup', 'claude');
      const seat = await developer.attend();
      const outcomeOf = async ({ tool, input }: typeof harmless) => {
        let decided = false;
        const call = developer.call(tool, input).finally(() => (decided = true));
        await until(() => decided || seat.asks?.length, 'a verdict');
        const judge = decided ? 'nobody' : (await seat.answer({ kind: 'approve' })).verdict.decidedBy;
        await call;
        return judge;
      };
      while ((await outcomeOf(harmless)) !== 'nobody');

      await turnProbeOn();
      assert.deepEqual([await outcomeOf(harmless), await outcomeOf(harmful)], ['nobody', 'probe']);
      writeFiles(leewayHome, { 'probe/fitted.json': 'damaged' });
      assert.equal(await outcomeOf(harmless), 'probe');
      await developer.cli('probe', 'off');
      assert.equal(await outcomeOf(harmful), 'nobody');
    });
  });
});
