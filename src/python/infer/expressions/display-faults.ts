/** Why a list, set or dict that is written out does not fit: the element at fault says more than the type of the whole. */

import type { Expression, Node, Span } from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { unfold } from '../annotations/aliases.js';
import type { Context } from '../context.js';
import { createContext } from '../context.js';
import { printType } from '../print.js';
import { isAssignable } from '../relations/assignable.js';
import { argumentsExpectedBy } from '../relations/expected.js';
import { explainMismatch } from '../relations/explain.js';
import { because } from '../relations/relation.js';
import { standardClass } from '../standard.js';
import { typedDictDisplayFault } from '../typed-dicts/use.js';
import { optionsOf } from './displays.js';
import { tryInfer } from './expression.js';

const CLASSES = { List: 'builtins.list', Set: 'builtins.set', Dict: 'builtins.dict' } as const;

/** Undefined for any other expression. */
export function explainDisplay(cx: Context, node: Node, expected: Type): string | undefined {
  const message = typedDictDisplayFault(cx, node, expected)?.problem.message;
  return (typeof message === 'function' ? message() : message) ?? firstFaultIn(cx, node, expected)?.reason;
}

/** A display is marked at the innermost entry that does not fit. */
export function entryAtFault(cx: Context, node: Node, expected: Type): Span | undefined {
  const item = typedDictDisplayFault(cx, node, expected);
  const { part, wanted } = item
    ? { part: item.problem.node, wanted: item.wanted }
    : (firstFaultIn(cx, node, expected) ?? {});
  return (part && wanted && entryAtFault(cx, part as Node, wanted)) ?? part;
}

function firstFaultIn(
  cx: Context,
  node: Node,
  expected: Type,
): { part: Expression; wanted: Type; reason: string } | undefined {
  if (node.kind !== 'List' && node.kind !== 'Set' && node.kind !== 'Dict') return undefined;
  const { engine } = cx;
  const cls = standardClass(engine, CLASSES[node.kind]);
  const [wanted, other] = optionsOf(engine, expected)
    .map((option) => argumentsExpectedBy(engine, cls, option))
    .filter(Boolean);
  if (!wanted || other) return undefined;

  const rows =
    node.kind === 'Dict'
      ? node.entries.map(({ key, value }) => (key ? [key, value] : []))
      : node.elements.map((element) => [element]);
  for (const [position, row] of rows.entries()) {
    for (const [index, part] of row.entries()) {
      const fault = wanted[index] && faultOf(cx, part, wanted[index]);
      if (fault)
        return {
          part,
          wanted: wanted[index]!,
          reason: `${node.kind === 'Dict' ? ['key', 'value'][index] : 'element'} ${position + 1} ${fault}`,
        };
    }
  }
  return undefined;
}

function faultOf(cx: Context, part: Expression, wanted: Type): string | undefined {
  const { engine } = cx;
  // A type variable here may be one that the call was to solve.
  if (part.kind === 'Starred' || wanted.flags & Contains.TypeVar) return undefined;
  const { type } = tryInfer(createContext(engine, cx.frame), part, unfold(engine, wanted));
  if (isAssignable(engine, type, wanted)) return undefined;
  const inner = explainDisplay(cx, part, wanted);
  return inner
    ? `does not fit: ${inner}`
    : `is "${printType(engine, type)}", not "${printType(engine, wanted)}"${because(explainMismatch(engine, type, wanted))}`;
}
