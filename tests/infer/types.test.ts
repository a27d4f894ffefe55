import { describe, expect, test } from 'vitest';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import {
  booleanLiteral,
  integerLiteral,
  intType,
  noneType,
  standardInstance,
  strType,
} from '../../src/python/infer/standard.js';
import { nodeOf } from '../../src/python/program/handles.js';
import { canonicalOf } from '../../src/python/types/canonical.js';
import { unionOf } from '../../src/python/types/union.js';
import { analyse } from '../literate.js';

const lastValue = (engine, module) => computedTypeOf(engine, module, module.file.module.statements.at(-1).value);

describe('types', () => {
  const { engine } = analyse({ 'main.py': 'pass' });
  const list = (element) => standardInstance(engine, 'builtins.list', [element]);
  const union = (...members) => unionOf(engine, members);
  const [int, str, none] = [intType(engine), strType(engine), noneType(engine)];

  test('spelled alike are one object, and all have one shape', () => {
    expect(list(union(int, str))).toBe(list(union(int, str)));
    expect(integerLiteral(engine, 3n)).toBe(integerLiteral(engine, 3));
    expect(integerLiteral(engine, 2n ** 70n)).not.toBe(integerLiteral(engine, 2n ** 70n + 1n));
    expect(Object.keys(union(int, str))).toEqual(Object.keys(engine.types.any));
  });

  test('keep the order of a union for show, and ignore it to compare', () => {
    const [written, reversed] = [list(union(int, str)), list(union(str, int))];
    expect([printType(engine, written), printType(engine, reversed)]).toEqual(['list[int | str]', 'list[str | int]']);
    expect(canonicalOf(engine, written)).toBe(canonicalOf(engine, reversed));
  });

  test('in a union yield to what covers them', () => {
    expect(union(integerLiteral(engine, 1), none, int, engine.types.never)).toBe(union(none, int));
    expect(printType(engine, union(booleanLiteral(engine, true), booleanLiteral(engine, false)))).toBe('bool');
    expect(union(list(engine.types.empty), list(int))).toBe(list(int));
    expect(union(engine.types.pending, int)).toBe(int);
  });
});

describe('handles', () => {
  const source = 'class Outer:\n    class Inner: ...\nOuter.Inner()';

  test('outlive an edit that moves their declaration', () => {
    const { engine, module, edit } = analyse({ 'main.py': source });
    const before = lastValue(engine, module);
    edit('main.py', `import os\n${source}`);
    expect(lastValue(engine, module) === before).toBe(true);
    expect(before.of.fullName).toBe('main.Outer.Inner');
    expect(nodeOf(engine, before.of).start).toBe(module.file.text.indexOf('class Inner'));
  });

  test('tell two classes of one name apart', () => {
    const { engine, module } = analyse({
      'main.py': 'class Twin: ...\nfirst = Twin()\nclass Twin: ...\n(first, Twin())',
    });
    expect(lastValue(engine, module).args.map(({ of }) => of.anchor.ordinal)).toEqual([0, 1]);
  });
});
