/** A call's arguments, made ready once for all the signatures that are tried with them. */

import type { Engine } from '../../program/engine.js';
import type { Rule } from '../../rules.js';
import type { Argument, Expression, Node } from '../../syntax/tree.js';
import { asInstance, isGradual, isNone, isVariadic } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { Contains, type FunctionType, type Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { nominalInstanceOf, tupleElementsOf } from '../classes/generics.js';
import type { Declared } from '../context.js';
import { accountableFor, type Context, type Evaluation, type Note, type Problem, report } from '../context.js';
import { isContextSensitive, tryInfer } from '../expressions/expression.js';
import { iteratedTypeOf } from '../expressions/protocols.js';
import { printType } from '../print.js';
import { isAssignable } from '../relations/assignable.js';
import { argumentsGivenTo } from '../relations/expected.js';
import { standardClass, strType } from '../standard.js';
import type { TypedDictItem, TypedDictShape } from '../typed-dicts/shape.js';
import { typedDictOf } from '../typed-dicts/shape.js';

export interface CallArgument {
  readonly star: '' | '*' | '**';
  readonly name?: string | undefined;
  readonly node?: Expression | undefined;
  /** Given instead of `node`, or already inferred for it. */
  readonly type?: Type | undefined;
}

export function callArgumentsOf(args: readonly Argument[]): CallArgument[] {
  return args.map(({ star, name, value }) => ({ star, name: name?.name, node: value }));
}

/** One value that is passed. Unpacking a tuple or a TypedDict gives one for each of its parts. */
export interface Actual {
  /** A `spread` is any number of positional values, and a `mapping` any number of keywords. */
  readonly kind: 'positional' | 'spread' | 'keyword' | 'mapping';
  readonly name: string;
  readonly argument: CallArgument;
  /** Undefined while it depends on the parameter, as that of a lambda or a list does. */
  readonly type: Type | undefined;
  /** It may be absent, as an item that is not required may. */
  readonly isOptional: boolean;
}

export interface Site {
  readonly cx: Context;
  readonly at: Node;
  readonly actuals: readonly Actual[];
  readonly expected: Type | undefined;
  /** The arguments found to be the same whatever is expected of them. */
  readonly settled: Map<Expression, Evaluation>;
}

/** What came of calling one thing. Nothing reaches the context until an outcome is chosen. */
export interface Outcome {
  readonly type: Type;
  /** Empty if the arguments fit. */
  readonly problems: readonly Problem[];
  readonly signatures: readonly FunctionType[];
  readonly passed: readonly Passed[];
  readonly remarks: readonly Note[];
  /** The arguments fit only because a loose union fits anything. */
  readonly isExcused?: boolean;
}

/** An argument as one signature took it. */
export interface Passed {
  readonly actual: Actual;
  readonly type: Type;
  readonly evaluation: Evaluation | undefined;
  /** The parameter's type; undefined if it declares none. */
  readonly expected: Type | undefined;
}

export function createSite(cx: Context, args: readonly CallArgument[], at: Node, expected: Type | undefined): Site {
  const actuals: Actual[] = [];
  const site: Site = { cx, at, actuals, expected, settled: new Map() };
  for (const argument of args) {
    const { star, name, node } = argument;
    let { type } = argument;
    if (!type && node && (star || !isContextSensitive(node))) {
      const evaluation = tryInfer(cx, node);
      site.settled.set(node, evaluation);
      type = evaluation.type;
    }
    if (star === '*') actuals.push(...unpackedValues(site, argument, type!));
    else if (star === '**') actuals.push(...unpackedKeywords(site, argument, type!));
    else actuals.push(actualOf(name === undefined ? 'positional' : 'keyword', argument, type, name));
  }
  return site;
}

/** Infers an argument that depends on its parameter. */
export function evaluateArgument({ cx, settled }: Site, node: Expression, hint: Type | undefined): Evaluation {
  const known = settled.get(node);
  if (known) return known;
  const evaluation = tryInfer(cx, node, hint);
  if (node.kind === 'Call' && isPlainCall(node, evaluation)) settled.set(node, evaluation);
  return evaluation;
}

/** The type of an argument of which nothing is expected. */
export function plainTypeOf(site: Site, { type, argument }: Actual): Type {
  return type ?? evaluateArgument(site, argument.node!, undefined).type;
}

export function outcomeOf(type: Type, problems: readonly Problem[] = []): Outcome {
  return { type, problems, signatures: [], passed: [], remarks: [] };
}

export function problemAt(
  rule: Rule,
  node: Problem['node'],
  message: Problem['message'],
  declared?: Problem['declared'],
): Problem {
  return { kind: 'problem', rule, node, message, declared };
}

/** Where a function, or one of its parameters, is declared. Those of a dataclass's `__init__` are its fields. */
export function declaredIn({ of: signature }: FunctionType, parameter?: string): Declared | undefined {
  const made =
    hasTrait(signature, Trait.Synthesized) && /^__(?:init|new)__$/.test(signature.name)
      ? asInstance(signature.returnType)
      : undefined;
  const holder = signature.declaration ?? made?.of;
  return holder && { holder, name: parameter };
}

export function isPending({ type }: { readonly type: Type | undefined }): boolean {
  return type !== undefined && (type.flags & Contains.Pending) !== 0;
}

/** Only a generic function can make use of an expected type. */
function isPlainCall(call: Expression, { notes }: Evaluation): boolean {
  const signatures = notes.filter((note) => note.kind === 'call' && note.node === call);
  return (
    signatures.length > 0 && signatures.every((note) => note.kind === 'call' && !note.type.of.typeParameters.length)
  );
}

function actualOf(kind: Actual['kind'], argument: CallArgument, type: Type | undefined, name = ''): Actual {
  return { kind, name, argument, type, isOptional: false };
}

function unpackedValues({ cx, at }: Site, argument: CallArgument, type: Type): Actual[] {
  const { engine } = cx;
  if (isGradual(type) || type.detail === 'args') return [actualOf('spread', argument, type)];
  const elements = commonElementsOf(engine, type);
  if (elements) {
    return elements.map((element) => {
      if (element.kind === 'repeated') return actualOf('spread', argument, unfold(engine, element.of));
      const isSpread = element.kind === 'typeVar' && element.of.form === 'typeVarTuple';
      return actualOf(isSpread ? 'spread' : 'positional', argument, unfold(engine, element));
    });
  }
  const element = iteratedTypeOf(engine, type);
  if (!element) {
    const rule = membersOf(type).some(isNone) ? 'reportOptionalIterable' : 'reportGeneralTypeIssues';
    report(accountableFor(cx, type), rule, argument.node ?? at, () => `"${printType(engine, type)}" is not iterable`);
  }
  return [actualOf('spread', argument, element ?? engine.types.unknown)];
}

/** The elements of a tuple, or of a union of tuples of one length. */
function commonElementsOf(engine: Engine, type: Type): readonly Type[] | undefined {
  if (type.kind !== 'union') return tupleElementsOf(engine, type);
  const rows = type.args.map((member) => tupleElementsOf(engine, member));
  const [first] = rows;
  if (!first || rows.some((row) => row?.length !== first.length || row.some(isVariadic))) return undefined;
  return first.map((_, i) =>
    unionOf(
      engine,
      rows.map((row) => row![i]!),
    ),
  );
}

function unpackedKeywords(site: Site, argument: CallArgument, type: Type): Actual[] {
  const { engine } = site.cx;
  if (type.detail === 'kwargs') return [actualOf('mapping', argument, type)];
  const typedDict = commonShapeOf(engine, type);
  if (!typedDict) {
    const values = mapUnion(engine, type, (member) =>
      valuesOfMapping({ ...site, cx: accountableFor(site.cx, type) }, argument, member),
    );
    return [actualOf('mapping', argument, values)];
  }
  const actuals = [...typedDict.items].map(([name, item]) => ({
    ...actualOf('keyword', argument, unfold(engine, item.type), name),
    isOptional: !item.isRequired,
  }));
  const extra = typedDict.extraItems?.type;
  if (extra && extra.kind !== 'never') actuals.push({ ...actualOf('mapping', argument, extra), isOptional: true });
  return actuals;
}

/** The items of a TypedDict, or of a union of TypedDicts that have the same keys. */
function commonShapeOf(engine: Engine, type: Type): TypedDictShape | undefined {
  const shapes = membersOf(type).map((member) => {
    const instance = member.kind === 'typeVar' ? nominalInstanceOf(engine, member) : member;
    return instance?.kind === 'instance' ? typedDictOf(engine, instance) : undefined;
  });
  const [first, second] = shapes;
  if (!first || !second) return shapes.length === 1 ? first : undefined;
  const keys = [...first.items.keys()];
  if (!shapes.every((shape) => shape?.items.size === keys.length && keys.every((key) => shape.items.has(key))))
    return undefined;
  const merged = (key: string): TypedDictItem => {
    const items = shapes.map((shape) => shape!.items.get(key)!);
    return {
      type: unionOf(
        engine,
        items.map((item) => item.type),
      ),
      isRequired: items.every((item) => item.isRequired),
      isReadOnly: true,
    };
  };
  return { items: new Map(keys.map((key) => [key, merged(key)])), extraItems: undefined };
}

function valuesOfMapping({ cx, at }: Site, argument: CallArgument, type: Type): Type {
  const { engine } = cx;
  if (isGradual(type)) return type;
  if (type.kind === 'instance' && typedDictOf(engine, type)) return engine.types.unknown;
  const [key, value] = argumentsGivenTo(engine, standardClass(engine, '_typeshed.SupportsKeysAndGetItem'), type) ?? [];
  if (key && value && isAssignable(engine, key, strType(engine))) return unfold(engine, value);
  const message = (): string => `"**" needs a mapping with "str" keys, not "${printType(engine, type)}"`;
  report(cx, 'reportCallIssue', argument.node ?? at, message);
  return engine.types.unknown;
}
