/** Follows names and imports to the declaration that they mean. It follows no flow, and infers only the bases of classes. */

import type { Declaration, ImportDeclaration, NameSymbol, Scope } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { handleOf, moduleOf, standardNameIn } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import type { DeclaredReferent, ModuleReferent } from '../../program/referent.js';
import { DECLARATIONS } from '../../program/subjects.js';
import { enclosingFunction, isInExceptHandler, isWithin } from '../../syntax/enclosing.js';
import type { ClassDef, Expression, ImportFrom, Name, Node } from '../../syntax/tree.js';
import { findMember } from '../classes/members.js';
import { cycleWithFallback } from '../cycles.js';
import { exportedSymbol, type Located, lookUpOutside, moduleImportedBy } from './lookup.js';

/** Of all a symbol's referents, the one that its type follows. */
export type Resolution =
  (DeclaredReferent & { readonly symbol: NameSymbol }) | ModuleReferent | { readonly kind: 'unresolved' };

const UNRESOLVED: Resolution = { kind: 'unresolved' };

/** What a name or a dotted name refers to. */
export function resolveReference(engine: Engine, module: Module, node: Expression): Resolution {
  const members: string[] = [];
  let head = node;
  for (; head.kind === 'Attribute'; head = head.value) members.push(head.member.name);
  if (head.kind !== 'Name') return UNRESOLVED;
  const located = locateName(engine, module, head);
  let resolution = located ? (resolveReplaced(engine, module, head) ?? resolveSymbol(engine, located)) : UNRESOLVED;
  while (members.length > 0 && resolution.kind !== 'unresolved')
    resolution = resolveMember(engine, resolution, members.pop()!);
  return resolution;
}

/** For a reference to the standard library, a name such as `typing.final`. */
export function standardNameOf(engine: Engine, module: Module, node: Expression): string | undefined {
  const resolution = resolveReference(engine, module, node);
  if (resolution.kind !== 'declaration' || resolution.symbol.scope.kind !== 'module') return undefined;
  return standardNameIn(resolution.module, resolution.declaration.name);
}

/** The symbol that a name means where no flow is followed, as in an annotation. */
export function locateName(engine: Engine, module: Module, node: Name): Located | undefined {
  const symbol = module.bound.lookUpFrom(node, node.name);
  const located = symbol?.declarations.length ? { module, symbol } : lookUpOutside(engine, module, node.name);
  if (located?.module !== module) return located;
  const { scope, declarations } = located.symbol;
  // Until a module defines its own `list`, the name is still the builtin.
  const first = declarations[0]!.node;
  const isEarly =
    first.start > node.start ? isEvaluatedOnImport(engine, module, node) : first === namesakeDerivedFrom(node);
  if (scope.kind === 'module' && isEarly) return lookUpOutside(engine, module, node.name) ?? located;
  if (scope.kind !== 'class' || declarations.some((declaration) => isVisibleInClass(module, declaration, node)))
    return located;
  return lookUpAbove(engine, module, scope, node.name) ?? located;
}

export function resolveSymbol(engine: Engine, { module, symbol }: Located): Resolution {
  for (const declaration of byPreference(symbol.declarations)) {
    if (declaration.kind !== 'import') return { kind: 'declaration', module, declaration, symbol };
    const resolution = resolveImport(engine, module, declaration);
    if (resolution.kind !== 'unresolved') return resolution;
    // `except ImportError: Image = None` says nothing of what `Image` is.
    if (symbol.declarations.some((other) => other.kind === 'variable' && isInExceptHandler(other.node))) break;
  }
  return UNRESOLVED;
}

/** What a name of a module meant before one of its declarations, as the right side of `str = str` does. */
export function resolveEarlier(engine: Engine, module: Module, { scope, name, node }: Declaration): Resolution {
  const symbol = module.bound.lookUp(scope, name)!;
  const declarations = symbol.declarations.filter((other) => other.node.start < node.start);
  const located =
    declarations.length > 0 ? { module, symbol: { ...symbol, declarations } } : lookUpOutside(engine, module, name);
  return located ? resolveSymbol(engine, located) : UNRESOLVED;
}

/** In `class Template(Template)`, the base is what the name meant until then. */
function resolveReplaced(engine: Engine, module: Module, name: Name): Resolution | undefined {
  const cls = namesakeDerivedFrom(name);
  if (!cls) return undefined;
  const declaration = module.bound.declarationAt(cls);
  const [first] = module.bound.lookUpFrom(name, name.name)?.declarations ?? [];
  const isOwn = declaration && first?.scope === declaration.scope;
  return isOwn && first.node.start < cls.start ? resolveEarlier(engine, module, declaration) : undefined;
}

