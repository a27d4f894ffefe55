/** Prints trees compactly, for tests to compare. */

import { type ParsedFile, parseFile, syntaxErrorsOf } from '../../src/python/syntax/parse.js';
import type { Node } from '../../src/python/syntax/tree.js';
import { forEachChild } from '../../src/python/syntax/walk.js';

export function parse(text: string): ParsedFile {
  return parseFile(text, { isStub: false, bodies: 'lazy' });
}

/** Each error as "the text that it marks: its message". */
export function errorsIn(text: string, version = 314): string[] {
  return syntaxErrorsOf(parse(text), version).map(({ start, end, message }) => `${text.slice(start, end)}: ${message}`);
}

/** `a + f(b)` is `+(a Call(f b))`. What is lacking is `?`. */
export function outline(text: string): string {
  return parse(text).module.statements.map(outlineOf).join('; ');
}

export function outlineOf(node: Node): string {
  if (node.kind === 'Name' || node.kind === 'Identifier') return node.name || '?';
  if (node.kind === 'Missing') return '?';
  if (node.kind === 'Number' || node.kind === 'Constant') return `${node.value}`;
  if (node.kind === 'String') return `'${node.value}'`;
  const children: string[] = [];
  forEachChild(node, (child) => children.push(outlineOf(child)));
  if (node.kind === 'ExpressionStatement' || node.kind === 'Argument') return children.join('=');
  const label = 'operator' in node ? node.operator : node.kind;
  return children.length > 0 ? `${label}(${children.join(' ')})` : label;
}
