// Observed types depend on the project's text alone, and leave no trace in what a check rests on.
import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { isExpression } from '../../src/python/infer/roots.js';
import { reasonsAbout } from '../../src/python/inspect/observed.js';
import { attempt } from '../../src/python/program/query.js';
import { walk } from '../../src/python/syntax/walk.js';
import { analyse, errorsOf } from '../literate.js';
import { observedText, revealedIn } from './observed.js';

const SAMPLE = new URL('sample/', import.meta.url);
const FILES = Object.fromEntries(
  readdirSync(SAMPLE).map((name) => [name, readFileSync(new URL(name, SAMPLE), 'utf8')]),
);

function questionsOf({ engine, open }) {
  const questions = [];
  for (const name of Object.keys(FILES)) {
    const module = open(name);
    const explain = (node) => reasonsAbout(engine, module, node).map(({ span, text }) => `${span.start} ${text}`);
    walk(module.file.module, (node) => {
      if (isExpression(node))
        questions.push(() => `${name}:${node.start} ${observedText(engine, module, node)} ${explain(node)}`);
    });
  }
  return questions;
}

const answersOf = (project) => questionsOf(project).map((ask) => ask());

test('in any order, and however often the work is paused, the answers are the same', () => {
  const expected = answersOf(analyse(FILES));
  expect(expected.filter((answer) => !answer.includes(' nothing ')).length).toBeGreaterThan(60);
  const indexes = [...expected.keys()];
  for (const order of fc.sample(fc.shuffledSubarray(indexes, { minLength: indexes.length }), { seed: 1, numRuns: 3 })) {
    const project = analyse(FILES);
    const [questions, answers] = [questionsOf(project), []];
    for (const index of order) {
      for (let patience = 1; answers[index] === undefined; patience++) {
        let polls = 0;
        const outcome = attempt(project.engine, questions[index], () => ++polls > patience);
        if (outcome.kind === 'done') answers[index] = outcome.value;
      }
    }
    expect(answers).toEqual(expected);
  }
});

test("after edits they are a fresh engine's", () => {
  const [live, texts] = [analyse(FILES), { ...FILES }];
  const edits = [
    ['main.py', 'Parser("1 + 2")', 'Parser(b"1 + 2")'],
    ['tree.py', 'child.parent = self', 'child.parent = 1.5'],
    ['parsing.py', 'self.tokens.append(Token(word))', 'self.tokens.append(word)'],
    ['tree.py', 'class Sum(Node)', 'class Sum'],
  ];
  let before = answersOf(live);
  for (const [name, old, replacement] of edits) {
    texts[name] = texts[name].replace(old, replacement);
    live.edit(name, texts[name]);
    const after = answersOf(live);
    expect(after).not.toEqual(before);
    expect(after).toEqual(answersOf(analyse(texts)));
    before = after;
  }
});

test('a new caller counts at once, though its file had nothing to do with the function', () => {
  const { engine, module, edit } = analyse({ 'main.py': 'def show(text): reveal_type(text)', 'other.py': 'pass' });
  const observed = () => observedText(engine, module, revealedIn(module)[0]);
  expect(observed()).toBe('nothing');
  edit('other.py', 'import main\nmain.show(1)');
  expect(observed()).toBe('int');
  edit('other.py', 'pass');
  expect(observed()).toBe('nothing');
});

test('they add no edge to the graph of a checked project, and change no error', () => {
  const project = analyse(FILES);
  const { engine, open } = project;
  const check = () => Object.keys(FILES).map((name) => diagnosticsOf(engine, open(name), { checkerOptions: [] }));
  const edgesToResults = () =>
    engine.graph.presentFiles.flatMap(({ path, units }) =>
      units.flatMap((unit) =>
        [...(unit?.readers ?? [])].filter(({ results }) => results).map(({ name }) => `${path} ${unit.name} > ${name}`),
      ),
    );
  const errors = check();
  const edges = edgesToResults();
  expect(edges.length).toBeGreaterThan(20);
  answersOf(project);
  expect(edgesToResults()).toEqual(edges);
  expect(check()).toEqual(errors);
});

test('a check that follows them finds what a fresh one does, also after an edit', () => {
  const faulty = { ...FILES, 'faulty.py': 'len(1)' };
  const check = ({ engine, open }) =>
    Object.keys(faulty).map((name) => errorsOf(engine, open(name), { typeCheckingMode: 'strict' }));
  const [observed, fresh] = [analyse(faulty), analyse(faulty)];
  for (const text of [faulty['faulty.py'], `${faulty['faulty.py']}\nlen(2)`]) {
    for (const project of [observed, fresh]) project.edit('faulty.py', text);
    answersOf(observed);
    const errors = check(fresh);
    expect(errors.flat().length).toBeGreaterThan(20);
    expect(check(observed)).toEqual(errors);
  }
});

test('the work for one answer does not grow with the length of a chain, nor with the number of callers', () => {
  const stepsFor = (size: number) => {
    const chain = Array.from({ length: size }, (_, i) => `def f${i + 1}(x): f${i}(x)`);
    const callers = Array.from({ length: size }, (_, i) => [`use${i}.py`, 'import main\ndef use(y): main.f0(y)']);
    const { engine, module } = analyse({
      'main.py': ['def f0(x): reveal_type(x)', ...chain].join('\n'),
      ...Object.fromEntries(callers),
    });
    observedText(engine, module, revealedIn(module)[0]);
    return engine.runner.steps;
  };
  expect(stepsFor(800)).toBeLessThan(1.1 * stepsFor(200));
});
