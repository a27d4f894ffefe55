/** The methods of the user's managers and querysets say nothing of the model, which their receiver knows. */

import { findMember, genericTypeOf } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { returnTypeOfBody } from '../../infer/declarations/returns.js';
import type { FinishedCall } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import { isGradual, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { isFrom } from '../library.js';
import { unmade } from '../making.js';
import { rowsBehind } from './queries.js';
import type { Rows } from './querysets.js';
import { rowsOf, withRows } from './querysets.js';

export function resultOfOwnMethod(cx: Context, receiver: Type, call: FinishedCall): Type | undefined {
  const { engine } = cx;
  const { callee, type } = call;
  const given = type.kind === 'instance' ? rowsOf(engine, type) : undefined;
  const isVague = given
    ? isGradual(given.model) && isGradual(given.row)
    : membersOf(type).every((each) => isGradual(each) || isNone(each));
  const known = isVague ? rowsBehind(engine, receiver) : undefined;
  if (!known || isGradual(known.model) || callee.kind !== 'function') return undefined;
  if (callee.of.name === 'get_queryset' && given) return known.queryset;
  if (given && isOfOwnClass(given, known)) return withRows(engine, given.queryset, known.model, known.row);
  if (!callee.of.returnType) return inferredOn(cx, receiver, callee.of.name);
  // A bare `-> QuerySet` may be of another model.
  const inferred = given && inferredOn(cx, receiver, callee.of.name);
  return inferred?.kind === 'instance' && rowsOf(engine, inferred) ? inferred : undefined;
}

/** `def live(self) -> "StoryQuerySet"` */
function isOfOwnClass(given: Rows, known: Rows): boolean {
  const { of } = unmade(known.queryset);
  return of === unmade(given.queryset).of && !isFrom(of, 'django');
}

/** `def newest(self): return self.order_by("-made").first()` is read again, with `self` as it is here. */
function inferredOn({ engine, frame }: Context, receiver: Type, name: string): Type | undefined {
  const method = unboundMethodOf(engine, receiver, name);
  return method?.kind === 'function' ? returnTypeOfBody(engine, frame, method, [receiver]) : undefined;
}

function unboundMethodOf(engine: Engine, receiver: Type, name: string): Type | undefined {
  const member = receiver.kind === 'instance' ? findMember(engine, receiver.of, name) : undefined;
  return member?.isMethod && !member.synthesized ? genericTypeOf(engine, member) : undefined;
}
