/** The types of symbols and of their declarations. */

import type { Declaration, NameSymbol, VariableDeclaration } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import { type Frame, frameAt } from '../../program/frame.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { SYMBOLS } from '../../program/subjects.js';
import { isInExceptHandler } from '../../syntax/enclosing.js';
import { isGradual, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { annotationOf } from '../annotations/annotation.js';
import { isExplicitAlias, meaningOfDeclaration, specialMeaningOf } from '../annotations/meaning.js';
import { valueOfMeaning } from '../annotations/spelling.js';
import { cycleWithFallback, TYPE_CYCLE } from '../cycles.js';
import { isReachable } from '../flow/reachability.js';
import { asInferredIn, isDynamicSource } from '../framework.js';
import { assignedTypeOf } from './assigned-values.js';
import { typeAfterAssignment } from './assignment.js';
import { decoratedTypeOf } from './decorators.js';
import { typeInBodyOf } from './function.js';
import { typeOfImport } from './imports.js';
import { widen, withinDepth } from './widening.js';

export { typeOfOutsideName } from './imports.js';

/** What code elsewhere sees: the declared type, or else the union of all that is assigned. */
export function typeOfSymbol(engine: Engine, frame: Frame, symbol: NameSymbol): Type {
  const first = symbol.declarations[0];
  return first ? ask(engine, SYMBOL_TYPE, frameAt(frame, first.node.start), symbol) : engine.types.unknown;
}

/** The type that an annotation, a `def` or a `class` gives a symbol. The last one counts. */
export function declaredTypeOfSymbol(engine: Engine, frame: Frame, symbol: NameSymbol): Type | undefined {
  const declarations = declarationsThatMayStateType(engine, frame.module, symbol);
  for (let i = declarations.length - 1; i >= 0; i--) {
    const declaration = declarations[i]!;
    const type = isFallback(symbol, declaration) ? undefined : declaredTypeOfDeclaration(engine, frame, declaration);
    if (type) return type;
  }
  return undefined;
}

/** A definition or import in an `except` clause, which stands in for what the `try` gives. */
function isFallback({ declarations }: NameSymbol, { kind, node }: Declaration): boolean {
  return (
    declarations.length > 1 &&
    kind !== 'variable' &&
    isInExceptHandler(node) &&
    !isInExceptHandler(declarations[0]!.node)
  );
}

/** The annotated type of a variable or parameter, which bounds what may be assigned to it. */
export function declaredVariableType(engine: Engine, module: Module, symbol: NameSymbol): Type | undefined {
  const declarations = declarationsThatMayStateType(engine, module, symbol);
  for (let i = declarations.length - 1; i >= 0; i--) {
    const declaration = declarations[i]!;
    const isAnnotatable = declaration.kind === 'variable' || declaration.kind === 'parameter';
    const type = isAnnotatable ? declaredTypeOfDeclaration(engine, module.frame, declaration) : undefined;
    if (type) return type;
  }
  return undefined;
}

const MANY_DECLARATIONS = 16;

/** Each assignment looks for these, so where a name has many, the plain ones are left out. */
export function declarationsThatMayStateType(
  engine: Engine,
  module: Module,
  symbol: NameSymbol,
): readonly Declaration[] {
  const { declarations } = symbol;
  return declarations.length < MANY_DECLARATIONS || declarations[0]!.node.kind === 'Attribute'
    ? declarations
    : ask(engine, STATING, module.frame, symbol);
}

const STATING: Query<NameSymbol, readonly Declaration[]> = {
  name: 'stating',
  about: SYMBOLS,
  cycle: cycleWithFallback<readonly Declaration[]>(() => []),
  compute: (_engine, _frame, { declarations }) =>
    declarations.filter((each) => each.kind !== 'variable' || each.annotation),
};

export function declaredTypeOfDeclaration(engine: Engine, frame: Frame, declaration: Declaration): Type | undefined {
  const { module } = frame;
  const special =
    declaration.scope.kind === 'module' && module.isStub ? specialMeaningOf(engine, module, declaration) : undefined;
  if (special) return valueOfMeaning(engine, special);
  switch (declaration.kind) {
    case 'variable':
      return annotatedTypeOf(engine, module, declaration);
    case 'parameter':
      return declaration.node.annotation && typeInBodyOf(engine, module.frame, declaration.node);
    case 'function':
    case 'class':
      return decoratedTypeOf(engine, module, declaration.node);
    case 'import':
      return undefined;
    default:
      return valueOfMeaning(engine, meaningOfDeclaration(engine, module, declaration));
  }
}

/** The value just after a declaration has run. */
export function typeAfterDeclaration(engine: Engine, outer: Frame, declaration: Declaration): Type {
  const frame = frameAt(outer, declaration.node.start);
  switch (declaration.kind) {
    case 'parameter':
      return typeInBodyOf(engine, frame, declaration.node);
    case 'import':
      return typeOfImportAs(engine, frame, declaration);
    case 'variable': {
      const isTypeOnly =
        isBareAnnotation(declaration) ||
        frame.module.isStub ||
        isExplicitAlias(engine, frame.module, declaration.annotation);
      const declared = isTypeOnly ? declaredTypeOfDeclaration(engine, frame, declaration) : undefined;
      return (
        declared ??
        typeAfterAssignment(engine, frame, declaration.node) ??
        assignedTypeOf(engine, frame, declaration.node)
      );
    }
    default:
      return declaredTypeOfDeclaration(engine, frame, declaration) ?? engine.types.unknown;
  }
}

export function isFinalSymbol(engine: Engine, module: Module, { declarations }: NameSymbol): boolean {
  return declarations.some(
    (d) => d.kind === 'variable' && d.annotation && annotationOf(engine, module, d.annotation).qualifiers.has('Final'),
  );
}

/** An import that fails takes the type that an annotation gives its name. */
function typeOfImportAs(
  engine: Engine,
  { module }: Frame,
  declaration: Extract<Declaration, { kind: 'import' }>,
): Type {
  const type = typeOfImport(engine, module, declaration);
  const isUnsure = isGradual(type) || (type.kind === 'class' && isInExceptHandler(declaration.node));
  const symbol = isUnsure ? module.bound.lookUp(declaration.scope, declaration.name) : undefined;
  if (!symbol) return type;
  if (isGradual(type)) return declaredVariableType(engine, module, symbol) ?? type;
  // In annotations the name means the class that the `try` imports, so its stand-in must pass for that class.
  const first = symbol.declarations[0]!;
  const meant = first.kind === 'import' && isFallback(symbol, declaration) ? typeOfImport(engine, module, first) : type;
  return meant.kind === 'class' ? meant : type;
}

function annotatedTypeOf(engine: Engine, module: Module, declaration: VariableDeclaration): Type | undefined {
  if (!declaration.annotation) return undefined;
  const { type, isBare, qualifiers } = annotationOf(engine, module, declaration.annotation);
  if (qualifiers.has('TypeAlias'))
    return valueOfMeaning(engine, meaningOfDeclaration(engine, module, declaration)) ?? type;
  return isBare ? undefined : unfold(engine, type);
}

function isBareAnnotation({ node: { parent } }: Declaration): boolean {
  return parent?.kind === 'AnnotatedAssign' && !parent.value;
}

const SYMBOL_TYPE: Query<NameSymbol, Type> = {
  name: 'symbolType',
  about: SYMBOLS,
  cycle: TYPE_CYCLE,
  compute(engine: Engine, frame: Frame, symbol: NameSymbol): Type {
    const declared = declaredTypeOfSymbol(engine, frame, symbol);
    if (declared) return declared;
    const { declarations } = symbol;
    const live =
      declarations.length > 1
        ? declarations.filter(
            (each) => isReachable(engine, frame, each.node) && !(each.kind === 'class' && isFallback(symbol, each)),
          )
        : declarations;
    const keepsLiterals =
      isFinalSymbol(engine, frame.module, symbol) ||
      (live.length === 1 && isConstant(symbol) && !isDynamicSource(engine, frame.module));
    const types = live.map((declaration) => {
      if (declaration.kind !== 'variable') return typeAfterDeclaration(engine, frame, declaration);
      const type = isBareAnnotation(declaration)
        ? engine.types.unknown
        : assignedTypeOf(engine, frameAt(frame, declaration.node.start), declaration.node);
      return keepsLiterals ? type : widen(engine, type);
    });
    const type = types.length > 0 ? withinDepth(engine, unionOf(engine, types)) : engine.types.unknown;
    const isFilledLater = types.length > 1 && symbol.scope.kind === 'module' && isNone(types[0]!);
    return isFilledLater ? asInferredIn(engine, frame.module, type) : type;
  },
};

/** A subclass may give a class's constant another value. */
function isConstant({ name, scope }: NameSymbol): boolean {
  return scope.kind === 'class' ? name === '__match_args__' : /^_*[A-Z][A-Z0-9_]*$/.test(name);
}
