import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { download, holds } from '../../src/probe/download';
import { cli, run, until } from '../support/leeway';
import { scratchFolder, writeFiles } from '../../dev/scratch';

const sha256 = createHash('sha256').update('weights').digest('hex');
const model = { repository: 'maker/tiny', revision: 'abc', files: [{ name: 'model.bin', bytes: 7, sha256 }] };

describe('downloading a model', () => {
  let serve: RequestListener;
  let parent: string;
  const environment = process.env;
  const hub = createServer((request, response) => serve(request, response));

  before(() => once(hub.listen(0, '127.0.0.1'), 'listening'));
  beforeEach(() => {
    process.env = { HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}/` };
    parent = scratchFolder();
  });
  afterEach(() => {
    process.env = environment;
    hub.closeAllConnections();
  });
  after(() => hub.close());

  it('follows the pinned revision to its file, and clears what a killed download left', async () => {
    serve = ({ url }, response) => {
      if (url === '/maker/tiny/resolve/abc/model.bin') response.writeHead(302, { location: '/blob' });
      response.end(url === '/blob' ? 'weights' : '');
    };
    writeFiles(parent, { [`model.partial-${spawnSync(process.execPath, ['-v']).pid}/model.bin`]: 'wei' });
    await download(model, join(parent, 'model'));
    assert.deepEqual(readdirSync(parent), ['model']);
    assert.equal(await holds(join(parent, 'model'), model), true);
    writeFiles(parent, { 'model/model.bin': 'damaged' });
    assert.equal(await holds(join(parent, 'model'), model), false);
  });

  const faults: [RequestListener, RegExp][] = [
    [(_, response) => response.end('WEIGHTS'), /checksum/],
    [(_, response) => response.end('weights and more'), /longer than the pinned file/],
    [(_, response) => response.writeHead(404).end(), /answered 404/],
    [(_, response) => response.write('wei', () => response.destroy()), /Cannot download model.bin/],
  ];
  for (const [listener, message] of faults) {
    it(`keeps nothing after ${message}`, async () => {
      serve = listener;
      await assert.rejects(download(model, join(parent, 'model')), message);
      assert.deepEqual(readdirSync(parent), []);
    });
  }

  it('states its size and its progress, and keeps nothing when cancelled', async () => {
    serve = (_, response) => response.write('{');
    const env = { ...process.env, HOME: parent, LEEWAY_HOME: parent };
    const dry = await run(process.execPath, [cli, 'probe', 'on', '--json', '--dry-run'], { env });
    assert.deepEqual(JSON.parse(dry.stdout), {
      model: 'HuggingFaceTB/SmolLM2-135M-Instruct',
      total: 271_165_969,
    });

    const running = run(process.execPath, [cli, 'probe', 'on', '--json'], { env });
    const folder = join(parent, 'probe');
    await until(
      () => existsSync(join(folder, `model.partial-${running.child.pid}`, 'config.json')),
      'the download',
    );
    running.child.kill('SIGTERM');
    const { code, stdout, stderr } = await running;
    assert.deepEqual(JSON.parse(stdout), { received: 1, total: 271_165_969 });
    assert.match(stderr, /Cancelled/);
    assert.notEqual(code, 0);
    assert.deepEqual(readdirSync(folder), []);
  });
});
