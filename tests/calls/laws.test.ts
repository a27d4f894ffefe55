import fc from 'fast-check';
import { expect, test } from 'vitest';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { isAssignable } from '../../src/python/infer/relations/assignable.js';
import { isSameType } from '../../src/python/infer/relations/same.js';
import { objectType, standardInstance, tupleOf } from '../../src/python/infer/standard.js';
import { functionOf, repeated } from '../../src/python/types/construct.js';
import { parameter } from '../../src/python/types/signature.js';
import { unionOf } from '../../src/python/types/union.js';
import { analyse } from '../literate.js';

const ATOMS = [
  ...['object', 'None', 'int', 'bool', 'float', 'str', 'LiteralString', 'Literal[1]', 'Literal["a"]'],
  ...['Literal[True]', 'Literal[False]', 'Side', 'Literal[Side.LEFT]', 'Literal[Side.RIGHT]'],
  ...['Animal', 'Dog', 'type[Animal]', 'type[Dog]', 'Sized', 'Feeder', 'Row', 'LongRow', 'Json', 'tuple[()]'],
];

const SOURCE = `
from enum import Enum
from typing import Literal, LiteralString, Protocol, Sized, TypedDict
class Side(Enum):
    LEFT = 1
    RIGHT = 2
class Feeder(Protocol):
    def feed(self, grams: int, /) -> "Feeder": ...
class Animal:
    def feed(self, grams: float) -> "Animal": ...
class Dog(Animal): ...
class Row(TypedDict):
    id: int
class LongRow(Row):
    name: str
type Json = int | str | list[Json]
def atoms(${ATOMS.map((atom, i) => `a${i}: ${atom}`).join(', ')}): ...
`;

function world() {
  const { engine, module } = analyse({ 'main.py': SOURCE });
  const atoms = computedTypeOf(engine, module, module.file.module.statements.at(-1).name).of.parameters;
  const taking = (input, returnType) =>
    functionOf(engine, { parameters: [parameter('positionalOnly', '', input)], returnType });
  const { type } = fc.letrec((tie) => ({
    type: fc.oneof(
      { maxDepth: 2 },
      { weight: 6, arbitrary: fc.constantFrom(engine.types.never, ...atoms.map((atom) => atom.type)) },
      { weight: 2, arbitrary: fc.tuple(tie('type'), tie('type')).map((parts) => unionOf(engine, parts)) },
      fc.tuple(tie('type'), tie('type')).map((parts) => tupleOf(engine, parts)),
      fc.tuple(tie('type'), tie('type')).map(([input, result]) => taking(input, result)),
      tie('type').map((element) => tupleOf(engine, [repeated(engine, element)])),
      tie('type').map((element) => standardInstance(engine, 'builtins.list', [element])),
      tie('type').map((element) => standardInstance(engine, 'typing.Sequence', [element])),
    ),
  }));
  const fits = (source, target) => isAssignable(engine, source, target);
  const show = (...types) => types.map((one) => printType(engine, one)).join('  ;  ');
  return { engine, type, fits, show, taking };
}

const { engine, type, fits, show, taking } = world();

/** A failure names its types, which print far better than their objects do. */
function law(count, holds) {
  const samples = fc.sample(fc.array(type, { minLength: count, maxLength: count }), { seed: 7, numRuns: 600 });
  expect(samples.filter((types) => !holds(...types)).map((types) => show(...types))).toEqual([]);
}

test('Never is the bottom, object the top, and Any goes both ways', () => {
  const { never, any } = engine.types;
  law(1, (a) => fits(never, a) && fits(a, objectType(engine)) && fits(a, any) && fits(any, a));
});

test('a union is the least type above its members', () => {
  law(2, (a, b) => fits(a, unionOf(engine, [a, b])) && fits(b, unionOf(engine, [a, b])));
  law(3, (a, b, c) => fits(unionOf(engine, [a, b]), c) === (fits(a, c) && fits(b, c)));
});

test('unions are commutative, associative and idempotent', () => {
  const or = (...parts) => unionOf(engine, parts);
  law(2, (a, b) => isSameType(engine, or(a, b), or(b, a)) && isSameType(engine, or(a, b, a), or(a, b)));
  law(3, (a, b, c) => isSameType(engine, or(or(a, b), c), or(a, or(b, c))));
});

test('sequences are covariant, parameters contravariant and lists invariant', () => {
  const of = (name, element) => standardInstance(engine, name, [element]);
  law(2, (a, b) => fits(of('typing.Sequence', a), of('typing.Sequence', b)) === fits(a, b));
  law(3, (a, b, result) => fits(taking(a, result), taking(b, result)) === fits(b, a));
  law(2, (a, b) => fits(of('builtins.list', a), of('builtins.list', b)) === (fits(a, b) && fits(b, a)));
});

test('assignability is transitive among types without Any', () => {
  const types = [...new Set(fc.sample(type, { seed: 7, numRuns: 250 }))];
  const above = new Map(types.map((a) => [a, types.filter((b) => fits(a, b))]));
  const broken = types.flatMap((a) =>
    above.get(a).flatMap((b) => above.get(b).flatMap((c) => (fits(a, c) ? [] : show(a, b, c)))),
  );
  expect(broken).toEqual([]);
});

test('answers do not depend on the order of the questions', () => {
  const answersOf = (arrange) => {
    const fresh = world();
    const pairs = fc.sample(fc.tuple(fresh.type, fresh.type), { seed: 7, numRuns: 600 });
    return arrange(arrange(pairs).map(([a, b]) => fresh.fits(a, b)));
  };
  expect(answersOf((list) => list.toReversed())).toEqual(answersOf((list) => list));
});
