/** `value[index]`, whether it is read, written or deleted. */

import type { Expression, Slice, Subscript } from '../../syntax/tree.js';
import { integerValueOf, isGradual, isNone, isTuple } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { type CallArgument, callWith } from '../calls/call.js';
import { gradualResult, readMember, readSpecialMember } from '../classes/access.js';
import { nominalInstanceOf, tupleElementsOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { accountableFor, type Context, report } from '../context.js';
import { narrowPlace } from '../flow/reference.js';
import { printType } from '../print.js';
import { noneType, standardInstance, tupleOf } from '../standard.js';
import { accessTypedDictItem } from '../typed-dicts/use.js';
import { infer, operandTypeOf } from './expression.js';
import { elementAt, sliceOf } from './tuples.js';
import { inferSpecialization } from './type-values.js';

const METHODS = { read: '__getitem__', write: '__setitem__', delete: '__delitem__' } as const;
const VERBS = { read: 'indexed', write: 'assigned an item', delete: 'asked to delete an item' } as const;

export function inferSubscript(cx: Context, node: Subscript, base: Type): Type {
  const specialized = inferSpecialization(cx, node, base);
  if (specialized) return specialized;
  const index = infer(cx, node.index);
  // `len(xs) < 2` spells out `tuple[()] | tuple[int]`, and does not know that `if xs` came before it.
  const isPassedOver = (member: Type): boolean => member !== base && isTuple(member) && member.args.length === 0;
  const item = mapUnion(cx.engine, base, (member) =>
    isPassedOver(member) && integerValueOf(index) !== undefined
      ? undefined
      : accessItem(accountableFor(cx, base), node, member, index, 'read'),
  );
  return narrowPlace(cx, node, isNone(base) ? cx.engine.types.unknown : item);
}

export function inferSlice(cx: Context, { lower, upper, step }: Slice): Type {
  const parts = [lower, upper, step].map((part) => (part ? infer(cx, part) : noneType(cx.engine)));
  return standardInstance(cx.engine, 'builtins.slice', parts);
}

/** For a TypedDict that is written to, the result is the type that the item accepts; the caller checks the value. */
export function accessItem(
  cx: Context,
  node: Subscript,
  base: Type,
  index: Type,
  usage: keyof typeof METHODS,
  value?: Type,
): Type | undefined {
  const { engine } = cx;
  if (isGradual(base)) return gradualResult(engine, base);
  const instance = base.kind === 'class' ? undefined : nominalInstanceOf(engine, base);
  if (instance && headerOf(engine, instance.of).isTypedDict)
    return accessTypedDictItem(cx, instance, node, index, usage);
  const element = instance && usage === 'read' ? readFromTuple(cx, node, instance, index) : undefined;
  if (element) return element;

  const method =
    readSpecialMember(engine, base, METHODS[usage]) ??
    (base.kind === 'class' && usage === 'read' ? readMember(engine, base, '__class_getitem__') : undefined);
  if (method) {
    const args: CallArgument[] = [{ star: '', type: index }];
    if (value) args.push({ star: '', type: value });
    return callWith(cx, method, args, node).type;
  }
  if (isNone(base)) {
    report(cx, 'reportOptionalSubscript', node.value, `The value may be None, which cannot be ${VERBS[usage]}`);
    return undefined;
  }
  report(
    cx,
    'reportIndexIssue',
    node.value,
    () => `"${printType(engine, base)}" cannot be ${VERBS[usage]}: it has no "${METHODS[usage]}"`,
  );
  return engine.types.unknown;
}

function readFromTuple(cx: Context, node: Subscript, tuple: InstanceType, index: Type): Type | undefined {
  const { engine } = cx;
  const elements = tupleElementsOf(engine, tuple);
  if (!elements || findMember(engine, tuple.of, '__getitem__')?.owner.standardName !== 'builtins.tuple')
    return undefined;
  if (node.index.kind === 'Slice') return sliceTuple(cx, node.index, elements);

  const positions = membersOf(index).map(integerValueOf);
  if (positions.length === 0 || !positions.every((position) => position !== undefined)) return undefined;
  const found = positions.map((position) => elementAt(engine, elements, position));
  if (found.every((type) => type !== undefined)) return unionOf(engine, found);
  if (positions.length > 1) return undefined;
  report(
    cx,
    'reportGeneralTypeIssues',
    node,
    () => `The index ${positions[0]} is outside "${printType(engine, tuple)}"`,
  );
  return engine.types.unknown;
}

function sliceTuple(
  { engine, frame }: Context,
  { lower, upper, step }: Slice,
  elements: readonly Type[],
): Type | undefined {
  const valueAt = (end: Expression | undefined): number | undefined =>
    end && (integerValueOf(operandTypeOf(engine, frame, end)) ?? Number.NaN);
  const ends = [valueAt(lower), valueAt(upper)];
  const sliced = step || ends.some(Number.isNaN) ? undefined : sliceOf(elements, ends[0], ends[1]);
  return sliced && tupleOf(engine, sliced);
}
