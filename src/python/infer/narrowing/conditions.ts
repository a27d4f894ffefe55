/** Recognises the form of a condition, and narrows one place by it. */

import type { FlowPoint, FlowValue, Place } from '../../binding/flow.js';
import { offsetOf } from '../../binding/flow.js';
import { valueBefore, writesBetween } from '../../binding/flow-values.js';
import { findPlace } from '../../binding/places.js';
import { aliasedCondition, isCallOf } from '../../binding/tested-places.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import type * as tree from '../../syntax/tree.js';
import {
  contains,
  integerValueOf,
  isGradual,
  isInstanceOf,
  isLiteral,
  isNone,
  stringValueOf,
} from '../../types/predicates.js';
import { Contains, type Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { operandTypeOf } from '../expressions/expression.js';
import { resolveReference } from '../names/resolve.js';
import {
  classFiltersOf,
  excludeInstances,
  excludeSubclasses,
  narrowByExactClass,
  narrowToInstances,
  narrowToSubclasses,
  withPromotions,
} from './class-tests.js';
import { excludeContained, narrowByKey, narrowToContained } from './containment.js';
import { narrowByField } from './discriminants.js';
import {
  excludeClassObject,
  excludeSingletons,
  isSingleton,
  narrowToClassObject,
  narrowToEqual,
  narrowToIdentical,
  onlyValueOf,
} from './literals.js';
import { narrowToFalsy, narrowToTruthy } from './truthiness.js';
import { narrowByLength } from './tuple-length.js';
import { guardedArgumentOf, guardOf, narrowByGuard } from './type-guards.js';

/** The place being narrowed, at the point of a test. */
interface Subject {
  readonly engine: Engine;
  readonly frame: Frame;
  readonly value: FlowValue;
  readonly type: Type;
}

/** `value` arises at a test, and `type` is what its place held before. */
export function narrowByCondition(engine: Engine, frame: Frame, value: FlowValue, type: Type): Type {
  const subject = { engine, frame, value, type };
  const { node, isPositive } = value.point;
  const test = node as tree.Expression;
  const condition = test.kind === 'Name' && !isSubject(subject, test) ? conditionBehind(subject, test) : test;
  return condition ? narrow(subject, condition, isPositive) : type;
}

/** Whether `node` is the place, or assigns it or its value with `:=`. */
export function refersTo(place: Place, frame: Frame, node: tree.Expression): boolean {
  if (findPlace(frame.module.bound.scopeAround(node), node) === place) return true;
  return node.kind === 'Walrus' && refersTo(place, frame, node.value);
}

/** `node` if it reads a field of the place. */
export function fieldAccessOf(
  place: Place,
  frame: Frame,
  node: tree.Expression,
): tree.Attribute | tree.Subscript | undefined {
  const access = node.kind === 'Walrus' ? node.value : node;
  const isAccess = access.kind === 'Attribute' || access.kind === 'Subscript';
  return isAccess && refersTo(place, frame, access.value) ? access : undefined;
}

function isSubject({ frame, value }: Subject, node: tree.Expression): boolean {
  return refersTo(value.place, frame, node);
}

function narrow(subject: Subject, test: tree.Expression, isPositive: boolean): Type {
  const { engine, frame, value, type } = subject;
  const byTruth = isPositive ? narrowToTruthy : narrowToFalsy;
  if (isSubject(subject, test)) return byTruth(engine, type);
  switch (test.kind) {
    case 'Unary':
      return test.operator === 'not' ? narrow(subject, test.operand, !isPositive) : type;
    case 'Walrus':
      return narrow(subject, test.value, isPositive);
    case 'Call':
      return narrowByCall(subject, test, isPositive);
    case 'Compare':
      return test.operators.length === 1 ? narrowByComparison(subject, test, isPositive) : type;
    default: {
      const access = type.kind === 'union' && fieldAccessOf(value.place, frame, test);
      return access ? narrowByField(engine, type, access, (field) => field.detail !== !isPositive) : type;
    }
  }
}

/** After `is_text = isinstance(x, str)`, a test of `is_text` narrows `x`, unless `x` may have changed since. */
function conditionBehind({ frame, value: { place, point } }: Subject, alias: tree.Name): tree.Expression | undefined {
  const { bound } = frame.module;
  const scope = bound.scopeAround(alias);
  const condition = aliasedCondition(scope, alias);
  if (!condition || place.parent) return undefined;
  const writes = writesBetween(place, bound.pointAt(condition), point);
  return writes.some((write) => offsetOf(write) > condition.start) ? undefined : condition;
}

function narrowByCall(subject: Subject, call: tree.Call, isPositive: boolean): Type {
  const { engine, frame, type } = subject;
  const callee = operandTypeOf(engine, frame, call.callee);
  const [first, second] = call.args;
  if (callee.kind === 'class') {
    const isBool = callee.of.kind === 'instance' && callee.of.of.standardName === 'builtins.bool';
    return isBool && first ? narrow(subject, first.value, isPositive) : type;
  }
  const name = callee.kind === 'function' ? callee.of.declaration?.standardName : undefined;
  if (name === 'builtins.isinstance' || name === 'builtins.issubclass') {
    if (!first || !second || !isSubject(subject, first.value)) return type;
    const classes = operandTypeOf(engine, frame, second.value);
    const filters = classFiltersOf(engine, classes);
    // A class that is looked up at run time, as in `User = load_model("user")`, is hardly that of `None`.
    const isLookedUp = (): boolean =>
      classes === engine.types.unknown && resolveReference(engine, frame.module, second.value).kind === 'declaration';
    if (!filters && isPositive && type.kind === 'union' && isLookedUp())
      return mapUnion(engine, type, (member) => (isNone(member) ? undefined : member));
    if (!filters) return type;
    if (name === 'builtins.issubclass')
      return (isPositive ? narrowToSubclasses : excludeSubclasses)(engine, type, filters);
    return (isPositive ? narrowToInstances : excludeInstances)(engine, promotedOnce(subject), filters);
  }
  const guard = guardOf(engine, callee);
  const guarded = guard && guardedArgumentOf(guard, call);
  if (!guarded || !isSubject(subject, guarded)) return type;
  const result = operandTypeOf(engine, frame, call);
  if (result === engine.types.pending) return result;
  // An argument of unknown type leaves the choice among overloads open.
  const declared = guard.of.returnType!;
  const outcome = isGradual(result) && !contains(declared, Contains.TypeVar) ? declared : result;
  return narrowByGuard(
    engine,
    isInstanceOf(outcome, 'typing.TypeIs') ? promotedOnce(subject) : type,
    outcome,
    isPositive,
  );
}

function promotedOnce({ engine, value, type }: Subject): Type {
  const promoted = withPromotions(engine, type);
  return promoted === type || wasClassTested(value) ? type : promoted;
}

/** Once `isinstance` has told `int` from `float`, a `float` that is left is no longer short for both. */
function wasClassTested(value: FlowValue): boolean {
  const isClassTest = ({ kind, node }: FlowPoint): boolean =>
    kind === 'pattern' || (node.kind === 'Call' && node.callee.kind === 'Name' && node.callee.name === 'isinstance');
  let earlier = valueBefore(value);
  while (earlier.point.previous && earlier.point.kind !== 'assign') {
    if (isClassTest(earlier.point)) return true;
    earlier = valueBefore(earlier);
  }
  return false;
}

function narrowByComparison(subject: Subject, test: tree.Compare, isPositive: boolean): Type {
  const { engine, frame, type } = subject;
  const operator = test.operators[0]!;
  const [left, right] = test.operands as [tree.Expression, tree.Expression];
  if (operator === 'in' || operator === 'not in') {
    return narrowByMembership(subject, left, right, isPositive === (operator === 'in'));
  }
  if (isCallOf(left, 'len')) {
    const length = isSubject(subject, left.args[0]!.value)
      ? integerValueOf(operandTypeOf(engine, frame, right))
      : undefined;
    return length === undefined ? type : narrowByLength(engine, type, operator, length, isPositive);
  }
  if (operator[0] === '<' || operator[0] === '>') return type;

  const isIdentity = operator === 'is' || operator === 'is not';
  const isSame = isPositive === (operator === 'is' || operator === '==');
  const isReversed =
    (left.kind === 'Constant' && left.value === 'None') || (isCallOf(right, 'type') && !isCallOf(left, 'type'));
  const [tested, other] = isReversed ? [right, left] : [left, right];
  return narrowBySameness(subject, tested, other, { isIdentity, isSame });
}

function narrowByMembership(subject: Subject, left: tree.Expression, right: tree.Expression, isIn: boolean): Type {
  const { engine, frame, type } = subject;
  if (isSubject(subject, left)) {
    return (isIn ? narrowToContained : excludeContained)(engine, type, operandTypeOf(engine, frame, right));
  }
  const access = type.kind === 'union' && fieldAccessOf(subject.value.place, frame, left);
  if (access) {
    const container = operandTypeOf(engine, frame, right);
    const survives = (field: Type): boolean =>
      (isIn ? narrowToContained : excludeContained)(engine, field, container).kind !== 'never';
    return narrowByField(engine, type, access, (field) => !membersOf(field).every(isSingleton) || survives(field));
  }
  if (!isSubject(subject, right) || (left.kind !== 'String' && type.kind !== 'union')) return type;
  const key = stringValueOf(operandTypeOf(engine, frame, left));
  return key === undefined ? type : narrowByKey(engine, type, key, isIn);
}

/** The outcome of `is`, `is not`, `==` or `!=`. */
interface Sameness {
  readonly isIdentity: boolean;
  readonly isSame: boolean;
}

function narrowBySameness(subject: Subject, tested: tree.Expression, other: tree.Expression, outcome: Sameness): Type {
  const { engine, frame, value, type } = subject;
  if (isCallOf(tested, 'type')) {
    const cls = isSubject(subject, tested.args[0]!.value) ? operandTypeOf(engine, frame, other) : undefined;
    return cls?.kind === 'class' ? narrowByExactClass(engine, type, cls, outcome.isSame) : type;
  }
  if (isSubject(subject, tested)) return narrowByValue(engine, type, operandTypeOf(engine, frame, other), outcome);

  const access = fieldAccessOf(value.place, frame, tested);
  const expected = access && operandTypeOf(engine, frame, other);
  // A lone class whose field is declared `None` may well have a subclass that fills it.
  if (!expected || (isNone(expected) && type.kind !== 'union')) return type;
  return narrowByFieldValue(engine, type, access, expected, outcome);
}

export function narrowByValue(engine: Engine, type: Type, other: Type, { isIdentity, isSame }: Sameness): Type {
  if (other.kind === 'class' && isIdentity) {
    return (isSame ? narrowToClassObject : excludeClassObject)(engine, type, other);
  }
  const value = onlyValueOf(engine, other);
  if (!value) return type;
  if (!isSame) return excludeSingletons(engine, type, [value]);
  return (isIdentity ? narrowToIdentical : narrowToEqual)(engine, type, value);
}

function narrowByFieldValue(
  engine: Engine,
  type: Type,
  access: tree.Attribute | tree.Subscript,
  expected: Type,
  { isSame }: Sameness,
): Type {
  if (!isLiteral(expected) && !isNone(expected)) return type;
  const isTag = (field: Type): boolean =>
    isNone(expected) ? !membersOf(field).some(isGradual) : membersOf(field).every(isSingleton);
  const survives = (field: Type): boolean =>
    narrowByValue(engine, field, expected, { isIdentity: true, isSame }).kind !== 'never';
  return narrowByField(engine, type, access, (field) => !isTag(field) || survives(field));
}
