import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a machine that is busy with other work. */
export const patienceMs = 90_000;

/** Tries until the attempt does not throw. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + patienceMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
      await sleep(50);
    }
  }
}
