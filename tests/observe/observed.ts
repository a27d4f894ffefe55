/** Literate tests of observed types: `reveal_type(value)  # observed: T`, where `nothing` means that there is none. */

import { expect } from 'vitest';
import { printType } from '../../src/python/infer/print.js';
import { observedTypeOf } from '../../src/python/inspect/observed.js';
import { walk } from '../../src/python/syntax/walk.js';
import { analyse } from '../literate.js';

export function revealedIn(module) {
  const nodes = [];
  walk(module.file.module, (node) => {
    if (node.kind === 'Call' && node.callee.name === 'reveal_type') nodes.push(node.args[0].value);
  });
  return nodes;
}

export function observedText(engine, module, node) {
  const type = observedTypeOf(engine, module, node);
  return type ? printType(engine, type) : 'nothing';
}

export function observe(python, files = {}) {
  const { engine, module } = analyse({ ...files, 'main.py': python });
  const lines = module.text.split('\n');
  const actual = lines.map((line) => line.replace(/ {2}# observed: .*/, ''));
  for (const node of revealedIn(module))
    actual[module.lines.lineAt(node.start)] += `  # observed: ${observedText(engine, module, node)}`;
  expect(actual.join('\n')).toBe(lines.join('\n'));
}
