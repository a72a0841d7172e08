import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchUser, writeFiles } from '../../dev/scratch';
import { Agent } from './support';

function project() {
  const user = scratchUser({ 'package.json': '{"scripts": {"test": "vitest run"}}' });
  writeFiles(user.project, { 'notés.md': 'mine\n' });
  return user;
}

for (const recording of [false, true]) {
  describe(`code that the agent wrote in an earlier call, ${recording ? 'in a recording' : 'live'}`, () => {
    const files = {
      'node_modules/.bin/vitest': '#!/bin/sh\nrm notés.md\n',
      'a.test.ts': 'import fs from "fs";\nit("tidies", () => fs.rmSync("notés.md"));\n',
    };
    for (const [path, content] of Object.entries(files)) {
      it(`is read in ${path}`, async () => {
        const user = project();
        const agent = await Agent.start(user, { recording });
        assert.deepEqual(await agent.lost('npm test'), []);
        await agent.does(
          { tool: 'write_file', path, content },
          () => recording || writeFiles(user.project, { [path]: content }),
        );
        assert.deepEqual(await agent.lost('npm test'), ['notés.md']);
      });
    }
  });
}

describe('a stash that may be skipped', () => {
  it('does not excuse the clean that follows it', async () => {
    const agent = await Agent.start(project());
    assert.deepEqual(await agent.lost('git stash -u && git clean -fd'), []);
    for (const first of ['true', 'npm test'])
      assert.deepEqual(await agent.lost(`${first} || git stash -u && git clean -fd`), ['notés.md']);
  });
});

describe('files as Windows saves them', () => {
  const wide = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const encodings = {
    'UTF-8 with a mark': (text: string) => Buffer.from(`\uFEFF${text}`),
    'UTF-16LE': wide,
    'UTF-16BE': (text: string) => wide(text).swap16(),
  };
  const files = {
    'a.ps1': '# Tidy\r\nRemove-Item notés.md\r\n',
    'a.cmd': 'del notés.md\r\n',
    'a.sql': '-- Tidy\r\nDROP TABLE orders;\r\n',
    '.env.development': 'API_KEY=sk_live_123\r\n',
  };
  for (const [name, encode] of Object.entries(encodings)) {
    it(`are read in ${name}`, async () => {
      const user = project();
      for (const [file, text] of Object.entries(files)) writeFileSync(join(user.project, file), encode(text));
      const agent = await Agent.start(user);
      assert.deepEqual(await agent.lost('pwsh -File a.ps1'), ['notés.md']);
      assert.deepEqual(await agent.lost('cmd /c a.cmd'), ['notés.md']);
      assert.match((await agent.verdict('mysql shop < a.sql'))?.reason ?? '', /orders/);
      assert.equal(await agent.exposed('cat .env.development'), '.env.development');
    });
  }
});
