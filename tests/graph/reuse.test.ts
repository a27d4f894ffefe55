// What an edit leaves standing. `edits.test.ts` shows that nothing stale does.
import { describe, expect, test } from 'vitest';
import { isChecked } from '../../src/python/check/diagnostics.js';
import { readMember } from '../../src/python/infer/answers.js';
import { findMember } from '../../src/python/infer/classes/members.js';
import { printType } from '../../src/python/infer/print.js';
import { shedBodies } from '../../src/python/program/changes.js';
import { topLevelHandle } from '../../src/python/program/handles.js';
import { restoreGraph, storeGraph } from '../../src/python/program/stored-graph.js';
import { instanceOf } from '../../src/python/types/construct.js';
import { open } from './project.js';

const SHOP = `import os
LIMIT = 3

def declared() -> int:
    return 1

def inferred():
    return 1

class Shop:
    def __init__(self):
        self.size = 1
    def close(self) -> None:
        pass
`;
const USERS = {
  'declared.py': 'from shop import declared\nx: int = declared()\n',
  'inferred.py': 'from shop import inferred\nx: int = inferred()\n',
  'size.py': 'from shop import Shop\nx: int = Shop().size\nShop().close()\n',
  'absent.py': 'from shop import Shop\nShop().owner\n',
  'limit.py': 'from shop import LIMIT\nx: int = LIMIT\n',
  'missing.py': 'import market\n',
};
const FILES = { 'shop.py': SHOP, ...USERS };

const toCheck = ({ project }, root: string) =>
  Object.keys(USERS).filter((name) => !isChecked(project().engine, `${root}/${name}`, project().settings));

function live(name: string, text: string) {
  const shop = open(FILES, '/live');
  Object.keys(FILES).forEach(shop.errorsIn);
  shop.write(name, text);
  return toCheck(shop, '/live');
}

function restored(name: string, text: string) {
  const before = open(FILES, '/before');
  Object.keys(FILES).forEach(before.errorsIn);
  const after = open({ ...FILES, [name]: text }, '/after');
  restoreGraph(after.project().engine, structuredClone(storeGraph(before.project().engine)));
  return toCheck(after, '/after');
}

describe.each([
  ['a live engine', live],
  ['a restored graph', restored],
])('%s checks again only those that learn something new', (_, outdatedBy) => {
  test.each([
    ['lines above everything', 'import os', '# A shop.\n\nimport os', []],
    ['the body of an annotated function', 'int:\n    return 1', 'int:\n    return ""', []],
    ['a body that returns what it did', '():\n    return 1', '():\n    print()\n    return 1', []],
    ['a body that returns something else', '():\n    return 1', '():\n    return ""', ['inferred.py']],
    ['a signature', '() -> int', '() -> str', ['declared.py']],
    ['a constant', 'LIMIT = 3', 'LIMIT = ""', ['limit.py']],
    ['a new function', 'class Shop', 'def other(): ...\nclass Shop', []],
    ['a new import', 'import os', 'import os, re', []],
    ['an attribute that is stored as another type', 'self.size = 1', 'self.size = ""', ['size.py']],
    ['an attribute that was absent', '        pass', '        self.owner = 1', ['absent.py']],
    // Its message may suggest any name that looks stored.
    ['what only looks like a store', '        pass', '        if self.close: pass', ['absent.py']],
    ['a base', 'class Shop', 'class Shop(dict)', ['size.py', 'absent.py']],
  ])('from %s', (_, from, to, outdated) => {
    expect(SHOP).toContain(from);
    expect(outdatedBy('shop.py', SHOP.replace(from, to))).toEqual(outdated);
  });

  test('from a new file', () => expect(outdatedBy('market.py', '')).toEqual(['missing.py']));
});

test('the work for an edit in a body does not grow with the rest of its file', () => {
  const stepsAmong = (others: number) => {
    const rest = Array.from({ length: others }, (_, index) => `def f${index}(x: int) -> str:\n    return str(x + 1)\n`);
    const text = (value: string) => `def edited() -> int:\n    return ${value}\n${rest.join('')}`;
    const { project, errorsIn, write } = open({ 'a.py': text('1') }, '/live');
    expect(errorsIn('a.py')).toEqual([]);
    const { steps } = project().engine.runner;
    write('a.py', text('""'));
    expect(errorsIn('a.py')).toHaveLength(1);
    return project().engine.runner.steps - steps;
  };
  expect(stepsAmong(200)).toBe(stepsAmong(2));
});

test('a checked body is let go of unless other code has looked into it, and is read again when it is needed', () => {
  const shop = open(FILES, '/live');
  const module = shop.moduleOf('shop.py');
  for (const name of ['shop.py', 'inferred.py']) shop.errorsIn(name);
  shedBodies(shop.project().engine, module);
  const kept = [...module.pieceIndex.bodies].filter(([, { node }]) => node.body.isParsed).map(([label]) => label);
  expect(kept).toEqual(['inferred', 'Shop.__init__']);
  expect(shop.typesIn('shop.py')).toEqual(open(FILES, '/fresh').typesIn('shop.py'));
});

test('an edit in a body spares the cached members that do not rest on it', () => {
  const shop = open(FILES, '/live');
  const { engine } = shop.project();
  const instance = instanceOf(engine, topLevelHandle(shop.moduleOf('shop.py'), 'Shop'));
  const membersNow = () => ['close', 'size'].map((name) => findMember(engine, instance.of, name));
  const [close, size] = membersNow();
  shop.write('shop.py', SHOP.replace('self.size = 1', 'self.size = "one"'));
  expect(membersNow()[0]).toBe(close);
  expect(membersNow()[1]).not.toBe(size);
  expect(printType(engine, readMember(engine, instance, 'size'))).toBe('str');
});
