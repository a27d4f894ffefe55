/** Binds expressions in the order that Python evaluates them: as values, as conditions and as targets. */
import type * as tree from '../syntax/tree.js';
import { assignName, type Binder, createDeclaration, createScope, declare } from './binder.js';
import type { FlowPoint } from './flow.js';
import { ensurePlace } from './places.js';
import { staticTruthOf } from './static-tests.js';
import { placesTestedBy } from './tested-places.js';

export function bindExpression(binder: Binder, node: tree.Expression | undefined): void {
  if (!node || binder.file.isStub) return;
  switch (node.kind) {
    case 'Name':
      binder.file.points.set(node.id, binder.flow.end);
      binder.file.scopesAround.set(node.id, binder.scope);
      binder.namesRead.push(node);
      break;
    case 'Attribute':
    case 'Subscript':
    case 'Call':
    case 'Binary':
      bindChain(binder, node);
      break;
    case 'FormattedString':
      bindAll(binder, node.fields);
      break;
    case 'List':
    case 'Set':
    case 'Tuple':
      bindAll(binder, node.elements);
      break;
    case 'Compare':
      bindAll(binder, node.operands);
      break;
    case 'Slice':
      bindAll(binder, [node.lower, node.upper, node.step]);
      break;
    case 'Dict':
      for (const { key, value } of node.entries) {
        bindExpression(binder, key);
        bindExpression(binder, value);
      }
      break;
    case 'Unary':
      bindExpression(binder, node.operand);
      break;
    case 'Await':
    case 'Starred':
      bindExpression(binder, node.value);
      break;
    case 'Yield':
    case 'YieldFrom':
      bindExpression(binder, node.value);
      binder.file.points.set(node.id, binder.flow.end);
      if (binder.flow.isReachable) binder.scope.yields.push(node);
      break;
    case 'Logical':
      bindLogical(binder, node);
      break;
    case 'Conditional':
      bindConditional(binder, node);
      break;
    case 'Walrus':
      bindWalrus(binder, node);
      break;
    case 'Lambda':
      for (const parameter of node.parameters) bindExpression(binder, parameter.defaultValue);
      binder.file.points.set(node.id, binder.flow.end);
      break;
    case 'Comprehension':
      bindComprehension(binder, node);
      break;
  }
}

export function bindAll(binder: Binder, nodes: readonly (tree.Expression | undefined)[]): void {
  for (const node of nodes) bindExpression(binder, node);
}

/** The whole value of a statement, or of a branch of `or`, `and` or `if`. Only there may a call end a path. */
export function bindEffect(binder: Binder, node: tree.Expression): void {
  if (binder.file.isStub) return;
  bindExpression(binder, node);
  const call = node.kind === 'Await' ? node.value : node;
  if (call.kind === 'Call') binder.flow.add('call', call);
}

/** `a.b().c + d + e` nests to the left without limit, so it is walked by a loop. */
function bindChain(binder: Binder, outermost: tree.Expression): void {
  let node = outermost;
  for (;;) {
    if (node.kind === 'Attribute' || node.kind === 'Subscript') node = node.value;
    else if (node.kind === 'Call') node = node.callee;
    else if (node.kind === 'Binary') node = node.left;
    else break;
  }
  bindExpression(binder, node);
  while (node !== outermost) {
    node = node.parent as tree.Expression;
    if (node.kind === 'Subscript') bindExpression(binder, node.index);
    else if (node.kind === 'Binary') bindExpression(binder, node.right);
    else if (node.kind === 'Call') bindArguments(binder, node.args);
  }
}

/** In `f(a=1, *rest)`, Python evaluates `rest` first. */
function bindArguments(binder: Binder, args: readonly tree.Argument[]): void {
  for (const { name, star, value } of args) if (!name && star !== '**') bindExpression(binder, value);
  for (const { name, star, value } of args) if (name || star === '**') bindExpression(binder, value);
}

function bindLogical(binder: Binder, node: tree.Logical): void {
  const exits = bindShortCircuits(binder, node, undefined);
  bindBranch(binder, node.operands.at(-1)!);
  binder.flow.end = binder.flow.join(node, [...exits, binder.flow.end]);
}

function bindConditional(binder: Binder, node: tree.Conditional): void {
  const { flow } = binder;
  const ends: FlowPoint[] = [];
  let rest: tree.Expression = node;
  for (; rest.kind === 'Conditional'; rest = rest.whenFalse) {
    const whenFalse = bindCondition(binder, rest.test);
    bindBranch(binder, rest.whenTrue);
    ends.push(flow.end);
    flow.end = whenFalse;
  }
  bindBranch(binder, rest);
  flow.end = flow.join(node, [...ends, flow.end]);
}

function bindBranch(binder: Binder, node: tree.Expression): void {
  binder.file.points.set(node.id, binder.flow.end);
  bindEffect(binder, node);
}

// Conditions

/**
 * Goes on along the path where `test` is true, and returns the path where it is false.
 * `impliedElse` is the outcome, if any, that leads round an `if` with no `else`.
 */
