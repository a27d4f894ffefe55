/** `a and b`, `a or b` and `a if test else b`. */

import type { Conditional, Expression, Logical } from '../../syntax/tree.js';
import { Contains, type Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { headerOf } from '../classes/header.js';
import { adopt, type Context } from '../context.js';
import { isReachable } from '../flow/reachability.js';
import { narrowToFalsy, narrowToTruthy } from '../narrowing/truthiness.js';
import { isAssignable } from '../relations/assignable.js';
import { isUnsolved } from './displays.js';
import { infer, tryInfer } from './expression.js';

export function inferLogical(cx: Context, { operator, operands }: Logical, expected: Type | undefined): Type {
  const { engine } = cx;
  const [narrowToResult, narrowToRest] =
    operator === 'or' ? [narrowToTruthy, narrowToFalsy] : [narrowToFalsy, narrowToTruthy];
  const { bound } = cx.frame.module;
  const results: Type[] = [];
  let isReached = true;
  for (const operand of operands) {
    if (bound.isRuledOut(operand) && !bound.isRuledOut(operands[0]!)) break;
    const type =
      operator === 'or' && (!expected || isUnsolved(engine, expected))
        ? inferLike(cx, operand, unionOf(engine, results), expected)
        : infer(cx, operand, expected);
    if (isReached) results.push(operand === operands.at(-1) ? type : narrowToResult(engine, type));
    isReached &&= narrowToRest(engine, type).kind !== 'never';
  }
  return unionOf(engine, results);
}

export function inferConditional(cx: Context, node: Conditional, expected: Type | undefined): Type {
  const { engine, frame } = cx;
  infer(cx, node.test);
  const both = [node.whenTrue, node.whenFalse];
  const reached = both.filter((branch) => isReachable(engine, frame, branch));
  const branches = reached.length > 0 ? reached : both;
  return unionOf(
    engine,
    branches.map((branch) => infer(cx, branch, expected)),
  );
}

/** In `names or []`, the display is meant to be of the same type as what precedes it. */
function inferLike(cx: Context, node: Expression, model: Type, expected: Type | undefined): Type {
  const isDisplay = /^(List|Set|Dict)$/.test(node.kind) || (node.kind === 'Call' && node.args.length === 0);
  const hasContents = (member: Type): boolean =>
    member.args.length > 0 || (member.kind === 'instance' && headerOf(cx.engine, member.of).isTypedDict);
  const isGeneric = membersOf(model).some(hasContents) && !(model.flags & Contains.Pending);
  if (!isDisplay || !isGeneric) return infer(cx, node, expected);
  const trial = tryInfer(cx, node, model);
  if (!isAssignable(cx.engine, trial.type, model)) return infer(cx, node, expected);
  adopt(cx, trial);
  return trial.type;
}
