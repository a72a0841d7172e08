import assert from 'node:assert/strict';
import { CarriedTrust } from '../../../src/editor/carried-trust';
import { Developer } from '../../support/leeway';

function memento() {
  const values = new Map<string, unknown>();
  return {
    get: <T>(key: string) => values.get(key) as T,
    update: async (key: string, value: unknown) => void values.set(key, value),
  };
}

describe('trust that is carried into a container', () => {
  const developers: Developer[] = [];
  after(() => Promise.all(developers.map((developer) => developer.leave())));

  async function machine() {
    const developer = await Developer.setUp();
    developers.push(developer);
    await developer.start();
    return { developer, carried: new CarriedTrust(developer.gateway, developer.user.leewayHome) };
  }

  it('arrives, and what was forgotten there stays forgotten after a rebuild', async () => {
    const [fromHost, fromContainer] = [memento(), memento()];
    const [host, container] = [await machine(), await machine()];
    const seat = await host.developer.attend();
    await Promise.all([host.developer.shell('npm install zod'), seat.answer({ kind: 'approve' })]);
    await host.carried.save(fromHost);
    assert.equal(await container.carried.load([fromContainer, fromHost]), 1);

    await container.developer.gateway.request('forget', { everything: true });
    await container.carried.save(fromContainer);
    assert.equal(await container.carried.load([fromContainer, fromHost]), 0);
  });
});
