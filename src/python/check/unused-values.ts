/** An expression that stands as a statement, and whose value is lost. */

import { report } from '../infer/context.js';
import { isCell } from '../modules/cells.js';
import { lastNameOf } from '../syntax/idioms.js';
import type { Expression } from '../syntax/tree.js';
import { isGradual, isInstanceOf, isNone } from '../types/predicates.js';
import { membersOf } from '../types/union.js';
import { type Checker, quoted, typeOf } from './checker.js';

export function checkUnusedValue(cx: Checker, node: Expression): void {
  const isCall = node.kind === 'Call' || (node.kind === 'Await' && node.value.kind === 'Call');
  if (!isCall) {
    if (hasNoEffect(node) && !isShown(cx, node)) report(cx, 'reportUnusedExpression', node, 'This value is not used');
    return;
  }
  // They give back their argument, which is there to be looked at.
  if (node.kind === 'Call' && /^(?:reveal|assert)_type$/.test(lastNameOf(node.callee))) return;
  const type = typeOf(cx, node);
  if (isInstanceOf(type, 'types.CoroutineType') || isInstanceOf(type, 'typing.Coroutine'))
    report(cx, 'reportUnusedCoroutine', node, 'This coroutine never runs; is "await" missing?');
  else if (type.kind !== 'never' && !membersOf(type).every((member) => isNone(member) || isGradual(member)))
    report(cx, 'reportUnusedCallResult', node, () => `The result, of type ${quoted(cx, type)}, is not used`);
}

function hasNoEffect(node: Expression): boolean {
  if (node.kind === 'Constant') return node.value !== '...';
  if (node.kind === 'List' || node.kind === 'Set' || node.kind === 'Tuple')
    return !node.elements.some(({ kind }) => kind === 'Call');
  return /^(?:Name|Number|Compare|Unary|Binary|Dict|Slice)$/.test(node.kind);
}

/** A notebook shows the value with which a cell ends. */
function isShown({ module }: Checker, node: Expression): boolean {
  return isCell(module.path) && module.file.module.statements.at(-1) === node.parent;
}
