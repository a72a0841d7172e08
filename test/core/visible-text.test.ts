import fc from 'fast-check';
import assert from 'node:assert/strict';
import { visibleLine, visibleText } from '../../src/core/visible-text';

describe('visible text', () => {
  it('spells out what could disguise a command', () => {
    assert.equal(visibleText('ls\u202e\x1b[2K\r'), 'ls⟨U+202E⟩⟨U+001B⟩[2K⟨U+000D⟩');
    assert.equal(visibleText(`ls${' '.repeat(300)}; rm a`), 'ls ⟨300 spaces⟩ ; rm a');
    assert.equal(visibleText(`ls${'\n'.repeat(101)}rm a`), 'ls\n⟨100 blank lines⟩\nrm a');
  });

  it('leaves ordinary text alone', () => {
    const text = 'échec 日本語\n\tif (a) {\n\n    b();\n}';
    assert.equal(visibleText(text), text);
  });

  it('never lets a control character into a line', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => !/(?!\t)[\p{Cc}\p{Cf}]/u.test(visibleLine(text))),
      { seed: 1 },
    );
  });
});
