import assert from 'node:assert/strict';
import { parsePython } from '../../../src/effects/code/python-syntax';

const callsIn = (source: string) =>
  JSON.stringify(parsePython(source).root).split('"callee":{"kind":"name","name":"hit"}').length - 1;

describe("Python's syntax", () => {
  const places = [
    'a = b = hit(); pass',
    'a: int = hit()',
    'a[1:hit(), ::2]',
    'a = x if y else hit()',
    'a = not -b ** hit() in c',
    'a = lambda b=1, *c, **d: hit()',
    'a = {**b, 1: hit()}',
    'a = [b for c in d if e for b in hit()]',
    'a = (b := hit())',
    'f(*a, b=1, **hit())',
    'a = f"{b!r:>{hit()}} {{hit()}}"',
    'a = f"{f"{hit()}"}"',
    "a = '''\nhit()\\''''; hit()",
    "a = r'\\''; hit() # hit()",
    'a = 1 + \\\n  hit()',
    'a = (\n1,\n  # )\n    hit())',
    '@a.b(1)\nasync def f[T](a: int, /, *, b: T = 1) -> None:\n\tawait hit()',
    'class A(B, metaclass=C): hit()',
    'with (a as b,\n  c as d):\n  hit()',
    'with (a, b) as c, d as (e, f): hit()',
    'try: pass\nexcept* (A, B) as e:\n  raise C from hit()',
    'while a:\n  break\n\n# note\nelse:\n  hit()',
    'match a:\n  case {"b": [1, *_]} if c: hit()\n  case _:\n    pass',
    'match = 1; case(hit())',
    'from . import (a as b,\n  c,)\nhit()',
    'print "a", hit()',
  ];
  for (const source of places) {
    it(`finds the one call in ${JSON.stringify(source)}`, () => {
      assert.equal(parsePython(source).damaged, false);
      assert.equal(callsIn(source), 1);
    });
  }

  it('reads on after a line that does not parse, and says so', () => {
    const source = 'if a b:\n  hit()\nc = "open\nhit()';
    assert.equal(parsePython(source).damaged, true);
    assert.equal(callsIn(source), 2);
  });
});
