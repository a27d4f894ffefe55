/** Building a TypedDict from a display, and reading, writing and deleting its items. */

import type { Engine } from '../../program/engine.js';
import { likelySpelling } from '../../spelling.js';
import type { Call, DictDisplay, DictEntry, Expression, Node, Span, Subscript } from '../../syntax/tree.js';
import { functionOf, instanceOf } from '../../types/construct.js';
import { contains, isGradual, stringValueOf } from '../../types/predicates.js';
import { parameter } from '../../types/signature.js';
import { Contains, type InstanceType, type Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { typeParametersOf, upperBoundOf } from '../annotations/type-variables.js';
import { tryCall } from '../calls/call.js';
import { selfInstanceOf } from '../classes/generics.js';
import { type Context, createContext, noteType, type Problem, report } from '../context.js';
import { infer } from '../expressions/expression.js';
import { isKeyPresent } from '../flow/key-presence.js';
import { printType } from '../print.js';
import { isAssignable } from '../relations/assignable.js';
import { strType } from '../standard.js';
import { dictValueTypeOf } from './relations.js';
import { type TypedDictItem, type TypedDictShape, typedDictOf, valueTypeOf } from './shape.js';

/** The state of matching one display against a TypedDict. */
interface Construction {
  readonly cx: Context;
  readonly name: string;
  readonly shape: TypedDictShape;
  /** The type given for each key that is surely there. */
  readonly given: Map<string, Type>;
  /** Whether something of unknown keys was unpacked. */
  mayHaveAnyKey: boolean;
  fits: boolean;
}

/** `{...}` or `dict(a=1)` as the TypedDict that is expected. Undefined if it does not fit, with the reasons in `cx`. */
export function inferTypedDictDisplay(cx: Context, node: DictDisplay | Call, expected: InstanceType): Type | undefined {
  const { engine } = cx;
  const shape = typedDictOf(engine, expected);
  if (!shape) return undefined;
  const built: Construction = { cx, name: expected.of.name, shape, given: new Map(), mayHaveAnyKey: false, fits: true };

  addAll(built, node);
  const missing = [...shape.items].filter(([key, item]) => item.isRequired && !built.given.has(key));
  if (missing.length > 0 && !built.mayHaveAnyKey) {
    reject(built, node, () => `${built.name} requires ${missing.map(([key]) => `"${key}"`).join(', ')}`);
  }
  return built.fits ? solved(engine, expected, built.given) : undefined;
}

/** The first thing that keeps a dict display from being the TypedDict that `expected` asks for, and what was wanted there. */
export function typedDictDisplayFault(
  cx: Context,
  node: Node,
  expected: Type,
): { problem: Problem; wanted: Type | undefined } | undefined {
  if (node.kind !== 'Dict') return undefined;
  const instances = membersOf(unfold(cx.engine, expected)).filter((member) => member.kind === 'instance');
  const [wanted, other] = instances.filter((instance) => typedDictOf(cx.engine, instance));
  if (!wanted || other) return undefined;
  const trial = createContext(cx.engine, cx.frame);
  inferTypedDictDisplay(trial, node, wanted);
  const problem = trial.notes.find((note) => note.kind === 'problem');
  const context = trial.notes.find((note) => note.kind === 'expected' && note.node === problem?.node);
  return problem && { problem, wanted: context?.kind === 'expected' ? context.type : undefined };
}

function reject(built: Construction, node: Span, message: () => string): void {
  built.fits = false;
  report(built.cx, 'reportAssignmentType', node, message);
}

function addAll(built: Construction, node: DictDisplay | Call): void {
  if (node.kind === 'Dict') {
    for (const { key, value } of node.entries) {
      if (key) addEntry(built, key, value);
      else addUnpacked(built, value);
    }
    return;
  }
  for (const { name, value } of node.args) {
    if (name) addItem(built, name.name, name, value);
    else addUnpacked(built, value);
  }
}

function addEntry(built: Construction, key: Expression, value: Expression): void {
  const { cx, shape } = built;
  const keyType = infer(cx, key);
  const name = stringValueOf(keyType);
  if (name !== undefined) {
    addItem(built, name, key, value);
    return;
  }

  const dictValue = isAssignable(cx.engine, keyType, strType(cx.engine)) && dictValueTypeOf(cx.engine, shape);
  const type = infer(cx, value, dictValue || undefined);
  if (dictValue && isAssignable(cx.engine, type, dictValue)) return;
  reject(built, key, () => `${built.name} takes only string literals as keys`);
}

function addItem(built: Construction, key: string, keyNode: Span, value: Expression): void {
  const { cx } = built;
  const item = itemFor(built.shape, key);
  if (item) noteType(cx, value, item.type, 'expected');
  const type = infer(cx, value, item && unfold(cx.engine, item.type));
  built.given.set(key, type);
  if (item) checkValue(built, key, type, item, value);
  else reject(built, keyNode, () => noSuchKey(built.name, built.shape, key));
}

function checkValue(built: Construction, key: string, type: Type, item: TypedDictItem, node: Span): void {
  const { engine } = built.cx;
  if (isAssignable(engine, type, item.type)) return;
  reject(
    built,
    node,
    () => `"${key}" of ${built.name} is "${printType(engine, item.type)}", not "${printType(engine, type)}"`,
  );
}

function addUnpacked(built: Construction, value: Expression): void {
  const { engine } = built.cx;
  const type = infer(built.cx, value);
  const source = type.kind === 'instance' ? typedDictOf(engine, type) : undefined;
  if (!source) {
    built.mayHaveAnyKey = true;
    if (!isGradual(type)) reject(built, value, () => `${built.name} can be given only a TypedDict to unpack`);
    return;
  }
  for (const [key, { type: given, isRequired }] of source.items) {
    const item = itemFor(built.shape, key);
    if (isRequired) built.given.set(key, given);
    if (isGivenAgain(value, key)) continue;
    if (item) checkValue(built, key, given, item, value);
    else reject(built, value, () => noSuchKey(built.name, built.shape, key));
  }
}

/** In `{**raw, "age": 3}`, the age that `raw` has does not matter. */
function isGivenAgain(unpacked: Expression, key: string): boolean {
  const display = unpacked.parent!.parent!;
  const spells = (entry: DictEntry): boolean => entry.key?.kind === 'String' && entry.key.value === key;
  return display.kind === 'Dict' && display.entries.some((entry) => entry.start > unpacked.start && spells(entry));
}

/** Fills in the type arguments that the expected type leaves open, from the values given. */
function solved(engine: Engine, expected: InstanceType, given: ReadonlyMap<string, Type>): Type {
  if (!expected.args.some((arg) => contains(arg, Contains.Unknown))) return expected;
  const generic = selfInstanceOf(engine, expected.of);
  const shape = typedDictOf(engine, generic)!;
  const builder = functionOf(engine, {
    parameters: [...given.keys()].map((key) => parameter('positionalOnly', key, itemFor(shape, key)!.type)),
    returnType: generic,
    typeParameters: typeParametersOf(engine, expected.of),
  });
  const inferred = tryCall(engine, builder, [...given.values()])?.args ?? [];
  const args = expected.args.map((arg, index) => (arg === engine.types.unsolved ? (inferred[index] ?? arg) : arg));
  return instanceOf(engine, expected.of, args);
}

function noSuchKey(name: string, { items }: TypedDictShape, key: string): string {
  return `${name} has no key "${key}"${likelySpelling(key, items.keys())}`;
}

function itemFor({ items, extraItems }: TypedDictShape, key: string): TypedDictItem | undefined {
  return items.get(key) ?? (extraItems?.type.kind === 'never' ? undefined : extraItems);
}

type Usage = 'read' | 'write' | 'delete';

/** The type of `instance[key]`; for a write, what may be stored. */
export function accessTypedDictItem(
  cx: Context,
  instance: InstanceType,
  node: Subscript,
  key: Type,
  usage: Usage,
): Type {
  const { engine } = cx;
  const shape = typedDictOf(engine, instance)!;
  const keys = key.kind === 'typeVar' ? upperBoundOf(engine, key) : key;
  const types = membersOf(keys).map((member) => {
    const name = stringValueOf(member);
    if (name === undefined) return accessByComputedKey(cx, shape, node, member);
    return unfold(engine, accessItem(cx, instance, node, name, usage));
  });
  if (usage !== 'write') return unionOf(engine, types);
  // What is stored under one of several keys must suit them all.
  return types.find((type) => types.every((other) => isAssignable(engine, type, other))) ?? unionOf(engine, types);
}

function accessByComputedKey(cx: Context, shape: TypedDictShape, node: Subscript, key: Type): Type {
  const { engine } = cx;
  if (key === engine.types.pending) return key;
  if (!isAssignable(engine, key, strType(engine))) {
    report(
      cx,
      'reportGeneralTypeIssues',
      node.index,
      () => `A TypedDict's key is a string, not "${printType(engine, key)}"`,
    );
    return engine.types.unknown;
  }
  if (key.kind === 'any') return key;
  return shape.extraItems ? valueTypeOf(engine, shape) : engine.types.unknown;
}

function accessItem(cx: Context, instance: InstanceType, node: Subscript, key: string, usage: Usage): Type {
  const { name } = instance.of;
  const shape = typedDictOf(cx.engine, instance)!;
  const item = itemFor(shape, key);
  const isListedAsOptional = shape.items.get(key)?.isRequired === false;
  if (!item) {
    report(cx, 'reportGeneralTypeIssues', node, () => noSuchKey(name, shape, key));
    return cx.engine.types.unknown;
  }
  if (usage !== 'read' && item.isReadOnly) {
    report(cx, 'reportTypedDictNotRequiredAccess', node, `The key "${key}" of ${name} is read-only`);
  } else if (usage === 'delete' && item.isRequired) {
    report(cx, 'reportGeneralTypeIssues', node, `The key "${key}" of ${name} is required, so it cannot be deleted`);
  } else if (usage === 'read' && isListedAsOptional && !isKeyPresent(cx.engine, cx.frame, node)) {
    report(cx, 'reportTypedDictNotRequiredAccess', node, `The key "${key}" of ${name} may be absent`);
  }
  return item.type;
}
