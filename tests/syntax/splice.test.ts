// A tree that has taken in edits to bodies equals a fresh parse of the last text.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { syntaxErrorsOf } from '../../src/python/syntax/parse.js';
import { quotedAnnotationErrorOf, quotedAnnotationOf } from '../../src/python/syntax/quoted-annotation.js';
import { spliceBody } from '../../src/python/syntax/splice.js';
import { walk } from '../../src/python/syntax/walk.js';
import { seeded } from '../graph/random-edits.js';
import { parse } from './outline.js';

function spansOf(file) {
  const spans = [];
  const note = (node) => {
    spans.push(`${node.kind} ${node.start}-${node.end} in ${node.parent?.start} ${node.body?.start}-${node.body?.end}`);
    if (node.kind !== 'String') return;
    const quoted = quotedAnnotationOf(file, node);
    if (quoted) walk(quoted, note);
    else spans.push(JSON.stringify(quotedAnnotationErrorOf(file, node)));
  };
  walk(file.module, note);
  return [...spans, ...syntaxErrorsOf(file, 308).map((error) => JSON.stringify(error))].join('\n');
}

const read = (folder) =>
  readdirSync(new URL(folder, import.meta.url))
    .filter((name) => name.endsWith('.py'))
    .map((name) => readFileSync(new URL(folder + name, import.meta.url), 'utf8'));
const TEXTS = [...read('../graph/sample/farm/'), ...read('../specification/').slice(0, 8)];
const TYPED = [
  '',
  '',
  'x',
  ' ',
  '\n',
  '\n    ',
  '\n        y = 1',
  '\n    z',
  '\nw',
  '(',
  ')',
  '"""',
  '#',
  '\\',
  ':',
  '\t',
  '\r',
  ' := 1',
];

test('after random typing', () => {
  const { below, pick } = seeded(Number(process.env.SEED ?? 1));
  let spliced = 0;
  for (let round = 0; round < Number(process.env.RUNS ?? 600); round++) {
    let file = parse(below(4) ? pick(TEXTS) : pick(TEXTS).replaceAll('\n', '\r\n'));
    if (below(2)) spansOf(file);
    else for (const { body } of file.module.statements) body?.statements;
    const bodies = [...file.text.matchAll(/^ {4,}(?:return|self\.|raise|pass).*/gm)];
    const { index = 0, 0: line = '' } = pick(bodies) ?? {};
    for (let at = index + pick([line.length, below(line.length + 4)]), splice = { file }; splice && below(5); ) {
      const text = file.text.slice(0, at) + pick(TYPED) + file.text.slice(at + pick([0, 0, 1, 5]));
      splice = text === file.text ? splice : spliceBody(file, text);
      if (!splice || splice.file === file) continue;
      file = splice.file;
      spliced++;
      expect(spansOf(file), JSON.stringify(text.slice(at - 60, at + 60))).toBe(spansOf(parse(text)));
    }
  }
  expect(spliced).toBeGreaterThan(150);
});

test('only the edited body is parsed again, and the other nodes stay', () => {
  const before = parse('class A:\n    def f(self):\n        return 1\n\n    def g(self):\n        return 2\n');
  const [f, g] = before.module.statements[0].body.statements;
  const [kept] = g.body.statements;
  const { file, node } = spliceBody(before, before.text.replace('1', '1 + 100'));
  expect([node === f, f.body.isParsed, g.body.statements[0] === kept]).toEqual([true, false, true]);
  expect(file.text.slice(kept.start, kept.end)).toBe('return 2');
});
