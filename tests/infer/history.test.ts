// Answers do not depend on the order of queries, nor on the edits that led to a text.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { walk } from '../../src/python/syntax/walk.js';
import { analyse } from '../literate.js';

const MODULES = ['a', 'b', 'c'];
const VARIABLES = ['x', 'y', 'z'];
const SETTINGS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 15) };

const { constantFrom, oneof, tuple } = fc;
const format = (make, ...parts) => tuple(...parts).map((values) => make(...values));
const variable = constantFrom(...VARIABLES);
const moduleName = constantFrom(...MODULES);
const atom = oneof(
  variable,
  constantFrom('1', '"s"', 'None', '1.5', 'self.left', 'self.right', 'self.step()', 'Node()'),
  format((name) => `${name}.Node().left`, moduleName),
  format((name) => `${name}.shared`, moduleName),
);
const expression = oneof(
  atom,
  format((a) => `[${a}]`, atom),
  format((a, b) => `${a} or ${b}`, atom, atom),
  format((a, b) => `${a} + ${b}`, atom, atom),
  format((name, a) => `${name}.same(${a})`, moduleName, atom),
  format((v, a) => `${v} if ${v} is not None else ${a}`, variable, atom),
);
const assignment = format(
  (target, value) => `${target} = ${value}`,
  oneof(variable, constantFrom('self.left', 'self.right')),
  expression,
);
const statement = oneof(
  assignment,
  format((first, second) => `while input(): ${first}; ${second}`, assignment, assignment),
  format((v, then) => `if isinstance(${v}, int): ${then}`, variable, assignment),
);

/** A module whose attributes, returns and loops lean on each other and on the other modules. */
const source = format(
  (shared, statements, returned) =>
    [
      `import ${MODULES.join(', ')}`,
      'def same(value): return value',
      'class Node:',
      '    def __init__(self): self.left = None; self.right = 0',
      '    def step(self):',
      '        x, y, z = 0, "", None',
      ...statements.map((line) => `        ${line}`),
      `        return ${returned}`,
      `shared = ${shared}`,
    ].join('\n'),
  constantFrom('1', 'Node().step()', 'b.shared', 'c.Node().right'),
  fc.array(statement, { minLength: 1, maxLength: 5 }),
  expression,
);
const project = fc.record(Object.fromEntries(MODULES.map((name) => [`${name}.py`, source])));

function questionsOf({ engine, open }) {
  return MODULES.flatMap((name) => {
    const module = open(`${name}.py`);
    const questions = [];
    walk(module.file.module, (node) => {
      if (!/^(Name|Attribute|Call)$/.test(node.kind)) return;
      const place = `${name}.py:${node.start} ${module.file.text.slice(node.start, node.end)}`;
      questions.push(() => `${place}: ${printType(engine, computedTypeOf(engine, module, node))}`);
    });
    return questions;
  });
}

const answersOf = (analysis) => questionsOf(analysis).map((ask) => ask());

test('shuffled queries give the same answers', () => {
  const property = fc.property(project, fc.array(fc.nat(), { minLength: 5, maxLength: 20 }), (files, picks) => {
    const analysis = analyse(files);
    const questions = questionsOf(analysis);
    for (const pick of picks) questions[pick % questions.length]();
    const backwards = questions.toReversed().map((ask) => ask());
    expect(backwards.reverse()).toEqual(answersOf(analyse(files)));
  });
  fc.assert(property, { ...SETTINGS, endOnFailure: true });
});

test('after random edits the answers are those of a fresh engine', () => {
  const edits = fc.array(tuple(moduleName, source), { minLength: 1, maxLength: 3 });
  const property = fc.property(project, edits, (initial, changes) => {
    const files = { ...initial };
    const analysis = analyse(files);
    for (const [name, text] of changes) {
      answersOf(analysis);
      files[`${name}.py`] = text;
      analysis.edit(`${name}.py`, text);
    }
    expect(answersOf(analysis)).toEqual(answersOf(analyse(files)));
  });
  fc.assert(property, { ...SETTINGS, endOnFailure: true });
});

const CLASSES = ['A', 'B', 'C'];
const classReference = format((name, cls) => `${name}.${cls}`, moduleName, constantFrom(...CLASSES));
const base = oneof(classReference, constantFrom(...CLASSES, 'enum.Enum', 'typing.Protocol', 'typing.NamedTuple'));
const classSource = (name) =>
  format(
    (decorator, parameters, bases, member) => `${decorator}class ${name}${parameters}(${bases.join(', ')}): ${member}`,
    constantFrom('', '', '@dataclasses.dataclass\n'),
    oneof(
      constantFrom(''),
      format((other) => `[T = ${other}]`, base),
      format((other) => `[T: ${other}]`, base),
    ),
    fc.array(base, { maxLength: 2 }),
    format(
      (annotation, value) => `x${annotation} = ${value}().x`,
      oneof(
        constantFrom(''),
        format((other) => `: "${other}"`, base),
      ),
      base,
    ),
  );
/** Classes whose bases, defaults, bounds and members lean on each other, across modules too. */
const hierarchy = format(
  (...classes) => [`import dataclasses, enum, typing, ${MODULES.join(', ')}`, ...classes].join('\n'),
  ...CLASSES.map(classSource),
);
const hierarchies = fc.record(Object.fromEntries(MODULES.map((name) => [`${name}.py`, hierarchy])));

const STRICT = { file: undefined, checkerOptions: [{ key: 'typeCheckingMode', value: 'strict', source: 'test' }] };
const checkOf = ({ engine, open }, name) => diagnosticsOf(engine, open(`${name}.py`), STRICT);

function expectSameInAnyOrder(files, picks) {
  const analysis = analyse(files);
  const questions = questionsOf(analysis);
  for (const pick of picks) questions[pick % questions.length]();
  const backwards = MODULES.toReversed().map((name) => checkOf(analysis, name));
  const fresh = analyse(files);
  expect(backwards.reverse()).toEqual(MODULES.map((name) => checkOf(fresh, name)));
  expect(answersOf(analysis)).toEqual(answersOf(fresh));
}

test.each([
  ['values', project],
  ['classes', hierarchies],
])('diagnostics of cyclic %s do not depend on the order of files or on earlier questions', (_, projects) => {
  const property = fc.property(projects, fc.array(fc.nat(), { maxLength: 6 }), expectSameInAnyOrder);
  fc.assert(property, { ...SETTINGS, endOnFailure: true });
});

test.each([
  'class P: ...\nclass Q: ...\nclass A(B, P): ...\nclass B(A, Q): ...',
  'class A[T = B]: ...\nclass B[U = A]: ...\nx = A()\ny = B()',
])('a cycle of classes is solved from the same class, whichever is asked first: %j', (code) => {
  const files = { 'a.py': code, 'b.py': '', 'c.py': '' };
  for (const pick of questionsOf(analyse(files)).keys()) expectSameInAnyOrder(files, [pick]);
});
