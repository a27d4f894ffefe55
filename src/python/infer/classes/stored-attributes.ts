/** What others learn of the attributes that methods store through `self`. All of it passes through summaries. */
import type { Declaration, NameSymbol } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { ATTRIBUTE, defineSummary, learn, STORES } from '../../program/summaries.js';
import type { ClassDef, FunctionDef } from '../../syntax/tree.js';
import { digestOfType } from '../../types/digest.js';
import type { Type } from '../../types/type.js';
import { annotationOf, type Qualifier } from '../annotations/annotation.js';
import { declaredTypeOfSymbol, typeOfSymbol } from '../declarations/symbol-type.js';

export interface StoredAttribute {
  /** A reader may rely on the method, the kind of statement and the presence of an annotation of each declaration. */
  readonly symbol: NameSymbol;
  readonly qualifiers: readonly Qualifier[];
}

export function storedAttributeOf(
  engine: Engine,
  module: Module,
  node: ClassDef,
  name: string,
): StoredAttribute | undefined {
  const symbol = module.bound.storedAttribute(node, name);
  return symbol && learn(engine, STORED_ATTRIBUTE, module, symbol);
}

/** At least every name for which `storedAttributeOf` has an answer. */
export function storedNamesOf(engine: Engine, module: Module, node: ClassDef): readonly string[] {
  return learn(engine, STORED_NAMES, module, node);
}

export function declaredTypeOfStored(engine: Engine, module: Module, symbol: NameSymbol): Type | undefined {
  return symbol.declarations.some(annotationIn) ? learn(engine, DECLARED_TYPE, module, symbol) : undefined;
}

export function inferredTypeOfStored(engine: Engine, module: Module, symbol: NameSymbol): Type {
  return learn(engine, INFERRED_TYPE, module, symbol);
}

export function qualifiersOf(engine: Engine, module: Module, { declarations }: NameSymbol): Qualifier[] {
  return declarations.flatMap((declaration) => {
    const annotation = annotationIn(declaration);
    return annotation ? [...annotationOf(engine, module, annotation).qualifiers] : [];
  });
}

/** `cls.registry = {}` */
export function isStoredOnClass({ scope }: Declaration): boolean {
  const { node } = scope;
  if (node.kind !== 'FunctionDef') return false;
  const isImplicit = /^__(new|init_subclass|class_getitem)__$/.test(node.name.name);
  return (
    isImplicit || node.decorators.some((decorator) => decorator.kind === 'Name' && decorator.name === 'classmethod')
  );
}

const STORED_NAMES = defineSummary({
  name: 'stored names',
  about: STORES,
  compute: (_, { bound }, node) => bound.storedAttributeNames(node),
  describe: (names) => names.join(),
});

const STORED_ATTRIBUTE = defineSummary({
  name: 'attribute',
  about: ATTRIBUTE,
  compute: (engine, module, symbol): StoredAttribute => ({ symbol, qualifiers: qualifiersOf(engine, module, symbol) }),
  describe: ({ symbol, qualifiers }) => `${symbol.declarations.map(describeStore)} ${qualifiers}`,
});

const DECLARED_TYPE = defineSummary({
  name: 'declared attribute',
  about: ATTRIBUTE,
  compute: (engine, { frame }, symbol): Type | undefined => declaredTypeOfSymbol(engine, frame, symbol),
  describe: (type) => (type ? digestOfType(type) : ''),
});

const INFERRED_TYPE = defineSummary({
  name: 'inferred attribute',
  about: ATTRIBUTE,
  compute: (engine, { frame }, symbol): Type => typeOfSymbol(engine, frame, symbol),
  describe: digestOfType,
});

function describeStore(store: Declaration): string {
  const method = (store.scope.node as FunctionDef).name.name;
  return `${method} ${store.node.parent?.kind} ${annotationIn(store) !== undefined} ${isStoredOnClass(store)}`;
}

function annotationIn(declaration: Declaration) {
  return declaration.kind === 'variable' ? declaration.annotation : undefined;
}
