/** One type as plain data. */

import { unfold } from '../infer/annotations/aliases.js';
import { boundsOf, upperBoundOf } from '../infer/annotations/type-variables.js';
import { selfInstanceOf, upcast } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { printSignature, printType } from '../infer/print.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import type { Node, Span } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { isFunctionLike, isNone, signaturesOf } from '../types/predicates.js';
import {
  type ClassType,
  Contains,
  type FunctionType,
  type InstanceType,
  type Type,
  type TypeVarType,
} from '../types/type.js';
import type { ParameterData, SignatureData, TypeData, TypeKind } from './data.js';
import { type Encoding, withoutAbsent } from './encoding.js';
import { idOf, idOfHandle, type SymbolId } from './symbol-id.js';

/** `class Tree[T](list[Tree[list[T]]])` has ever deeper bases. From this depth on, only what is written is followed. */
const DEEPEST_EXPANDED = 8;

/** The types that one refers to. */
interface Parts {
  readonly arguments?: readonly Type[];
  readonly alternatives?: readonly Type[];
  readonly bases?: readonly Type[];
  readonly signatures?: readonly FunctionType[];
  readonly of?: Type;
}

export function describeType<Ref, Place>(
  engine: Engine,
  type: Type,
  encoding: Encoding<Ref, Place>,
): TypeData<Ref, Place> {
  const isTruncated = type.depth > DEEPEST_EXPANDED && type.kind !== 'union';
  const parts = { ...writtenPartsOf(engine, type), ...(isTruncated ? undefined : derivedPartsOf(engine, type)) };
  const referAll = (types: readonly Type[] | undefined): Ref[] | undefined =>
    types?.length ? types.map((each) => encoding.refer(engine, each)) : undefined;
  return withoutAbsent<TypeData<Ref, Place>>({
    kind: kindOf(type),
    text: printType(engine, type),
    qualifiedName: type.kind === 'module' ? type.of.name : handleOfType(type)?.fullName,
    declaration: declarationPlaceOf(engine, type, encoding),
    arguments: referAll(parts.arguments),
    alternatives: referAll(parts.alternatives),
    bases: referAll(parts.bases),
    signatures: parts.signatures?.map((signature) => describeSignature(engine, signature, encoding)),
    of: parts.of && encoding.refer(engine, parts.of),
    literal: type.kind === 'instance' ? literalOf(type) : undefined,
    alias: type.alias?.of.fullName,
    isPartlyUnknown: (type.kind !== 'unknown' && (type.flags & Contains.Unknown) !== 0) || undefined,
    isTruncated: isTruncated || undefined,
  });
}

/** Of the class, function or module that gives a type its name. */
export function idOfType(engine: Engine, type: Type): SymbolId | undefined {
  if (type.kind === 'module') return idOf(engine, { kind: 'module', module: moduleOf(type.of) });
  const handle = type.kind === 'typeVar' ? undefined : handleOfType(type);
  return handle && idOfHandle(engine, handle);
}

function handleOfType(type: Type): Handle | undefined {
  switch (type.kind) {
    case 'instance':
    case 'alias':
      return type.of;
    case 'class':
      return type.of.kind === 'instance' ? type.of.of : undefined;
    case 'function':
    case 'typeVar':
      return type.kind === 'typeVar' && type.of.form === 'self' ? undefined : type.of.declaration;
    case 'overloaded':
    case 'property':
      return handleOfType(type.args[0]!);
    default:
      return undefined;
  }
}

/** The part of a declaration that is its name. */
function nameSpanOf(node: Node): Span {
  if (node.kind === 'Attribute') return node.member;
  return 'name' in node && typeof node.name === 'object' ? node.name : node;
}

function kindOf(type: Type): TypeKind {
  if (type.kind === 'overloaded') return 'function';
  if (type.kind === 'typeVar') return 'typeVariable';
  return isNone(type) ? 'none' : type.kind;
}

function declarationPlaceOf<Place>(
  engine: Engine,
  type: Type,
  { locate }: Encoding<unknown, Place>,
): Place | undefined {
  if (type.kind === 'module') return locate(moduleOf(type.of), { start: 0, end: 0 });
  const handle = handleOfType(type);
  const node = handle && nodeOf(engine, handle);
  return node && locate(moduleOf(handle), nameSpanOf(node));
}

function literalOf({ detail }: InstanceType): TypeData<unknown, unknown>['literal'] {
  return typeof detail === 'bigint' ? String(detail) : detail;
}

function writtenPartsOf(engine: Engine, type: Type): Parts {
  switch (type.kind) {
    case 'instance':
    case 'alias':
      return { arguments: type.args };
    case 'class':
      return { of: type.of, arguments: genericInstanceOf(engine, type).args };
    case 'union':
      return { alternatives: type.args };
    case 'repeated':
      return { of: type.of };
    default:
      return {};
  }
}

function derivedPartsOf(engine: Engine, type: Type): Parts {
  switch (type.kind) {
    case 'instance':
      return { bases: headerOf(engine, type.of).bases.map((base) => upcast(engine, type, base.of) ?? base) };
    case 'class':
      return type.of.kind === 'instance' ? derivedPartsOf(engine, genericInstanceOf(engine, type)) : {};
    case 'function':
    case 'overloaded':
      return { signatures: signaturesOf(type) };
    case 'property':
      return isFunctionLike(type.args[0]) ? { signatures: signaturesOf(type.args[0]) } : {};
    case 'typeVar':
      return partsOfVariable(engine, type);
    case 'alias':
      return { of: unfold(engine, type) };
    default:
      return {};
  }
}

/** A generic class that is named without arguments is described in terms of its own type parameters. */
function genericInstanceOf(engine: Engine, { of, detail }: ClassType): Type {
  return detail === 'bare' && of.kind === 'instance' ? selfInstanceOf(engine, of.of) : of;
}

function partsOfVariable(engine: Engine, variable: TypeVarType): Parts {
  if (variable.of.form === 'self') return { of: upperBoundOf(engine, variable) };
  const { bound, constraints } = boundsOf(engine, variable);
  return { of: bound, alternatives: constraints };
}

function describeSignature<Ref>(
  engine: Engine,
  fn: FunctionType,
  encoding: Encoding<Ref, unknown>,
): SignatureData<Ref> {
  const parameters = fn.of.parameters.map(({ name, form, type, defaultType }): ParameterData<Ref> => {
    const described = { name, kind: form, type: encoding.refer(engine, type) };
    return defaultType ? { ...described, hasDefault: true } : described;
  });
  if (fn.of.paramSpec) {
    const type = encoding.refer(engine, fn.of.paramSpec);
    parameters.push({ name: 'args', kind: 'variadic', type }, { name: 'kwargs', kind: 'keywords', type });
  }
  return { text: printSignature(engine, fn), parameters, returns: encoding.refer(engine, returnTypeOf(engine, fn)) };
}
