/** Which symbol this is. Nothing else decides whether two declarations are of one symbol. */

import type { Scope } from '../binding/scope.js';
import { notebookPathOf } from '../modules/cells.js';
import type { Engine } from '../program/engine.js';
import { moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { type DeclaredReferent, declared, type Referent } from '../program/referent.js';
import { enclosingBody } from '../syntax/enclosing.js';
import type { ClassDef, FunctionDef, Node, Parameter } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { codeOf } from './implementation.js';
import { isMarked } from './marks.js';
import { referentOfHandle } from './referents/referent.js';
/** Plain data, which holds across the projects of a workspace and, unless the symbol is local, across edits. */
export interface SymbolId {
  /** A file that declares it. */
  readonly path: string;
  /** The way to it in that file, which `findSymbolAt` follows. */
  readonly names: readonly string[];
  /** Equal for overloads, for the accessors of a property, for a stub and its source, and for a notebook's cells. */
  readonly key: string;
}

const LOCAL_PREFIX = '@';

export function idOf(engine: Engine, referent: Referent): SymbolId {
  const { module } = referent;
  const id = idIn(engine, module, qualifiedPathOf(referent));
  if (referent.kind === 'module' || !isLocalReferent(engine, referent)) return id;
  // A parameter that is assigned to is still that parameter.
  const [first] = scopeOf(referent).symbols.get(referent.declaration.name)?.declarations ?? [];
  if (first?.kind === 'parameter' && first !== referent.declaration) return idOf(engine, declared(module, first));
  // The scopes of lambdas and overloads have no names of their own.
  return { ...id, key: `${LOCAL_PREFIX}${module.path}:${scopeOf(referent).node.start}:${referent.declaration.name}` };
}

export function idOfHandle(engine: Engine, handle: Handle): SymbolId {
  const referent = referentOfHandle(engine, handle);
  return referent ? idOf(engine, referent) : idIn(engine, moduleOf(handle), [handle.name]);
}

/** It need not have a declaration, as the `__init__` of a dataclass has none. */
export function idOfMember(engine: Engine, owner: Handle, name: string): SymbolId {
  return idIn(engine, moduleOf(owner), [...idOfHandle(engine, owner).names, name]);
}

export function keyOf(engine: Engine, referent: Referent): string {
  return idOf(engine, referent).key;
}

export function isSameSymbol(engine: Engine, a: Handle, b: Handle): boolean {
  return a === b || (a.name === b.name && idOfHandle(engine, a).key === idOfHandle(engine, b).key);
}

/** Whether nothing outside its file can refer to the symbol. */
export function isLocal({ key }: SymbolId): boolean {
  return key.startsWith(LOCAL_PREFIX);
}

export function qualifiedNameOf(referent: Referent): string {
  return [referent.module.name, ...qualifiedPathOf(referent)].join('.');
}

/** `['Store', 'save', 'item']` for the parameter `item` of `Store.save`. Empty for a module. */
export function qualifiedPathOf(referent: Referent): string[] {
  if (referent.kind === 'module') return [];
  return [...holdersOf(referent).map(({ name }) => name.name), referent.declaration.name];
}

/** The definitions that a symbol belongs to, the outermost first. */
export function holdersOf(referent: DeclaredReferent): (FunctionDef | ClassDef)[] {
  const { node } = referent.declaration;
  const holders: (FunctionDef | ClassDef)[] = [];
  // `global` lets a function declare a name of the module.
  if (node.kind !== 'Attribute' && scopeOf(referent).kind === 'module') return holders;
  const method = node.kind === 'Attribute' ? enclosingBody(node) : undefined;
  let holder: Node | undefined = node.kind === 'Parameter' ? node.parent : enclosingBody(method ?? node);
  for (; holder; holder = enclosingBody(holder)) {
    if (holder.kind === 'FunctionDef' || holder.kind === 'ClassDef') holders.unshift(holder);
  }
  return holders;
}

export function isNamedByCallers(engine: Engine, module: Module, parameter: Parameter): boolean {
  const fn = parameter.parent;
  if (fn?.kind !== 'FunctionDef' || (parameter.form !== 'standard' && parameter.form !== 'keywordOnly')) return false;
  const method = fn.parameters[0] === parameter ? module.bound.declarationAt(fn) : undefined;
  return method?.scope.kind !== 'class' || isMarked(engine, declared(module, method), 'staticmethod');
}

function idIn(engine: Engine, module: Module, names: readonly string[]): SymbolId {
  const { isLibrary, name, path } = codeOf(engine, module);
  const home = isLibrary ? name : (notebookPathOf(path) ?? path);
  return { path: module.path, names, key: `${home}:${names.join('.')}` };
}

function isLocalReferent(engine: Engine, referent: DeclaredReferent): boolean {
  const { node } = referent.declaration;
  if (node.kind === 'Attribute') return false;
  if (node.kind === 'Parameter') return !isNamedByCallers(engine, referent.module, node);
  const { kind } = scopeOf(referent);
  return kind !== 'module' && kind !== 'class';
}

function scopeOf({ module, declaration: { scope, name } }: DeclaredReferent): Scope {
  return module.bound.lookUp(scope, name)?.scope ?? scope;
}
