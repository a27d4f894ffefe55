/** Unary, binary, comparison and augmented operators, through the special methods of their operands. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { enclosingBody, isInLoop } from '../../syntax/enclosing.js';
import type {
  AugmentedAssign,
  Binary,
  BinaryOperator,
  Compare,
  CompareOperator,
  Expression,
  Node,
  Unary,
} from '../../syntax/tree.js';
import { withOrigin } from '../../types/construct.js';
import { isGradual, isInstanceOf, isNone, isTuple, isVariadic } from '../../types/predicates.js';
import { Contains, type Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf, widenLiterals } from '../../types/union.js';
import { checkUnionOperator } from '../annotations/newer-spellings.js';
import { boundsOf } from '../annotations/type-variables.js';
import { gradualResult } from '../classes/access.js';
import { valuesOfVariable } from '../classes/generics.js';
import { headerOf, isSubclass } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { accountableFor, adopt, type Context, report } from '../context.js';
import { declaredTypeOfTarget } from '../declarations/assignment.js';
import { narrowToFalsy, narrowToTruthy } from '../narrowing/truthiness.js';
import { printType } from '../print.js';
import { isAssignable } from '../relations/assignable.js';
import { booleanLiteral, boolType, tupleOf } from '../standard.js';
import { partialTypedDict } from '../typed-dicts/shape.js';
import { infer, tryInfer } from './expression.js';
import { foldBinary, foldUnary } from './literal-math.js';
import { callSpecial, iteratedTypeOf } from './protocols.js';
import { inferUnionOfTypes } from './type-values.js';

const STEMS: Record<BinaryOperator, string> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '@': 'matmul',
  '/': 'truediv',
  '//': 'floordiv',
  '%': 'mod',
  '**': 'pow',
  '<<': 'lshift',
  '>>': 'rshift',
  '|': 'or',
  '^': 'xor',
  '&': 'and',
};

/** The method of the left operand, and that of the right. */
const COMPARISONS: Partial<Record<CompareOperator, readonly [string, string]>> = {
  '==': ['__eq__', '__eq__'],
  '!=': ['__ne__', '__ne__'],
  '<': ['__lt__', '__gt__'],
  '<=': ['__le__', '__ge__'],
  '>': ['__gt__', '__lt__'],
  '>=': ['__ge__', '__le__'],
};

const UNARY_METHODS = { '+': '__pos__', '-': '__neg__', '~': '__invert__' } as const;

interface Operation {
  readonly node: Node;
  readonly leftNode: Expression;
  readonly symbol: string;
  readonly left: Type;
  readonly right: Type;
}

type Application = (left: Type, right: Type) => Type | undefined;

export function inferUnary(cx: Context, node: Unary): Type {
  const { engine } = cx;
  const { operator } = node;
  const operand = infer(cx, node.operand);
  if (operator === 'not') {
    if (operand.kind === 'never' || isGradual(operand)) return operand.kind === 'never' ? operand : boolType(engine);
    if (narrowToTruthy(engine, operand).kind === 'never') return booleanLiteral(engine, true);
    return narrowToFalsy(engine, operand).kind === 'never' ? booleanLiteral(engine, false) : boolType(engine);
  }
  const folded = node.operand.kind === 'Number' || !isInLoop(node) ? foldUnary(engine, operator, operand) : undefined;
  return (
    folded ??
    mapUnion(engine, operand, (member) => {
      const result = callSpecial(cx, member, UNARY_METHODS[operator], [], node);
      if (result) return result;
      report(
        cx,
        isNone(member) ? 'reportOptionalOperand' : 'reportOperatorIssue',
        node,
        () => `"${operator}" does not apply to "${printType(engine, member)}"`,
      );
      return engine.types.unknown;
    })
  );
}

export function inferBinary(cx: Context, node: Binary, left: Type, expected: Type | undefined): Type {
  const right = inferRightOperand(cx, node, node.right, left, expected);
  const union = node.operator === '|' ? inferUnionOfTypes(cx, left, right) : undefined;
  if (union) {
    // Of `a | b | c`, only the first operator is at fault.
    if (node.left.kind !== 'Binary' && !isGradual(left) && !isGradual(right)) checkUnionOperator(cx, node);
    return union;
  }
  const operation = { node, leftNode: node.left, symbol: node.operator, left, right };
  return (
    folded(cx, node, left, right) ?? applyToMembers(cx, operation, (a, b) => applyBinary(cx, node, a, b, expected))
  );
}