function namesakeDerivedFrom(name: Name): ClassDef | undefined {
  let base: Node = name;
  while ((base.parent?.kind === 'Attribute' || base.parent?.kind === 'Subscript') && base.parent.value === base)
    base = base.parent;
  const cls = base.parent?.kind === 'Argument' ? base.parent.parent : undefined;
  return cls?.kind === 'ClassDef' && cls.name.name === name.name ? cls : undefined;
}

export function resolveImport(engine: Engine, module: Module, declaration: ImportDeclaration): Resolution {
  return ask(engine, IMPORT, module.frame, declaration);
}

function resolveMember(engine: Engine, base: Resolution, name: string): Resolution {
  if (base.kind === 'module') return resolveModuleMember(engine, base.module, name);
  if (base.kind !== 'declaration' || base.declaration.kind !== 'class') return UNRESOLVED;
  const { module, declaration } = base;
  const own = module.bound.scopeInside(declaration.node).symbols.get(name);
  if (own?.declarations.length) return resolveSymbol(engine, { module, symbol: own });
  const inherited = findMember(engine, handleOf(module, declaration), name);
  return inherited?.symbol
    ? resolveSymbol(engine, { module: moduleOf(inherited.owner), symbol: inherited.symbol })
    : UNRESOLVED;
}

function resolveModuleMember(engine: Engine, module: Module, name: string): Resolution {
  const located = exportedSymbol(engine, module, name);
  const resolution = located ? resolveSymbol(engine, located) : UNRESOLVED;
  return resolution.kind === 'unresolved' ? resolveSubmodule(engine, module, name) : resolution;
}

function resolveSubmodule(engine: Engine, module: Module, name: string): Resolution {
  const submodule = importFrom(engine, module, name);
  return submodule ? { kind: 'module', module: submodule } : UNRESOLVED;
}

const IMPORT: Query<ImportDeclaration, Resolution> = {
  name: 'import',
  about: DECLARATIONS,
  cycle: cycleWithFallback((): Resolution => UNRESOLVED),
  compute(engine: Engine, { module }: Frame, { node }: ImportDeclaration): Resolution {
    const names = node.parts.map((part) => part.name);
    if (node.parent?.kind === 'ImportFrom') return resolveFromImport(engine, module, node.parent, names[0] ?? '');
    const target = importFrom(engine, module, { leadingDots: 0, nameParts: node.asName ? names : names.slice(0, 1) });
    return target ? { kind: 'module', module: target } : UNRESOLVED;
  },
};

function resolveFromImport(engine: Engine, importer: Module, statement: ImportFrom, name: string): Resolution {
  const source = moduleImportedBy(engine, importer, statement);
  if (!source) return UNRESOLVED;
  // `from . import sub` in `__init__.py` is itself a declaration of `sub`.
  const submodule = source === importer ? resolveSubmodule(engine, source, name) : UNRESOLVED;
  return submodule.kind === 'module' ? submodule : resolveModuleMember(engine, source, name);
}

/** Fallbacks in `except` come last. Otherwise a declaration with a type goes first, and a later before an earlier. */
function byPreference(declarations: readonly Declaration[]): readonly Declaration[] {
  if (declarations.length === 1) return declarations;
  const rank = (declaration: Declaration): number => {
    const isUntyped = declaration.kind === 'import' || (declaration.kind === 'variable' && !declaration.annotation);
    return (isInExceptHandler(declaration.node) ? 2 : 0) + (isUntyped ? 1 : 0);
  };
  return declarations.toReversed().sort((a, b) => rank(a) - rank(b));
}

/** In `date: date` and `def list(self) -> list[int]` the annotation means a name from outside the class. */
function isVisibleInClass(module: Module, declaration: Declaration, use: Name): boolean {
  const { node } = declaration;
  const statement = declaration.kind === 'variable' ? node.parent! : node;
  if (isWithin(use, statement)) return false;
  if (declaration.kind === 'variable' && statement.kind === 'AnnotatedAssign' && !statement.value) return false;
  const isDeferred = module.isStub || module.bound.hasFutureAnnotations || isQuoted(use);
  if (node.start < use.start) return !(declaration.kind === 'function' && isDeferred);
  return declaration.kind === 'class' && isDeferred;
}

function isEvaluatedOnImport(engine: Engine, module: Module, use: Name): boolean {
  const isDeferred =
    module.isStub || module.bound.hasFutureAnnotations || engine.target.version >= 314 || isQuoted(use);
  return !isDeferred && !enclosingFunction(use);
}

function isQuoted(node: Name): boolean {
  let part: Node | undefined = node;
  while (part && part.kind !== 'String') part = part.parent;
  return part !== undefined;
}

function lookUpAbove(engine: Engine, module: Module, classScope: Scope, name: string): Located | undefined {
  for (let scope = classScope.parent; scope; scope = scope.parent) {
    const symbol = scope.kind === 'class' ? undefined : scope.symbols.get(name);
    if (symbol?.declarations.length) return { module, symbol };
  }
  return lookUpOutside(engine, module, name);
}
