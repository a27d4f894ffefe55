/** Visiting the nodes of a tree. Both walks parse the bodies that they enter, and neither enters a quoted annotation. */

import type { ClassDef, FunctionDef, Node, Statement } from './tree.js';

type Visitor = (child: Node) => void;

/** Visits `root` and all below it, parents first, in source order. If `enter` gives false, it skips the children. */
export function walk(root: Node, enter: (node: Node) => unknown): void {
  // A stack of our own, since a chain such as `a + b + …` is as deep as it is long.
  const pending = [root];
  const push = (child: Node): void => void pending.push(child);
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (enter(node) === false) continue;
    const firstChild = pending.length;
    forEachChild(node, push);
    if (pending.length > firstChild + 1) reverseFrom(pending, firstChild);
  }
}

/** Like `walk`, but for the bodies of functions, which stay unparsed. */
export function walkOutsideBodies(root: Node, enter: (node: Node) => unknown): void {
  walk(root, (node) => {
    const goesOn = enter(node);
    if (goesOn === false || node.kind !== 'FunctionDef') return goesOn;
    forEachHeaderChild(node, (child) => walk(child, enter));
    return false;
  });
}

export function walkBody({ body }: FunctionDef, enter: (node: Node) => unknown): void {
  for (const statement of body.statements) walk(statement, enter);
}

/** Whether `root` or anything below it matches. It stops at the first that does. */
export function has(root: Node, matches: (node: Node) => boolean): boolean {
  let isFound = false;
  walk(root, (node) => {
    isFound ||= matches(node);
    return !isFound;
  });
  return isFound;
}

/** The blocks of a compound statement that is no definition, in source order. */
export function blocksOf(node: Statement): readonly (readonly Statement[])[] {
  switch (node.kind) {
    case 'If':
      return [...node.branches.map(({ statements }) => statements), node.otherwise];
    case 'While':
    case 'For':
      return [node.statements, node.otherwise];
    case 'Try':
      return [node.statements, ...node.handlers.map(({ statements }) => statements), node.otherwise, node.finalizer];
    case 'With':
      return [node.statements];
    case 'Match':
      return node.cases.map(({ statements }) => statements);
    default:
      return NO_BLOCKS;
  }
}

const NO_BLOCKS: readonly never[] = [];

