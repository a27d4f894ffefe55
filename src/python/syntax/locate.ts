/** Finds the node at a place in a file, parsing only the bodies on the way. Quoted annotations are not entered. */

import type { ParsedFile } from './parse.js';
import type { Node, Span } from './tree.js';
import { forEachChild, forEachHeaderChild } from './walk.js';

/** The innermost node at a cursor. A name or a literal that ends there wins over punctuation that follows it. */
export function nodeAt(file: ParsedFile, offset: number): Node {
  const under = smallestNodeCovering(file, offset, offset + 1);
  if (isLeaf(under)) return under;
  const touching = smallestNodeCovering(file, offset, offset);
  return isLeaf(touching) || under.kind === 'Module' ? touching : under;
}

/** The node at a cursor, and then all around it. */
export function ancestorsAt(file: ParsedFile, offset: number): Node[] {
  const nodes: Node[] = [];
  for (let node: Node | undefined = nodeAt(file, offset); node; node = node.parent) nodes.push(node);
  return nodes;
}

/** The innermost node whose range includes all of `start` to `end`; the module if no other does. */
export function smallestNodeCovering(file: ParsedFile, start: number, end: number): Node {
  const span = { start, end };
  return (file.source.hasTypeComments && findInTypeComment(file, span)) || descend(file.module, span);
}

/** The innermost node under `root` that covers the span, or `root` itself. */
export function descend(root: Node, span: Span): Node {
  let node = root;
  for (let child = childCovering(node, span); child; child = childCovering(node, span)) node = child;
  return node;
}

/** Of two children that meet at an empty span, the later one. */
function childCovering(node: Node, span: Span): Node | undefined {
  const isDefinition = node.kind === 'FunctionDef' || node.kind === 'ClassDef';
  if (node.kind === 'Module') return siblingCovering(node.statements, span);
  if (node.kind === 'List' || node.kind === 'Tuple') return siblingCovering(node.elements, span);
  if (node.kind === 'Dict') return siblingCovering(node.entries, span);
  const statement = isDefinition && covers(node.body, span) && siblingCovering(node.body.statements, span);
  if (statement) return statement;

  let found: Node | undefined;
  const consider = (child: Node): void => {
    if (covers(child, span)) found = child;
  };
  if (isDefinition) forEachHeaderChild(node, consider);
  else forEachChild(node, consider);
  return found;
}

/** A binary search, for lists that can be long. */
export function siblingCovering<N extends Node>(siblings: readonly N[], span: Span): N | undefined {
  let [low, high] = [0, siblings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (siblings[middle]!.start <= span.start) low = middle + 1;
    else high = middle;
  }
  const last = siblings[low - 1];
  return last && covers(last, span) ? last : undefined;
}

/** A type comment lies outside the assignment or the parameter that owns it, so the search starts from the code. */
function findInTypeComment({ text, lines, module }: ParsedFile, span: Span): Node | undefined {
  const lineStart = lines.startOf(lines.lineAt(span.start));
  const before = text.slice(lineStart, span.start);
  const marker = [...before.matchAll(/#[ \t]*type:/g)].at(-1);
  if (!marker) return undefined;
  const codeEnd = lineStart + before.slice(0, marker.index).trimEnd().length;
  for (let node: Node | undefined = descend(module, { start: codeEnd, end: codeEnd }); node; node = node.parent) {
    const comment = typeCommentsOf(node).find((candidate) => candidate && covers(candidate, span));
    if (comment) return descend(comment, span);
  }
  return undefined;
}

function typeCommentsOf(node: Node): (Node | undefined)[] {
  if (node.kind === 'Assign') return [node.typeComment];
  return node.kind === 'FunctionDef' ? [node.returns, ...node.parameters.map(({ annotation }) => annotation)] : [];
}

function covers(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function isLeaf({ kind }: Node): boolean {
  return ['Name', 'Identifier', 'Number', 'String', 'Constant', 'Missing'].includes(kind);
}