export function bindCondition(binder: Binder, test: tree.Expression, impliedElse?: boolean): FlowPoint {
  const { flow } = binder;
  if (test.kind === 'Unary' && test.operator === 'not') {
    return swapPaths(binder, bindCondition(binder, test.operand, impliedElse === undefined ? undefined : !impliedElse));
  }
  if (test.kind === 'Logical') {
    const exits = bindShortCircuits(binder, test, impliedElse);
    const whenFalse = bindCondition(binder, test.operands.at(-1)!, impliedElse);
    if (test.operator === 'and') return flow.join(test, [...exits, whenFalse]);
    flow.end = flow.join(test, [...exits, flow.end]);
    return whenFalse;
  }
  binder.file.points.set(test.id, flow.end);
  bindExpression(binder, test);
  const truth = staticTruthOf(binder.file, test);
  if (truth !== undefined) {
    const ruledOut = flow.after(flow.end, 'sideBranch', test);
    return truth ? ruledOut : swapPaths(binder, ruledOut);
  }
  const before = flow.end;
  const places = binder.file.isStub ? [] : placesTestedBy(binder.scope, test);
  if (places.length === 0) return before;
  const whenFalse = flow.after(before, impliedElse === false ? 'impliedElse' : 'test', test, places, false);
  flow.end = flow.after(before, impliedElse === true ? 'impliedElse' : 'test', test, places, true);
  return whenFalse;
}

/** Binds all operands but the last, and returns the paths that skip the rest. */
function bindShortCircuits(binder: Binder, node: tree.Logical, impliedElse: boolean | undefined): FlowPoint[] {
  return node.operands.slice(0, -1).map((operand) => {
    const whenFalse = bindCondition(binder, operand, impliedElse);
    return node.operator === 'and' ? whenFalse : swapPaths(binder, whenFalse);
  });
}

function swapPaths(binder: Binder, other: FlowPoint): FlowPoint {
  const current = binder.flow.end;
  binder.flow.end = other;
  return current;
}

// Targets

export function bindTarget(binder: Binder, target: tree.Expression, annotation?: tree.Expression): void {
  switch (target.kind) {
    case 'Tuple':
    case 'List': {
      // `a, b = pair  # type: int, str`
      const parts = annotation?.kind === 'Tuple' ? annotation.elements : undefined;
      for (const [index, element] of target.elements.entries()) bindTarget(binder, element, parts?.[index]);
      break;
    }
    case 'Starred':
      bindTarget(binder, target.value, annotation);
      break;
    default:
      bindExpression(binder, target);
      declareTarget(binder, target, annotation);
      writeTarget(binder, 'assign', target);
  }
}

export function declareTarget(binder: Binder, target: tree.Expression, annotation?: tree.Expression): void {
  const { file, scope } = binder;
  if (target.kind === 'Name') {
    declare(binder, scope, createDeclaration(file, scope, 'variable', target.name, target, annotation));
  } else if (target.kind === 'Attribute') {
    const declaration = createDeclaration(file, scope, 'variable', target.member.name, target, annotation);
    if (target.value.kind === 'Name' && binder.flow.isReachable) scope.attributeStores.push(declaration);
  }
}

export function writeTarget(binder: Binder, kind: 'assign' | 'unbind', target: tree.Expression): void {
  const place = binder.file.isStub || target.kind === 'Walrus' ? undefined : ensurePlace(binder.scope, target);
  if (place) binder.flow.add(kind, target, [place]);
}

function bindWalrus(binder: Binder, { target, value }: tree.Walrus): void {
  bindExpression(binder, value);
  bindExpression(binder, target);
  let owner = binder.scope;
  let rebinds = false;
  for (; owner.kind === 'comprehension'; owner = owner.parent!) rebinds ||= owner.symbols.has(target.name);
  if (rebinds) owner.errors.push({ kind: 'walrusRebindsIterationVariable', node: target });
  if (owner !== binder.scope && owner.kind === 'class') {
    owner.errors.push({ kind: 'walrusInClassComprehension', node: target });
  }
  declare(binder, owner, createDeclaration(binder.file, binder.scope, 'variable', target.name, target));
  assignName(binder, target.name, target);
  // In `(a := b).c`, the path `a.c` is read after the assignment.
  binder.file.points.set(target.id, binder.flow.end);
}

export function bindComprehension(binder: Binder, node: tree.Comprehension): void {
  const { flow, scope: outer } = binder;
  bindExpression(binder, node.clauses[0]?.iterable);
  binder.scope = createScope('comprehension', node, outer, flow);
  binder.file.scopesInside.set(node.id, binder.scope);
  const head = flow.openLoop(node);
  const repeats: FlowPoint[] = [];
  for (const clause of node.clauses) {
    if (clause !== node.clauses[0]) bindExpression(binder, clause.iterable);
    bindTarget(binder, clause.target);
    for (const condition of clause.conditions) repeats.push(bindCondition(binder, condition));
  }
  bindExpression(binder, node.key);
  bindExpression(binder, node.element);
  flow.closeLoop(head, [...repeats, flow.end]);
  flow.end = head;
  binder.scope = outer;
}
