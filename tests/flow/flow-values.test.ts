import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindFile } from '../../src/python/binding/bind.js';
import type { FlowPoint, FlowValue, Place } from '../../src/python/binding/flow.js';
import { offsetOf } from '../../src/python/binding/flow.js';
import { valueAt, valueBefore, valuesRaisedWith } from '../../src/python/binding/flow-values.js';
import { findPlace } from '../../src/python/binding/places.js';
import { parseFile } from '../../src/python/syntax/parse.js';
import { walk } from '../../src/python/syntax/walk.js';

const name = fc.constantFrom('a', 'b', 'a.x');
const indented = (lines: string[]) => lines.map((line) => `    ${line}`);
const compound = (headers: string[], blocks: string[][]) =>
  headers.flatMap((header, i) => [header, ...indented(blocks[i]!)]);

const { block } = fc.letrec<{ block: string[]; statement: string[] }>((tie) => ({
  block: fc.array(tie('statement'), { minLength: 1, maxLength: 4 }).map((statements) => statements.flat()),
  statement: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(name, name).chain(([x, y]) => fc.constantFrom([`${x} = ${y}`], [`use(${x})`], [`${x} and ${y}`])),
    fc.tuple(name, fc.constantFrom('break', 'continue', 'raise')).map(([x, jump]) => [`if ${x}: ${jump}`]),
    fc
      .tuple(name, name, fc.array(tie('block'), { minLength: 3, maxLength: 3 }))
      .chain(([x, y, blocks]) =>
        fc
          .constantFrom(
            [`if ${x} or ${y}:`],
            [`if ${x}:`, `elif ${y}:`, 'else:'],
            [`while ${x}:`, 'else:'],
            [`for ${x} in ${y}:`],
            ['try:', 'except:', 'finally:'],
            [`with ${x}:`],
          )
          .map((headers) => compound(headers, blocks)),
      ),
  ),
}));

const isWrite = (place: Place, point: FlowPoint) =>
  point.kind === 'assign' && (point.places[0] === place || point.places[0] === place.parent);

/** The origins that reach a point, found by visiting every point on every path. */
function originsByWalking(place: Place, use: FlowPoint): number[] {
  const origins: number[] = [];
  const points = new Set([use]);
  for (const point of points) {
    if (point.kind === 'start' || isWrite(place, point)) {
      origins.push(point.id);
      continue;
    }
    for (const input of point.inputs) points.add(input);
    if (point.kind !== 'join') points.add(point.previous!);
    if (point.kind !== 'caught') continue;
    for (const write of [...place.writes, ...(place.parent?.writes ?? [])]) {
      if (
        write.id > point.previous!.id &&
        write.id < point.id &&
        offsetOf(write) >= offsetOf(point) &&
        write.remoteness === point.remoteness
      )
        points.add(write);
    }
  }
  return origins.sort();
}

function originsByValues(use: FlowValue): number[] {
  const origins: number[] = [];
  const values = new Set([use]);
  for (const value of values) {
    const { place, point } = value;
    if (point.kind === 'start' || point.kind === 'assign') {
      origins.push(point.id);
      continue;
    }
    for (const input of point.inputs) values.add(valueAt(place, input));
    if (point.kind !== 'join') values.add(valueBefore(value));
    if (point.kind === 'caught') for (const raised of valuesRaisedWith(value)) values.add(raised);
  }
  return origins.sort();
}

test('leaping over code finds the same assignments as walking every path', () => {
  const property = fc.property(block, (lines) => {
    const file = parseFile(`${lines.join('\n')}\n`, { isStub: false, bodies: 'lazy' });
    const bound = bindFile(file, { version: 312, platform: undefined });
    walk(file.module, (node) => {
      const place = (node.kind === 'Name' || node.kind === 'Attribute') && findPlace(bound.moduleScope, node);
      const point = bound.pointAt(node);
      if (place && point.kind !== 'unreachable') {
        expect(originsByValues(valueAt(place, point)).join()).toBe(originsByWalking(place, point).join());
      }
      return true;
    });
  });
  fc.assert(property, { seed: 20, numRuns: 150 });
});