/** Visits the children of `node` in source order. A type comment is visited where its annotation would stand. */
export function forEachChild(node: Node, visit: Visitor): void {
  switch (node.kind) {
    case 'Identifier':
    case 'Name':
    case 'Number':
    case 'String':
    case 'Constant':
    case 'Missing':
    case 'Pass':
    case 'Break':
    case 'Continue':
      return;
    case 'Attribute':
      visit(node.value);
      visit(node.member);
      return;
    case 'Call':
      visit(node.callee);
      visitAll(node.args, visit);
      return;
    case 'Argument':
      if (node.name) visit(node.name);
      visit(node.value);
      return;
    case 'Module':
      visitAll(node.statements, visit);
      return;
    case 'FormattedString':
      visitAll(node.fields, visit);
      return;
    case 'Subscript':
      visit(node.value);
      visit(node.index);
      return;
    case 'Slice':
      if (node.lower) visit(node.lower);
      if (node.upper) visit(node.upper);
      if (node.step) visit(node.step);
      return;
    case 'Unary':
      visit(node.operand);
      return;
    case 'Binary':
      visit(node.left);
      visit(node.right);
      return;
    case 'Logical':
    case 'Compare':
      visitAll(node.operands, visit);
      return;
    case 'Conditional':
      visit(node.whenTrue);
      visit(node.test);
      visit(node.whenFalse);
      return;
    case 'Lambda':
      visitAll(node.parameters, visit);
      visit(node.body);
      return;
    case 'Await':
    case 'YieldFrom':
    case 'Starred':
    case 'ExpressionStatement':
    case 'ValuePattern':
      visit(node.value);
      return;
    case 'Yield':
    case 'Return':
      if (node.value) visit(node.value);
      return;
    case 'Walrus':
    case 'AugmentedAssign':
      visit(node.target);
      visit(node.value);
      return;
    case 'List':
    case 'Set':
    case 'Tuple':
      visitAll(node.elements, visit);
      return;
    case 'Dict':
      visitAll(node.entries, visit);
      return;
    case 'DictEntry':
      if (node.key) visit(node.key);
      visit(node.value);
      return;
    case 'Comprehension':
      if (node.key) visit(node.key);
      visit(node.element);
      visitAll(node.clauses, visit);
      return;
    case 'ForClause':
      visit(node.target);
      visit(node.iterable);
      visitAll(node.conditions, visit);
      return;
    case 'Assign':
      visitAll(node.targets, visit);
      visit(node.value);
      if (node.typeComment) visit(node.typeComment);
      return;
    case 'AnnotatedAssign':
      visit(node.target);
      visit(node.annotation);
      if (node.value) visit(node.value);
      return;
    case 'TypeAlias':
      visit(node.name);
      visitAll(node.typeParameters, visit);
      visit(node.value);
      return;
    case 'TypeParameter':
      visit(node.name);
      if (node.bound) visit(node.bound);
      if (node.defaultValue) visit(node.defaultValue);
      return;
    case 'FunctionDef':
    case 'ClassDef':
      forEachHeaderChild(node, visit);
      visitAll(node.body.statements, visit);
      return;
    case 'Parameter':
      visit(node.name);
      if (node.annotation) visit(node.annotation);
      if (node.defaultValue) visit(node.defaultValue);
      return;
    case 'Raise':
      if (node.exception) visit(node.exception);
      if (node.cause) visit(node.cause);
      return;
    case 'Assert':
      visit(node.test);
      if (node.message) visit(node.message);
      return;
    case 'Delete':
      visitAll(node.targets, visit);
      return;
    case 'Global':
    case 'Nonlocal':
      visitAll(node.names, visit);
      return;
    case 'Import':
      visitAll(node.aliases, visit);
      return;
    case 'ImportFrom':
      visit(node.module);
      visitAll(node.aliases, visit);
      return;
    case 'ImportAlias':
      visitAll(node.parts, visit);
      if (node.asName) visit(node.asName);
      return;
    case 'ModulePath':
      visitAll(node.parts, visit);
      return;
    case 'If':
      visitAll(node.branches, visit);
      visitAll(node.otherwise, visit);
      return;
    case 'IfBranch':
      visit(node.test);
      visitAll(node.statements, visit);
      return;
    case 'While':
      visit(node.test);
      visitAll(node.statements, visit);
      visitAll(node.otherwise, visit);
      return;
    case 'For':
      visit(node.target);
      visit(node.iterable);
      if (node.typeComment) visit(node.typeComment);
      visitAll(node.statements, visit);
      visitAll(node.otherwise, visit);
      return;
    case 'Try':
      visitAll(node.statements, visit);
      visitAll(node.handlers, visit);
      visitAll(node.otherwise, visit);
      visitAll(node.finalizer, visit);
      return;
    case 'ExceptHandler':
      if (node.exception) visit(node.exception);
      if (node.target) visit(node.target);
      visitAll(node.statements, visit);
      return;
    case 'With':
      visitAll(node.items, visit);
      if (node.typeComment) visit(node.typeComment);
      visitAll(node.statements, visit);
      return;
    case 'WithItem':
      visit(node.manager);
      if (node.target) visit(node.target);
      return;
    case 'Match':
      visit(node.subject);
      visitAll(node.cases, visit);
      return;
    case 'MatchCase':
      visit(node.pattern);
      if (node.guard) visit(node.guard);
      visitAll(node.statements, visit);
      return;
    case 'CapturePattern':
      if (node.pattern) visit(node.pattern);
      if (node.target) visit(node.target);
      return;
    case 'StarPattern':
      if (node.target) visit(node.target);
      return;
    case 'SequencePattern':
    case 'OrPattern':
      visitAll(node.patterns, visit);
      return;
    case 'MappingPattern':
      visitPairs(node.keys, node.patterns, visit);
      if (node.rest) visit(node.rest);
      return;
    case 'ClassPattern':
      visit(node.className);
      visitAll(node.positional, visit);
      visitPairs(node.keywords, node.keywordPatterns, visit);
      return;
    default:
      node satisfies never;
  }
}

/** Visits the children of a definition that are outside its body, which stays unparsed. */
export function forEachHeaderChild(node: FunctionDef | ClassDef, visit: Visitor): void {
  visitAll(node.decorators, visit);
  visit(node.name);
  visitAll(node.typeParameters, visit);
  visitAll(node.kind === 'ClassDef' ? node.args : node.parameters, visit);
  if (node.kind === 'FunctionDef' && node.returns) visit(node.returns);
}

function visitAll(nodes: readonly Node[], visit: Visitor): void {
  for (let index = 0; index < nodes.length; index++) visit(nodes[index]!);
}

function visitPairs(firsts: readonly Node[], seconds: readonly Node[], visit: Visitor): void {
  for (const [index, first] of firsts.entries()) {
    visit(first);
    visit(seconds[index]!);
  }
}

function reverseFrom(nodes: Node[], start: number): void {
  for (let low = start, high = nodes.length - 1; low < high; low++, high--) {
    const node = nodes[low]!;
    nodes[low] = nodes[high]!;
    nodes[high] = node;
  }
}
