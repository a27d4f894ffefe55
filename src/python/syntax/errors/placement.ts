/** Forms that are valid only in some places: `return`, `yield`, `await`, `async`, `break`, `continue` and `:=`. */

import type {
  Comprehension,
  Expression,
  Import,
  ImportFrom,
  Node,
  Return,
  Span,
  Walrus,
  Yield,
  YieldFrom,
} from '../tree.js';
import type { Review } from './syntax-errors.js';

export function checkPlacement(review: Review, node: Node): void {
  switch (node.kind) {
    case 'Return':
      checkReturn(review, node);
      return;
    case 'Yield':
    case 'YieldFrom':
      checkYield(review, node);
      return;
    case 'Await':
      checkAwaits(review, node, '"await"', keywordOf(node, 'await'));
      return;
    case 'For':
    case 'With':
      if (node.isAsync) checkAwaits(review, node, `"async ${node.kind.toLowerCase()}"`, keywordOf(node, 'async'));
      return;
    case 'Comprehension':
      checkAsyncComprehension(review, node);
      return;
    case 'Break':
    case 'Continue':
      checkJump(review, node, `"${node.kind.toLowerCase()}"`);
      return;
    case 'Walrus':
      checkWalrus(review, node);
      return;
    case 'Nonlocal':
      if (scopeOf(review, node).kind === 'Module') review.fail(node, '"nonlocal" must be inside a function');
      return;
    case 'Import':
    case 'ImportFrom':
      if (node.isLazy) checkLazyImport(review, node);
      else if (node.kind === 'ImportFrom' && node.isWildcard && scopeOf(review, node).kind !== 'Module') {
        review.fail(node, '"import *" cannot be inside a function or a class');
      }
  }
}

function checkLazyImport(review: Review, node: Import | ImportFrom): void {
  const fail = (reason: string): void => review.fail(keywordOf(node, 'lazy'), reason);
  let holder = node.parent!;
  while (!isDefinition(holder) && holder.kind !== 'Try') holder = holder.parent!;
  if (holder.kind === 'Try') fail('A lazy import cannot be inside "try"');
  else if (holder.kind !== 'Module') fail('A lazy import cannot be inside a function or a class');
  else if (node.kind === 'ImportFrom' && node.isWildcard) fail('"import *" cannot be lazy');
}

function checkReturn(review: Review, node: Return): void {
  const scope = scopeOf(review, node);
  if (scope.kind !== 'FunctionDef') review.fail(keywordOf(node, 'return'), '"return" must be inside a function');
  else if (node.value && scope.isAsync && scope.body.notes.yields) {
    review.fail(node, 'An async generator cannot return a value');
  } else checkJump(review, node, '"return"');
}

function checkYield(review: Review, node: Yield | YieldFrom): void {
  const scope = scopeOf(review, node);
  const fail = (reason: string): void => review.fail(keywordOf(node, 'yield'), reason);
  if (scope.kind === 'Comprehension') fail('"yield" cannot be inside a comprehension');
  else if (scope.kind === 'TypeScope') fail('"yield" cannot be part of a type');
  else if (scope.kind === 'Module' || scope.kind === 'ClassDef') fail('"yield" must be inside a function');
  else if (node.kind === 'YieldFrom' && scope.kind === 'FunctionDef' && scope.isAsync) {
    fail('"yield from" cannot be inside an async function');
  }
}

/** A generator expression may wait wherever it stands; any other comprehension needs its surroundings to allow it. */
function checkAwaits(review: Review, node: Node, subject: string, span: Span): void {
  let scope = scopeOf(review, node);
  while (scope.kind === 'Comprehension' && scope.form !== 'generator') scope = scopeOf(review, scope);
  if (scope.kind === 'Comprehension' || (scope.kind === 'FunctionDef' && scope.isAsync)) return;
  if (scope.kind === 'Module' && review.awaitsAtTopLevel) return;
  review.fail(
    span,
    `${subject} ${scope.kind === 'TypeScope' ? 'cannot be part of a type' : 'must be inside an async function'}`,
  );
}

