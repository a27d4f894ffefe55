/** Tests and casts whose outcome the types already settle. */

import { typeSpelledBy } from '../infer/annotations/annotation.js';
import { tupleElementsOf } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { findMember } from '../infer/classes/members.js';
import { report } from '../infer/context.js';
import { iteratedTypeOf } from '../infer/expressions/protocols.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { classFiltersOf, excludeInstances, narrowToInstances, withPromotions } from '../infer/narrowing/class-tests.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { isSameType } from '../infer/relations/same.js';
import { rootOf } from '../infer/roots.js';
import type { Engine } from '../program/engine.js';
import type { Assert, Call, Compare, Node } from '../syntax/tree.js';
import { isGradual, isLiteral, isNone } from '../types/predicates.js';
import { Contains, type Type } from '../types/type.js';
import { mapUnion, membersOf } from '../types/union.js';
import { type Checker, isEnabled, quoted, typeOf } from './checker.js';

const VAGUE = Contains.Any | Contains.Unknown;
const PLAIN_CONTAINER = /^builtins\.(?:list|set|frozenset|tuple|dict)$/;
const NUMBER = /^builtins\.(?:int|float|complex)$/;

export function checkAssertion(cx: Checker, { test }: Assert): void {
  if (test.kind === 'Tuple' && test.elements.some(({ kind }) => kind !== 'Starred'))
    report(cx, 'reportAssertAlwaysTrue', test, 'A tuple that holds anything is true; remove the parentheses');
}

export function checkNeedlessCall(cx: Checker, node: Call): void {
  const [first, second] = node.args;
  if (!first || !second || !(isEnabled(cx, 'reportUnnecessaryCast') || isEnabled(cx, 'reportUnnecessaryIsInstance')))
    return;
  const { engine, module } = cx;
  const callee = standardNameOf(engine, module, node.callee);
  if (callee === 'typing.cast') {
    const given = typeOf(cx, second.value);
    if (!(given.flags & VAGUE) && isSameType(engine, given, typeOf(cx, node)))
      report(cx, 'reportUnnecessaryCast', node, `The value is already ${quoted(cx, given)}`);
  } else if ((callee === 'builtins.isinstance' || callee === 'builtins.issubclass') && !isAsserted(node)) {
    const [given, classes] = [typeOf(cx, first.value), typeOf(cx, second.value)];
    const subject =
      callee === 'builtins.isinstance'
        ? given
        : mapUnion(engine, given, (each) => (each.kind === 'class' ? each.of : engine.types.unknown));
    const tested = (tupleElementsOf(engine, classes) ?? [classes]).map((each) =>
      each.detail === 'orSubclass' ? undefined : typeSpelledBy(engine, each),
    );
    const isKnown =
      tested.every((each) => each && !isGradual(each)) &&
      !membersOf(subject).some(isGradual) &&
      subject.kind !== 'never';
    // A `float` may be an `int`.
    const filters = isKnown ? classFiltersOf(engine, classes) : undefined;
    if (filters && excludeInstances(engine, withPromotions(engine, subject), filters).kind === 'never')
      report(cx, 'reportUnnecessaryIsInstance', node, `This is true of every ${quoted(cx, given)}`);
    else if (
      filters &&
      membersOf(subject).every(({ kind }) => kind === 'instance') &&
      narrowToInstances(engine, withPromotions(engine, subject), filters).kind === 'never'
    )
      report(cx, 'reportUnnecessaryIsInstance', node, `This is true of no ${quoted(cx, given)}`);
  }
}

export function checkComparison(cx: Checker, node: Compare): void {
  const [operator, chained] = node.operators;
  const isMembership = operator === 'in' || operator === 'not in';
  const rule = isMembership ? 'reportUnnecessaryContains' : 'reportUnnecessaryComparison';
  if (chained || !isEnabled(cx, rule) || /^[<>]/.test(operator!) || isAsserted(node)) return;
  const { engine } = cx;
  const [left, right] = node.operands.map((operand) => typeOf(cx, operand)) as [Type, Type];
  const isPlain = right.kind === 'instance' && PLAIN_CONTAINER.test(right.of.fullName);
  const other = isMembership ? isPlain && iteratedTypeOf(engine, right) : right;
  // A constant is compared on purpose, as a switch that someone will edit.
  if (!other || left.kind === 'never' || other.kind === 'never' || (isLiteral(left) && isLiteral(other))) return;
  if (membersOf(left).some((a) => membersOf(other).some((b) => mayBeEqual(engine, a, b)))) return;
  report(cx, rule, node, `${quoted(cx, left)} and ${quoted(cx, other)} have no value in common`);
}

/** An assertion is there for the case in which the types are wrong. */
function isAsserted(node: Node): boolean {
  return rootOf(node)?.parent?.kind === 'Assert';
}

function mayBeEqual(engine: Engine, a: Type, b: Type): boolean {
  if (a.kind !== 'instance' || b.kind !== 'instance') return true;
  if (isAssignable(engine, a, b) || isAssignable(engine, b, a)) return true;
  if (isNone(a) || isNone(b)) return false;
  if (a.of === b.of) return !isLiteral(a);
  const [first, second] = [headerOf(engine, a.of), headerOf(engine, b.of)];
  if ([first, second].every(({ mro }) => mro.some(({ of }) => NUMBER.test(of.fullName)))) return true;
  if ([first, second].some((each) => each.isProtocol || each.hasUnknownBase)) return true;
  const isScalar = (type: typeof a): boolean => /^builtins\.(?:int|float|bool|str|bytes)$/.test(type.of.fullName);
  const comparesByIdentity = (type: typeof a): boolean =>
    findMember(engine, type.of, '__eq__')?.owner.fullName === 'builtins.object';
  const isRelated = first.mro.some(({ of }) => of === b.of) || second.mro.some(({ of }) => of === a.of);
  const isContainer = (type: typeof a): boolean => PLAIN_CONTAINER.test(type.of.fullName);
  if ([a, b].some(isScalar) && [a, b].some(isContainer)) return false;
  return isRelated || ![a, b].every((each) => isScalar(each) || comparesByIdentity(each));
}
