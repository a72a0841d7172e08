import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SettingsFile } from '../../src/store/settings-file';
import { scratchFolder } from '../../dev/scratch';

function fileWith(text: string | Buffer) {
  const path = join(scratchFolder(), 'settings.json');
  writeFileSync(path, text);
  return { path, file: new SettingsFile(path) };
}

describe('settings.json', () => {
  it('is read as people save it', () => {
    const { file } = fileWith('\uFEFF{\r\n\r\n  // Mine.\r\n  "caution": "cautious",\r\n}');
    assert.equal(file.current().settings.caution, 'cautious');
  });

  for (const [text, fault] of [
    ['{\n"mode": "observe"\n"caution": 1}', /settings\.json, line 3: not valid JSON/],
    ['{\n"mode": "observe",\n"cuation": "relaxed"}', /line 3: cuation/],
    ['{"rules": [\n{"verdict": "allow"}]}', /line 2: rules\.0: needs a program/],
    [Buffer.from('\uFEFF{"mode": "observe"}', 'utf16le'), /not saved as UTF-8/],
  ]) {
    it(`names the fault ${fault}, and guards meanwhile`, () => {
      const { settings, settingsFault } = fileWith(text).file.current();
      assert.match(settingsFault, fault);
      assert.equal(settings.mode, 'guard');
    });
  }

  it('keeps comments when a rule is added, and refuses a bad value', () => {
    const { path, file } = fileWith('{\n  // Mine.\n  "spotChecks": false\n}\n');
    file.addRule({ verdict: 'ask', program: 'git push' });
    assert.throws(() => file.set('caution', 'wild'), /caution/);
    assert.match(readFileSync(path, 'utf8'), /\/\/ Mine\./);
    assert.deepEqual(file.current().settings.rules, [{ verdict: 'ask', program: 'git push' }]);
  });
});