function checkAsyncComprehension(review: Review, node: Comprehension): void {
  const clause = node.clauses.find(({ isAsync }) => isAsync);
  if (!clause || node.form === 'generator') return;
  const keyword = keywordOf(clause, 'async');
  checkAwaits(review, node, '"async for"', keyword);
  const outer = scopeOf(review, node);
  if (outer.kind === 'Comprehension' && !outer.clauses.some(({ isAsync }) => isAsync)) {
    review.needs(311, 'An async comprehension inside a synchronous one', keyword);
  }
}

/** `break` and `continue` look for their loop, and `return` for its function. None may leave an `except*`. */
function checkJump(review: Review, node: Node, subject: string): void {
  for (let child = node, parent = node.parent!; !isDefinition(parent); child = parent, parent = parent.parent!) {
    if (parent.kind === 'ExceptHandler' && parent.isGroup) {
      review.fail(node, `${subject} cannot leave an "except*" block`);
      return;
    }
    if (node.kind !== 'Return' && isLoopBody(parent, child)) return;
  }
  if (node.kind !== 'Return') review.fail(node, `${subject} must be inside a loop`);
}

function isLoopBody(parent: Node, child: Node): boolean {
  return (parent.kind === 'For' || parent.kind === 'While') && child.start < (parent.otherwise[0]?.start ?? Infinity);
}

function checkWalrus(review: Review, node: Walrus): void {
  const { name } = node.target;
  if (isInIterable(node)) {
    review.fail(node, '":=" cannot be in the iterable of a comprehension');
    return;
  }
  const innermost = scopeOf(review, node);
  let scope = innermost;
  for (; scope.kind === 'Comprehension'; scope = scopeOf(review, scope)) {
    if (scope.clauses.some(({ target }) => binds(target, name))) {
      review.fail(node.target, `":=" cannot assign to "${name}", a variable of the comprehension`);
      return;
    }
  }
  if (scope.kind === 'TypeScope') review.fail(node, '":=" cannot be part of a type');
  else if (scope.kind === 'ClassDef' && scope !== innermost) {
    review.fail(node, '":=" cannot be in a comprehension in the body of a class');
  }
}

function isInIterable(node: Node): boolean {
  for (let child = node; child.parent; child = child.parent) {
    if (child.parent.kind === 'ForClause' && child.parent.iterable === child) return true;
  }
  return false;
}

function binds(target: Expression, name: string): boolean {
  if (target.kind === 'Starred') return binds(target.value, name);
  if (target.kind === 'Tuple' || target.kind === 'List') return target.elements.some((element) => binds(element, name));
  return target.kind === 'Name' && target.name === name;
}

/** The node that opens the scope in which `node` runs; or a `TypeScope`, where Python evaluates types lazily. */
function scopeOf(review: Review, node: Node): Node | { readonly kind: 'TypeScope' } {
  let grandchild: Node | undefined;
  for (let child = node, parent = node.parent!; ; grandchild = child, child = parent, parent = parent.parent!) {
    if (opensTypeScope(review, parent, child)) return { kind: 'TypeScope' };
    switch (parent.kind) {
      case 'Module':
        return parent;
      case 'FunctionDef':
      case 'ClassDef':
      case 'Lambda':
        if (child.start >= parent.body.start) return parent;
        break;
      case 'Comprehension':
        // The first iterable is evaluated outside.
        if (grandchild !== parent.clauses[0]!.iterable) return parent;
    }
  }
}

function opensTypeScope({ defersAnnotations }: Review, parent: Node, child: Node): boolean {
  switch (parent.kind) {
    case 'TypeAlias':
    case 'TypeParameter':
      return true;
    case 'AnnotatedAssign':
      return defersAnnotations && child === parent.annotation;
    case 'Parameter':
      return child === parent.annotation && (defersAnnotations || isGeneric(parent.parent!));
    case 'FunctionDef':
      return child === parent.returns && (defersAnnotations || isGeneric(parent));
    default:
      return child.kind === 'Argument' && isGeneric(parent);
  }
}

function isGeneric(node: Node): boolean {
  return (node.kind === 'FunctionDef' || node.kind === 'ClassDef') && node.typeParameters.length > 0;
}

function isDefinition({ kind }: Node): boolean {
  return kind === 'FunctionDef' || kind === 'ClassDef' || kind === 'Module';
}

function keywordOf({ start }: Node, keyword: string): Span {
  return { start, end: start + keyword.length };
}
