/** Where a node stands: in which function, class, loop or handler. */
import type { ClassDef, FunctionDef, Lambda, Node, Span } from './tree.js';

export function isWithin(node: Span, span: Span): boolean {
  return span.start <= node.start && node.end <= span.end;
}

/** The nearest definition or lambda whose body holds the node. */
export function enclosingBody(node: Node): FunctionDef | ClassDef | Lambda | undefined {
  let child = node;
  for (let parent = node.parent; parent; child = parent, parent = parent.parent) {
    if (parent.kind === 'Lambda' && parent.body === child) return parent;
    if ((parent.kind === 'FunctionDef' || parent.kind === 'ClassDef') && child.start >= parent.body.start) {
      // A type comment for the signature may lie within the body's range.
      if (parent.kind === 'ClassDef' || parent.returns !== child) return parent;
    }
  }
  return undefined;
}

export function enclosingFunction(node: Node): FunctionDef | undefined {
  const body = enclosingBody(node);
  return body?.kind === 'FunctionDef' ? body : undefined;
}

/** The nearest class around the node, through any functions. */
export function enclosingClass(node: Node): ClassDef | undefined {
  let body = enclosingBody(node);
  while (body && body.kind !== 'ClassDef') body = enclosingBody(body);
  return body;
}

/** The class of which a function is a method. */
export function classOfMethod(node: FunctionDef): ClassDef | undefined {
  const body = enclosingBody(node);
  return body?.kind === 'ClassDef' ? body : undefined;
}

export function isInLoop(node: Node): boolean {
  return hasLocalAncestor(node, ({ kind }) => kind === 'For' || kind === 'While' || kind === 'Comprehension');
}

export function isInExceptHandler(node: Node): boolean {
  return hasLocalAncestor(node, ({ kind }) => kind === 'ExceptHandler');
}

function hasLocalAncestor(node: Node, matches: (ancestor: Node) => boolean): boolean {
  for (let parent = node.parent; parent && parent.kind !== 'FunctionDef'; parent = parent.parent) {
    if (matches(parent)) return true;
  }
  return false;
}
