/** The referents of plain names and identifiers. */

import type { Declaration } from '../../binding/scope.js';
import { type Located, lookUpName } from '../../infer/names/lookup.js';
import { locateName } from '../../infer/names/resolve.js';
import type { Engine } from '../../program/engine.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { declared, type Referent } from '../../program/referent.js';
import type * as tree from '../../syntax/tree.js';
import { ofImport, ofImportedName, ofModulePart } from './imports.js';
import { ofKeyword } from './keywords.js';
import { ofAttribute, ofMemberOn } from './members.js';
import { ownerOf, referentsInClass } from './referent.js';

/** How far to follow `from a import b as c` from a use of `c`: to the declaration of `b`, or only to that of `c`. */
export type Reach = 'origin' | 'alias';

export interface Search {
  readonly engine: Engine;
  readonly reach: Reach;
  /** The imports and the `**kwargs` being followed, which may form a ring. */
  readonly open: Set<Declaration>;
}

export function ofModule(module: Module | undefined): Referent[] {
  return module ? [{ kind: 'module', module }] : [];
}

export function ofName(search: Search, module: Module, node: tree.Name): Referent[] {
  const { engine } = search;
  const { bound } = module;
  if (bound.declarationAt(node)) return ofDeclaringNode(search, module, node);
  const located = locateName(engine, module, node);
  if (located) return ofSymbol(search, located);
  return module.location.isPackage ? ofModule(importFrom(engine, module, node.name)) : [];
}

function ofDeclaringNode(search: Search, module: Module, node: tree.Node): Referent[] {
  const declaration = module.bound.declarationAt(node);
  if (!declaration) return [];
  const own = declared(module, declaration);
  const symbol = module.bound.lookUp(declaration.scope, declaration.name);
  const ofSameSymbol = symbol ? ofSymbol(search, { module, symbol }) : [];
  const stored = symbol?.scope.kind === 'class' ? referentsInClass(search.engine, ownerOf(own)!, symbol.name) : [];
  const storedOnly = stored.filter((each) => each.declaration.node.kind === 'Attribute');
  // No symbol lists a declaration that a static test rules out.
  return [...ofSameSymbol, ...storedOnly, ...(symbol?.declarations.includes(declaration) ? [] : [own])];
}

export function ofIdentifier(search: Search, module: Module, node: tree.Identifier): Referent[] {
  const { engine } = search;
  const parent = node.parent!;
  switch (parent.kind) {
    case 'Attribute':
      return ofAttribute(search, module, parent);
    case 'Argument':
      return ofKeyword(search, module, parent.parent!, node.name);
    case 'ClassPattern':
      return ofMemberOn(search, module, parent.className, node.name, 'instances');
    case 'ModulePath':
      return ofModulePart(engine, module, parent.leadingDots, parent.parts, node);
    case 'ImportAlias':
      return ofImportedName(search, module, parent, node);
    case 'Global':
    case 'Nonlocal': {
      const located = lookUpName(engine, module, module.bound.scopeAround(parent), node.name);
      return located ? ofSymbol(search, located) : [];
    }
    default:
      return ofDeclaringNode(search, module, parent);
  }
}

export function ofSymbol(search: Search, { module, symbol }: Located): Referent[] {
  const referents: Referent[] = [];
  for (const declaration of symbol.declarations) {
    if (declaration.kind === 'import') referents.push(...ofImport(search, module, declaration));
    else referents.push(declared(module, declaration));
  }
  return referents;
}
