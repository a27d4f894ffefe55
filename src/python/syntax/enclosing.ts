/** Where a node stands: in which function, class, loop or handler. */
import type { Attribute, Binary, Call, ClassDef, FunctionDef, Lambda, Node, Span, Subscript } from './tree.js';

export function isWithin(node: Span, span: Span): boolean {
  return span.start <= node.start && node.end <= span.end;
}

const SHORT_CHAIN = 32;
const endsOfChains = new WeakMap<Node, Node>();

/** The parent; or if that is a link of a chain such as `a.b(c)[d] + e`, which may be thousands long, the last link. */
export function outwardFrom({ parent }: Node): Node | undefined {
  if (!isLink(parent)) return parent;
  let end = parent;
  for (let links = 0; isLink(end.parent); end = end.parent) if (++links === SHORT_CHAIN) return endOfLongChain(end);
  return end;
}

function endOfLongChain(link: Node): Node {
  const passed: Node[] = [];
  let last = link;
  for (; isLink(last.parent) && !endsOfChains.has(last); last = last.parent) passed.push(last);
  const end = endsOfChains.get(last) ?? last;
  for (const each of passed) endsOfChains.set(each, end);
  return end;
}

/** An expression that continues the one on its left: `left.a`, `left(a)`, `left[a]`, `left + a`. */
export type Link = Attribute | Call | Subscript | Binary;

export function isLink(node: Node | undefined): node is Link {
  const kind = node?.kind;
  return kind === 'Attribute' || kind === 'Call' || kind === 'Subscript' || kind === 'Binary';
}

/** The nearest definition or lambda whose body holds the node. */
export function enclosingBody(node: Node): FunctionDef | ClassDef | Lambda | undefined {
  let child = node;
  for (let parent = outwardFrom(node); parent; child = parent, parent = outwardFrom(parent)) {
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
  for (let parent = outwardFrom(node); parent && parent.kind !== 'FunctionDef'; parent = outwardFrom(parent)) {
    if (matches(parent)) return true;
  }
  return false;
}
