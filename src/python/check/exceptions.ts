/** `raise` and `except`. */
import { tryCall } from '../infer/calls/call.js';
import { elementTypeOf, tupleElementsOf } from '../infer/classes/generics.js';
import { isSubclass } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { isReachable } from '../infer/flow/reachability.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { standardClass, standardInstance } from '../infer/standard.js';
import type { ExceptHandler, Expression, Raise, Try } from '../syntax/tree.js';
import { classObject } from '../types/construct.js';
import type { Handle } from '../types/handle.js';
import { isNone } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { type Checker, quoted, reject, typeOf } from './checker.js';

export function checkRaise(cx: Checker, { exception, cause }: Raise): void {
  if (exception) checkRaisable(cx, exception, membersOf(typeOf(cx, exception)));
  if (cause)
    checkRaisable(
      cx,
      cause,
      membersOf(typeOf(cx, cause)).filter((member) => !isNone(member)),
    );
}

export function checkHandlers(cx: Checker, { handlers }: Try): void {
  const handled: Handle[] = [];
  for (const handler of handlers) {
    const { exception } = handler;
    if (!exception || !isReachable(cx.engine, cx.frame, exception)) continue;
    const caught = caughtBy(cx, typeOf(cx, exception));
    checkCatchable(cx, handler, exception, caught);
    const classes = caught.flatMap((each) =>
      each.kind === 'class' && each.detail !== 'orSubclass' && each.of.kind === 'instance' ? each.of.of : [],
    );
    const isHandled = (cls: Handle): boolean => handled.some((earlier) => isSubclass(cx.engine, cls, earlier));
    if (classes.length > 0 && classes.length === caught.length && classes.every(isHandled))
      report(cx, 'reportUnusedExcept', exception, 'An earlier clause already catches this');
    handled.push(...classes);
  }
}

function checkRaisable(cx: Checker, at: Expression, members: readonly Type[]): void {
  const { engine } = cx;
  const base = standardInstance(engine, 'builtins.BaseException');
  for (const member of members) {
    if (!isAssignable(engine, member, base) && !isAssignable(engine, member, classObject(engine, base)))
      reject(cx, at, `${quoted(cx, member)} is not an exception`);
    else if (member.kind === 'class' && member.detail !== 'orSubclass' && !tryCall(engine, member, []))
      reject(cx, at, `${quoted(cx, member.of)} needs arguments, so it must be called`);
  }
}

function caughtBy(cx: Checker, type: Type): Type[] {
  return membersOf(type).flatMap((member) => {
    const elements = member.kind === 'instance' ? tupleElementsOf(cx.engine, member) : undefined;
    return elements?.flatMap((element) => membersOf(elementTypeOf(cx.engine, element))) ?? member;
  });
}

function checkCatchable(cx: Checker, { isGroup }: ExceptHandler, at: Expression, caught: readonly Type[]): void {
  const { engine } = cx;
  const base = classObject(engine, standardInstance(engine, 'builtins.BaseException'));
  for (const type of caught) {
    const cls = type.kind === 'class' && type.of.kind === 'instance' ? type.of.of : undefined;
    if (!isAssignable(engine, type, base)) reject(cx, at, `${quoted(cx, type)} is not a class of exceptions`);
    else if (
      isGroup &&
      cls &&
      engine.target.version >= 311 &&
      isSubclass(engine, cls, standardClass(engine, 'builtins.BaseExceptionGroup'))
    )
      reject(cx, at, '"except*" cannot catch a group of exceptions');
  }
}
