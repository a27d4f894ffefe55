/** The edits that are asked for by a dotted name, as on the command line, in the library and by agents. */
import { codeOf } from '../inspect/implementation.js';
import { type NameSpace, rootImporterOf } from '../inspect/names.js';
import { nameNodeOf } from '../inspect/referents/referent.js';
import { type NamedSymbol, referentsOfNamed } from '../inspect/symbols.js';
import { joinPath, parentOf } from '../modules/files/paths.js';
import type { ModuleLocation } from '../modules/module-finder.js';
import { moduleFor } from '../program/engine.js';
import type { Module } from '../program/module.js';
import { orRefusal, refuse } from './change.js';
import { moveDefinition } from './move/definition.js';
import type { Codebase, Plan } from './plan.js';
import { changeSignature } from './refactor/signature.js';
import { moveModule } from './rename/modules.js';
import { rename } from './rename/rename.js';
import { faultInName, renamingOf } from './rename/subject.js';

export type Request =
  | { readonly kind: 'rename'; readonly newName: string }
  /** A definition goes into the module, and a module takes its name. */
  | { readonly kind: 'move'; readonly module: string }
  | { readonly kind: 'signature'; readonly parameters: readonly string[] };

/** It keeps nothing of the engine. */
export type Planner = (codebase: Codebase) => Plan;

export function plannerFor(space: NameSpace, symbol: NamedSymbol, request: Request): Planner {
  const planner = orRefusal(() => plannerOrRefusal(space, symbol, request));
  return function* (codebase) {
    return 'kind' in planner ? refuse(planner.reason) : yield* planner(codebase);
  };
}

function plannerOrRefusal(space: NameSpace, symbol: NamedSymbol, request: Request): Planner {
  const referents = referentsOfNamed(space.engine, symbol);
  const last = referents.at(-1) ?? refuse(`"${symbol.name}" is not written anywhere`);
  const name = last.kind === 'module' ? last.module.name : last.declaration.name;
  const renaming = renamingOf(space.engine, name, referents);
  const { path } = last.module;
  const code = codeOf(space.engine, last.module);
  if (request.kind === 'rename') {
    if (last.kind !== 'module' && name !== symbol.name)
      refuse(`"${symbol.name}" is another name for "${name}" of ${last.module.name}`);
    return (codebase) => rename(codebase, renaming, request.newName);
  }
  if (code.isLibrary) refuse(`"${name}" belongs to the library module ${last.module.name}`);
  if (request.kind === 'signature') {
    const offset =
      last.kind === 'module' ? refuse('Only a function has a signature to change') : nameNodeOf(last.declaration).start;
    return (codebase) => changeSignature(codebase, path, offset, request.parameters);
  }
  const stem = stemOf(space, request.module, code);
  if (renaming.kind === 'module') return (codebase) => moveModule(codebase, renaming.path, stem);
  if (last.kind === 'module' || last.declaration.scope.kind !== 'module')
    refuse('Only a module, or what a module defines at its top level, can be moved');
  return (codebase) =>
    moveDefinition(codebase, path, name, codebase.exists(stem) ? joinPath(stem, '__init__.py') : `${stem}.py`);
}

/** The path that a module has or would have, without an extension. A new one at the top lies beside `neighbour`'s top. */
function stemOf(space: NameSpace, dottedName: string, neighbour: Module): string {
  const parts = dottedName.split('.');
  for (const part of parts) if (faultInName(part)) refuse(`"${dottedName}" is not the name of a module`);
  const find = (nameParts: string[]): ModuleLocation | undefined => {
    const found = space.finder.resolveImport(rootImporterOf(space), { leadingDots: 0, nameParts });
    return found && codeOf(space.engine, moduleFor(space.engine, found)).location;
  };
  const stemOfPath = (path: string): string => path.replace(/(?:\/__init__)?\.pyi?$/, '');
  const existing = find(parts);
  if (existing && existing.origin !== 'project') refuse(`${dottedName} is a library module`);
  if (existing) return stemOfPath(existing.path);
  if (parts.length === 1)
    return joinPath(neighbour.name.split('.').reduce(parentOf, stemOfPath(neighbour.path)), dottedName);
  const parent = find(parts.slice(0, -1));
  const isPackage = parent?.origin === 'project' && (parent.isPackage || parent.form === 'namespace');
  return isPackage
    ? joinPath(stemOfPath(parent.path), parts.at(-1)!)
    : refuse(`The project has no package ${parts.slice(0, -1).join('.')}`);
}