/** The value that `target += value` assigns. */
export function inferAugmented(cx: Context, node: AugmentedAssign): Type {
  const left = infer(cx, node.target);
  const declared = /^(List|Dict|Set)$/.test(node.value.kind)
    ? declaredTypeOfTarget(cx.engine, cx.frame, node.target)
    : undefined;
  const right = inferRightOperand(cx, node, node.value, left, declared);
  const operation = { node, leftNode: node.target, symbol: `${node.operator}=`, left, right };
  const inPlace = `__i${STEMS[node.operator]}__`;
  return (
    folded(cx, node, left, right) ??
    applyToMembers(
      cx,
      operation,
      (a, b) => callSpecial(cx, a, inPlace, [{ star: '', type: b }], node) ?? applyBinary(cx, node, a, b, declared),
    )
  );
}

export function inferCompare(cx: Context, node: Compare): Type {
  const { engine } = cx;
  const operands = node.operands.map((operand) => infer(cx, operand));
  const results = node.operators.map((symbol, i) => {
    const operation = { node, leftNode: node.operands[i]!, symbol, left: operands[i]!, right: operands[i + 1]! };
    const methods = COMPARISONS[symbol];
    if (symbol === 'in' || symbol === 'not in')
      applyToMembers(cx, operation, (item, container) => applyContains(cx, node, item, container));
    if (!methods) return boolType(engine);
    // Any two objects can be compared for equality.
    const fallback = symbol === '==' || symbol === '!=' ? boolType(engine) : undefined;
    if (fallback && membersOf(operation.left).every(comparesPlainly) && !(operation.right.flags & Contains.Unknown))
      return fallback;
    return applyToMembers(cx, operation, (a, b) => applyEitherWay(cx, node, methods, a, b) ?? fallback);
  });
  return unionOf(engine, results);
}

function comparesPlainly(type: Type): boolean {
  return type.kind === 'instance' && (type.of.module.name === 'builtins' || isNone(type));
}

/** In `rows + [None]` and `options | {"a": 1}`, the display is first tried as what the result or the left side is. */
function inferRightOperand(
  cx: Context,
  { operator }: Binary | AugmentedAssign,
  node: Expression,
  left: Type,
  expected: Type | undefined,
): Type {
  const isDisplay = (operator === '+' || operator === '|') && makesContainer(node);
  const isTypedDict = isDisplay && left.kind === 'instance' && headerOf(cx.engine, left.of).isTypedDict;
  const models = isTypedDict ? [partialTypedDict(cx.engine, left)] : [expected, left];
  for (const model of isDisplay ? models : []) {
    if (!model || model.flags & Contains.Unknown) continue;
    const trial = tryInfer(cx, node, model);
    if (!isAssignable(cx.engine, trial.type, model)) continue;
    adopt(cx, trial);
    return trial.type;
  }
  if (!isDisplay) return infer(cx, node);
  // It may be reached again for each display around it.
  const plain = tryInfer(cx, node);
  adopt(cx, plain);
  return plain.type;
}

function makesContainer(node: Expression): boolean {
  if (node.kind === 'Call') return node.callee.kind === 'Name' && node.callee.name === 'dict';
  return /^(List|Dict|Set|Comprehension)$/.test(node.kind);
}

/** Where code may run many times, a value such as `count + 1` has no one literal type. */
function folded({ engine }: Context, node: Binary | AugmentedAssign, left: Type, right: Type): Type | undefined {
  if (!(left.flags & right.flags & Contains.Literal)) return undefined;
  const isRepeated =
    isInLoop(node) ||
    enclosingBody(node)?.kind === 'Lambda' ||
    (node.kind === 'AugmentedAssign' && node.target.kind !== 'Name');
  return isRepeated ? undefined : foldBinary(engine, node.operator, left, right);
}

function applyBinary(
  cx: Context,
  node: Binary | AugmentedAssign,
  left: Type,
  right: Type,
  expected: Type | undefined,
): Type | undefined {
  if (
    node.operator === '+' &&
    isTuple(left) &&
    isTuple(right) &&
    !(left.args.some(isVariadic) && right.args.some(isVariadic))
  ) {
    // A tuple that grows in a loop has no fixed length.
    if (!mayGrow(node)) return tupleOf(cx.engine, [...left.args, ...right.args]);
  }
  const stem = STEMS[node.operator];
  return applyEitherWay(cx, node, [`__${stem}__`, `__r${stem}__`], left, right, expected);
}

function applyEitherWay(
  cx: Context,
  node: Node,
  [own, reflected]: readonly [string, string],
  left: Type,
  right: Type,
  expected?: Type,
): Type | undefined {
  const callOwn = (): Type | undefined => callSpecial(cx, left, own, [{ star: '', type: right }], node, expected);
  const callReflected = (): Type | undefined =>
    callSpecial(cx, right, reflected, [{ star: '', type: left }], node, expected);
  return goesFirst(cx.engine, right, left, reflected) ? (callReflected() ?? callOwn()) : (callOwn() ?? callReflected());
}

