/** Things with a name, whether modules, their members or the members of classes, and each as plain data. */

import type { Declaration } from '../binding/scope.js';
import { meaningOfDeclaration } from '../infer/annotations/meaning.js';
import { typeSpelledBy } from '../infer/annotations/spelling.js';
import { readMember } from '../infer/classes/access.js';
import { selfInstanceOf } from '../infer/classes/generics.js';
import { genericTypeOf, type Member, memberTypeOf } from '../infer/classes/members.js';
import { typeOfSymbol } from '../infer/declarations/symbol-type.js';
import type { Resolution } from '../infer/names/resolve.js';
import type { Engine } from '../program/engine.js';
import { handleOf, moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { declared, type Referent } from '../program/referent.js';
import type { Span } from '../syntax/tree.js';
import { moduleType } from '../types/construct.js';
import { isFunctionLike } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import type { SymbolData, SymbolKind } from './data.js';
import { findDocstring, type SourceFinder } from './docstrings.js';
import { type Encoding, withoutAbsent } from './encoding.js';
import { referentsOfSymbol } from './referents/lookup.js';
import { nameNodeOf, referentsInClass } from './referents/referent.js';
import { idOf, idOfMember, type SymbolId } from './symbol-id.js';

/** A referent, or a member that may have none, with how it was reached: `import ... as` may have given it `name`. */
export type NamedSymbol = { readonly name: string } & (
  | Exclude<Resolution, { kind: 'unresolved' }>
  /** `receiver` is the value or the class object on which it was found. */
  | { readonly kind: 'member'; readonly module: Module; readonly member: Member; readonly receiver: Type }
);

/** A workspace's `Project` is one. */
export interface Documented {
  readonly engine: Engine;
  readonly finder: SourceFinder;
}

export function describeSymbol<Ref, Place>(
  project: Documented,
  symbol: NamedSymbol,
  encoding: Encoding<Ref, Place>,
): SymbolData<Ref, Place> {
  const { engine } = project;
  const place = placeOfSymbol(symbol);
  return withoutAbsent({
    name: symbol.name,
    qualifiedName: qualifiedNameOfSymbol(symbol),
    kind: kindOfSymbol(engine, symbol),
    type: encoding.refer(engine, typeOfNamedSymbol(engine, symbol)),
    declaredIn: ownerNameOf(symbol),
    declaration: place && encoding.locate(place.module, place.span),
    docstring: docstringOfSymbol(project, symbol),
  });
}

/** The name in its declaration, or in the one that a framework made it from. */
export function placeOfSymbol(symbol: NamedSymbol): { module: Module; span: Span } | undefined {
  if (symbol.kind === 'module') return { module: symbol.module, span: { start: 0, end: 0 } };
  const own = declarationOfSymbol(symbol);
  const origin = !own && symbol.kind === 'member' ? symbol.member.origin : undefined;
  const declaration = own ?? origin?.symbol.declarations[0];
  return declaration && { module: (origin ?? symbol).module, span: nameNodeOf(declaration) };
}

export function docstringOfSymbol({ engine, finder }: Documented, symbol: NamedSymbol): string | undefined {
  return findDocstring(engine, finder, referentsOfNamed(engine, symbol));
}

export function referentsOfNamed(engine: Engine, symbol: NamedSymbol): Referent[] {
  const { module } = symbol;
  if (symbol.kind === 'module') return [symbol];
  if (symbol.kind === 'member') return referentsInClass(engine, symbol.member.owner, symbol.member.name);
  return symbol.symbol.declarations.map((declaration) => declared(module, declaration));
}

/** What its uses refer to. For a made member, that is the declaration which it follows from. */
export function referentsBehindNamed(engine: Engine, symbol: NamedSymbol): Referent[] {
  const origin = symbol.kind === 'member' && symbol.member.origin;
  return origin ? referentsOfSymbol(engine, origin) : referentsOfNamed(engine, symbol);
}

export function resolvedSymbol(name: string, resolution: Resolution): NamedSymbol | undefined {
  return resolution.kind === 'unresolved' ? undefined : { name, ...resolution };
}

export function memberSymbol(member: Member, receiver: Type): NamedSymbol {
  return { name: member.name, kind: 'member', module: moduleOf(member.owner), member, receiver };
}

export function idOfSymbol(engine: Engine, symbol: NamedSymbol): SymbolId {
  return symbol.kind === 'member' ? idOfMember(engine, symbol.member.owner, symbol.member.name) : idOf(engine, symbol);
}

export function qualifiedNameOfSymbol(symbol: NamedSymbol): string {
  if (symbol.kind === 'module') return symbol.module.name;
  if (symbol.kind === 'member') return `${symbol.member.owner.fullName}.${symbol.member.name}`;
  return handleOf(symbol.module, symbol.declaration).fullName;
}

/** Of the class that declares a member. */
export function ownerNameOf(symbol: NamedSymbol): string | undefined {
  return symbol.kind === 'member' ? symbol.member.owner.fullName : undefined;
}

export function declarationOfSymbol(symbol: NamedSymbol): Declaration | undefined {
  if (symbol.kind !== 'member') return symbol.kind === 'declaration' ? symbol.declaration : undefined;
  return (symbol.member.symbol ?? symbol.member.stored)?.declarations[0];
}

export function kindOfSymbol(engine: Engine, symbol: NamedSymbol): SymbolKind {
  if (symbol.kind === 'module') return 'module';
  const declaration = declarationOfSymbol(symbol);
  if (symbol.kind === 'member') {
    const type = genericTypeOf(engine, symbol.member);
    if (type.kind === 'property') return 'property';
    if (symbol.member.isMethod) return 'method';
  }
  if (declaration?.kind === 'class' || declaration?.kind === 'function') return declaration.kind;
  const meaning = declaration && meaningOfDeclaration(engine, symbol.module, declaration);
  return meaning?.kind === 'alias' ? 'typeAlias' : meaning?.kind === 'class' ? 'class' : 'variable';
}

export function typeOfNamedSymbol(engine: Engine, symbol: NamedSymbol): Type {
  const value = valueOfSymbol(engine, symbol);
  return kindOfSymbol(engine, symbol) === 'typeAlias' ? (typeSpelledBy(engine, value) ?? value) : value;
}

/** The type of the object that the name holds at run time. */
export function valueOfSymbol(engine: Engine, symbol: NamedSymbol): Type {
  if (symbol.kind === 'module') return moduleType(engine, symbol.module);
  if (symbol.kind === 'declaration') return typeOfSymbol(engine, symbol.module.frame, symbol.symbol);

  const { member, receiver } = symbol;
  if (receiver.kind !== 'class' || receiver.of.kind !== 'instance')
    return readMember(engine, receiver, member.name) ?? genericTypeOf(engine, member);
  // On a class, a method reads as it is written, and anything else as the class's instances have it.
  const instance = receiver.detail === 'bare' ? selfInstanceOf(engine, receiver.of.of) : receiver.of;
  const written = memberTypeOf(engine, member, instance);
  return isFunctionLike(written) ? written : (readMember(engine, instance, member.name) ?? written);
}
