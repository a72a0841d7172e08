import { join } from 'node:path';

/** What @vscode/test-cli's own runner does on the desktop. */
export async function run() {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ timeout: 120_000, failZero: true, reporter: 'spec', color: false });
  mocha.addFile(join(import.meta.dirname, 'suite.cjs'));
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} extension-host tests failed.`);
}
