import { describe, expect, test } from 'vitest';
import { TYPE_CYCLE } from '../../src/python/infer/cycles.js';
import { printType } from '../../src/python/infer/print.js';
import { integerLiteral } from '../../src/python/infer/standard.js';
import { takeLimitNotices } from '../../src/python/program/marks.js';
import { ask, attempt, step } from '../../src/python/program/query.js';
import { NODES } from '../../src/python/program/subjects.js';
import { functionOf } from '../../src/python/types/construct.js';
import { unionOf } from '../../src/python/types/union.js';
import { analyse } from '../literate.js';

/** Queries over numbered nodes, each computed by `rule` from the others. */
function graph(rule) {
  const { engine, module } = analyse({ 'main.py': 'pass' });
  const runs = [];
  const get = (id) => ask(engine, query, module.frame, { id, start: id });
  const query = {
    name: 'node',
    about: NODES,
    cycle: TYPE_CYCLE,
    compute(_engine, _frame, { id }) {
      runs.push(id);
      return rule(id, get, engine);
    },
  };
  return { engine, runs, get, text: (id) => printType(engine, get(id)) };
}

const ring = (size) => (id, get, engine) => unionOf(engine, [integerLiteral(engine, id % 3), get((id + 1) % size)]);

describe('queries', () => {
  test('are computed once', () => {
    const { get, runs } = graph((id, get, engine) => (id === 0 ? integerLiteral(engine, 0) : get(0)));
    for (const id of [1, 2, 1]) get(id);
    expect(runs).toEqual([1, 0, 2]);
  });

  test('in a cycle reach the least fixed point, spelled alike from every entry', () => {
    for (const entry of [0, 1, 2]) {
      const { text } = graph(ring(3));
      text(entry);
      expect([0, 1, 2].map(text)).toEqual(['Literal[0, 1, 2]', 'Literal[1, 2, 0]', 'Literal[2, 0, 1]']);
    }
  });

  test('that rest on nothing but each other are Unknown, and never pending', () => {
    const { get, engine } = graph((id, get) => get(1 - id));
    expect([get(0), get(1)].every((type) => type === engine.types.unknown)).toBe(true);
  });

  test('that grow without end give up, and say so', () => {
    const { text, engine } = graph((id, get, engine) =>
      unionOf(engine, [integerLiteral(engine, 0), functionOf(engine, { returnType: get(id) })]),
    );
    expect(text(0)).toContain('Unknown');
    expect(takeLimitNotices(engine)).toMatchObject([{ limit: 'revisions' }]);
  });

  test('may nest far deeper than the JavaScript stack, in a cycle too', () => {
    const { text, runs } = graph(ring(50_000));
    expect(text(0)).toBe('Literal[0, 1, 2]');
    expect(runs.length).toBeLessThan(50_000 * 10);
  });

  test('can be paused and resumed, and keep what was finished', () => {
    const { engine, text, runs } = graph((id, get, engine) => {
      if (id === 0)
        return unionOf(
          engine,
          Array.from({ length: 40 }, (_, i) => get(i + 1)),
        );
      for (let i = 0; i < 100; i++) step(engine);
      return integerLiteral(engine, 1);
    });
    let pauses = 0;
    const pauseNowAndThen = () => ++pauses % 50 === 0;
    let result = attempt(engine, () => text(0), pauseNowAndThen);
    expect(result).toEqual({ kind: 'paused', madeProgress: true });
    while (result.kind === 'paused') result = attempt(engine, () => text(0), pauseNowAndThen);
    expect(result.value).toBe('Literal[1]');
    expect(runs.filter((id) => id === 1)).toHaveLength(1);
  });

  test('that throw leave nothing behind', () => {
    let isBroken = true;
    const { text, engine } = graph((id, get, engine) => {
      const type = ring(3)(id, get, engine);
      if (isBroken && id === 1) throw new Error('broken');
      return type;
    });
    expect(() => text(0)).toThrow('broken');
    expect(engine.runner.stack).toEqual([]);
    isBroken = false;
    expect(text(2)).toBe('Literal[2, 0, 1]');
  });
});