/** Python asks the right operand first if its class derives from the left's, and has a reflected method of its own. */
function goesFirst(engine: Engine, right: Type, left: Type, reflected: string): boolean {
  if (
    right.kind !== 'instance' ||
    left.kind !== 'instance' ||
    right.of === left.of ||
    !isSubclass(engine, right.of, left.of)
  )
    return false;
  const owner = findMember(engine, right.of, reflected)?.owner;
  return owner !== undefined && !isSubclass(engine, left.of, owner);
}

function applyContains(cx: Context, node: Node, item: Type, container: Type): Type | undefined {
  const result = callSpecial(cx, container, '__contains__', [{ star: '', type: item }], node);
  const element = result ? undefined : iteratedTypeOf(cx.engine, container);
  return result ?? (element && isAssignable(cx.engine, item, element) ? boolType(cx.engine) : undefined);
}

/** Applies an operation to each pair of the operands' members, and reports the first pair that it does not fit. */
function applyToMembers(cx: Context, operation: Operation, apply: Application): Type {
  const { engine } = cx;
  const results: Type[] = [];
  let failure: [Type, Type] | undefined;
  const rights = casesOf(engine, operation.right);
  for (const left of casesOf(engine, operation.left)) {
    for (const right of rights) {
      // Two values of one constrained type variable have the same constraint.
      if (left.origin && left.origin === right.origin && left.of !== right.of && isConstrained(engine, left.origin))
        continue;
      const isOpen = isGradual(left) || isGradual(right);
      const result = isOpen ? gradualOutcome(engine, operation, left, right) : apply(left, right);
      if (result) results.push(withOriginOf(engine, result, left.origin ? left : right));
      else failure ??= [left, right];
    }
  }
  if (!failure) return unionOf(engine, results);
  reportFailure(accountableFor(accountableFor(cx, operation.left), operation.right), operation, failure);
  return isNone(failure[0]) && results.length > 0 ? unionOf(engine, results) : engine.types.unknown;
}

function isConstrained(engine: Engine, type: Type): boolean {
  return type.kind === 'typeVar' && type.of.form === 'typeVar' && boundsOf(engine, type).constraints.length > 0;
}

function casesOf(engine: Engine, type: Type): readonly Type[] {
  return representativesOf(membersOf(type)).flatMap((member) =>
    member.kind === 'typeVar' && isConstrained(engine, member) ? membersOf(valuesOfVariable(engine, member)) : member,
  );
}

/** Stubs tell small integers apart, as for `**`. Among many other literals, one stands for its neighbours of that class. */
function representativesOf(members: readonly Type[]): readonly Type[] {
  if (members.length <= Limit.distinctOperands) return members;
  const isAlike = (a: Type, b: Type | undefined): boolean =>
    a.of === b?.of && typeof a.detail === 'string' && typeof b!.detail === 'string' && a.origin === b!.origin;
  return members.filter((member, index) => member.kind !== 'instance' || !isAlike(member, members[index - 1]));
}

function withOriginOf(engine: Engine, result: Type, operand: Type): Type {
  const isSameCase =
    operand.origin &&
    isConstrained(engine, operand.origin) &&
    (result.of === operand.of || isInstanceOf(result, 'typing.LiteralString'));
  return isSameCase ? withOrigin(engine, result, operand.origin) : result;
}

function gradualOutcome(engine: Engine, { symbol }: Operation, left: Type, right: Type): Type {
  const { pending } = engine.types;
  if (left === pending || right === pending) return pending;
  // Text formats whatever it is given.
  const isText = isInstanceOf(left, 'builtins.str') || isInstanceOf(left, 'builtins.bytes');
  if (isText && symbol.startsWith('%')) return widenLiterals(engine, left);
  return gradualResult(
    engine,
    left.kind === 'unknown' || (left.kind === 'any' && right.kind !== 'unknown') ? left : right,
  );
}

function reportFailure(cx: Context, { node, leftNode, symbol, left }: Operation, [a, b]: [Type, Type]): void {
  if (isNone(a) && left !== a) {
    report(cx, 'reportOptionalOperand', leftNode, `The left operand of "${symbol}" may be None`);
    return;
  }
  report(
    cx,
    'reportOperatorIssue',
    node,
    () => `"${symbol}" does not apply to "${printType(cx.engine, a)}" and "${printType(cx.engine, b)}"`,
  );
}

function mayGrow(node: Binary | AugmentedAssign): boolean {
  let whole: Node = node;
  while (whole.parent?.kind === 'Binary') whole = whole.parent;
  return (whole.kind === 'AugmentedAssign' || whole.parent?.kind === 'Assign') && isInLoop(whole);
}
