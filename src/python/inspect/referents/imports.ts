/** The referents of imported names and of the parts of a module's name. */

import type { Declaration, ImportDeclaration } from '../../binding/scope.js';
import { exportedSymbol, moduleImportedBy } from '../../infer/names/lookup.js';
import { resolveImport } from '../../infer/names/resolve.js';
import type { Engine } from '../../program/engine.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { declared, type Referent } from '../../program/referent.js';
import type * as tree from '../../syntax/tree.js';
import { codeOf } from '../implementation.js';
import { ofModule, ofSymbol, type Search } from './names.js';
import { nameNodeOf } from './referent.js';

interface ImportLink {
  readonly module: Module;
  readonly declaration: ImportDeclaration;
}

export function ofImport(search: Search, importer: Module, first: ImportDeclaration): Referent[] {
  const { module, declaration } = lastLinkOf(search, { module: importer, declaration: first });
  if (stopsAt(search, declaration)) return [declared(module, declaration)];
  if (search.open.has(declaration)) return [];
  search.open.add(declaration);
  const found = ofImportTarget(search, module, declaration);
  search.open.delete(declaration);
  return found.length > 0 ? found : [declared(module, declaration)];
}

function stopsAt({ reach }: Search, { node: { asName, parts } }: ImportDeclaration): boolean {
  return reach === 'alias' && asName !== undefined && asName.name !== parts.at(-1)?.name;
}

/** Modules that only hand a name on are passed in a loop, as a chain of them can be longer than the stack is deep. */
function lastLinkOf(search: Search, first: ImportLink): ImportLink {
  const passed = new Set<Declaration>();
  let link = first;
  while (!stopsAt(search, link.declaration) && !passed.has(link.declaration)) {
    passed.add(link.declaration);
    const { parent, parts } = link.declaration.node;
    const source = parent?.kind === 'ImportFrom' ? moduleImportedBy(search.engine, link.module, parent) : undefined;
    // In a package, the name may also be a submodule.
    const next =
      source && !source.location.isPackage && parts[0] && exportedSymbol(search.engine, source, parts[0].name);
    if (!next) break;
    const [declaration, other] = next.symbol.declarations;
    if (declaration?.kind !== 'import' || other) break;
    link = { module: next.module, declaration };
  }
  return link;
}

function ofImportTarget(search: Search, module: Module, declaration: ImportDeclaration): Referent[] {
  const { parent, parts } = declaration.node;
  if (parent?.kind !== 'ImportFrom') {
    const resolution = resolveImport(search.engine, module, declaration);
    return resolution.kind === 'module' ? [resolution] : [];
  }
  const source = moduleImportedBy(search.engine, module, parent);
  return source && parts[0] ? inModule(search, source, parts[0].name) : [];
}

export function ofImportedName(
  search: Search,
  module: Module,
  alias: tree.ImportAlias,
  node: tree.Identifier,
): Referent[] {
  const declaration = module.bound.declarationAt(alias);
  if (node !== alias.asName && alias.parent?.kind === 'Import')
    return ofModulePart(search.engine, module, 0, alias.parts, node);
  if (declaration?.kind !== 'import') return [];
  const isBoundName = node === nameNodeOf(declaration);
  return isBoundName ? ofImport(search, module, declaration) : ofImportTarget(search, module, declaration);
}

export function ofModulePart(
  engine: Engine,
  importer: Module,
  leadingDots: number,
  parts: readonly tree.Identifier[],
  last: tree.Identifier,
): Referent[] {
  const nameParts = parts.slice(0, parts.indexOf(last) + 1).map(({ name }) => name);
  return ofModule(importFrom(engine, importer, { leadingDots, nameParts }));
}

export function inModule(search: Search, module: Module, name: string): Referent[] {
  const located = exportedSymbol(search.engine, module, name);
  const found = located ? ofSymbol(search, located) : [];
  const isFollowed = (referent: Referent): boolean =>
    referent.kind === 'module' || referent.declaration.kind !== 'import' || !!referent.declaration.node.asName;
  const submodule = found.some(isFollowed) ? undefined : importFrom(search.engine, module, name);
  if (submodule) return ofModule(submodule);
  // A stub may leave out what its source has, as it does private names.
  const code = found.length === 0 && module.isStub ? codeOf(search.engine, module) : module;
  return code === module ? found : inModule(search, code, name);
}
