/** Which node a range or a cursor means, when a type is asked for. */
import { computedTypeOf } from '../infer/answers.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import { descend, nodeAt, smallestNodeCovering } from '../syntax/locate.js';
import type { ParsedFile } from '../syntax/parse.js';
import { parsedAnnotationOf } from '../syntax/quoted-annotation.js';
import type { Expression, Identifier, Node, Span } from '../syntax/tree.js';

export type TypedNode = Expression | Identifier;

/**
 * The expression or name with exactly this range; else the smallest that starts there and covers it; else the token
 * at its start. Clients' ranges are often inexact, so this is as lenient as it can be without guessing.
 */
export function typedNodeIn(engine: Engine, module: Module, span: Span): TypedNode | undefined {
  const { file } = module;
  const node = startingAt(file, span) ?? startingAt(file, withoutParentheses(file.text, span)) ?? tokenAt(file, span);
  return node && enterQuotes(engine, module, node, span);
}

/** The innermost expression or name at a cursor, which lies between two characters. */
export function typedNodeAt(engine: Engine, module: Module, offset: number): TypedNode | undefined {
  const node = nodeAt(module.file, offset);
  if (!isTyped(node)) return undefined;
  return enterQuotes(engine, module, node, { start: offset, end: offset });
}

/** The innermost expression or name that a character belongs to; failing that, one that ends just before it. */
export function typedNodeUnder(engine: Engine, module: Module, offset: number): TypedNode | undefined {
  const span = { start: offset, end: offset + 1 };
  const node = smallestNodeCovering(module.file, span.start, span.end);
  return isTyped(node) ? enterQuotes(engine, module, node, span) : typedNodeAt(engine, module, offset);
}

function startingAt(file: ParsedFile, { start, end }: Span): TypedNode | undefined {
  const node = smallestNodeCovering(file, start, end);
  return node.start === start && isTyped(node) ? node : undefined;
}

function withoutParentheses(text: string, { start, end }: Span): Span {
  const written = text.slice(start, end);
  const opening = /^[\s(]*/.exec(written)![0];
  let inner = written.trimEnd();
  for (const character of opening) if (character === '(' && inner.endsWith(')')) inner = inner.slice(0, -1).trimEnd();
  return inner.length > opening.length ? { start: start + opening.length, end: start + inner.length } : { start, end };
}

function tokenAt(file: ParsedFile, { start }: Span): TypedNode | undefined {
  const node = nodeAt(file, start);
  switch (node.kind) {
    case 'Name':
    case 'Identifier':
    case 'Number':
    case 'String':
    case 'FormattedString':
    case 'Constant':
    case 'Missing':
      return node;
    default:
      return undefined;
  }
}

function enterQuotes(engine: Engine, module: Module, node: TypedNode, span: Span): TypedNode {
  if (node.kind !== 'String' || span.start <= node.start) return node;
  // Only evaluation tells a forward reference from a string, and it leaves the first kind parsed.
  computedTypeOf(engine, module, node);
  const quoted = parsedAnnotationOf(node);
  const inner = quoted && descend(quoted, span);
  return inner && isTyped(inner) ? enterQuotes(engine, module, inner, inner === quoted ? inner : span) : node;
}

export function isTyped(node: Node): node is TypedNode {
  return TYPED_KINDS.has(node.kind);
}

const TYPED_KINDS: ReadonlySet<Node['kind']> = new Set<TypedNode['kind']>([
  'Identifier',
  'Name',
  'Number',
  'String',
  'FormattedString',
  'Constant',
  'Attribute',
  'Subscript',
  'Slice',
  'Call',
  'Unary',
  'Binary',
  'Logical',
  'Compare',
  'Conditional',
  'Lambda',
  'Await',
  'Yield',
  'YieldFrom',
  'Starred',
  'Walrus',
  'List',
  'Set',
  'Tuple',
  'Dict',
  'Comprehension',
  'Missing',
]);
