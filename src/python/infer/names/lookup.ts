/** Finds the symbol for a name: in scopes, behind wildcard imports, in earlier cells, among the builtins. */

import type { DunderAllStep, NameSymbol, Scope } from '../../binding/scope.js';
import type { ModuleDescriptor } from '../../modules/module-finder.js';
import { remember } from '../../program/cache.js';
import { type Engine, standardModule } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { importFrom, previousCellOf } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { EXPORTS } from '../../program/subjects.js';
import type { ImportFrom } from '../../syntax/tree.js';
import { moduleType } from '../../types/construct.js';
import { cycleWithFallback } from '../cycles.js';
import { resolveReference } from './resolve.js';

export interface Located {
  readonly module: Module;
  readonly symbol: NameSymbol;
}

export function lookUpName(engine: Engine, module: Module, scope: Scope, name: string): Located | undefined {
  const symbol = module.bound.lookUp(scope, name);
  return symbol?.declarations.length ? { module, symbol } : lookUpOutside(engine, module, name);
}

/** What a name means when the module itself does not declare it. */
export function lookUpOutside(engine: Engine, module: Module, name: string): Located | undefined {
  const imported = throughWildcards(engine, module, name, undefined);
  if (imported) return imported;
  for (let cell = previousCellOf(engine, module); cell; cell = previousCellOf(engine, cell)) {
    const found = exportedSymbol(engine, cell, name);
    if (found) return found;
  }
  const builtins = standardModule(engine, 'builtins');
  const symbol = builtins.bound.moduleScope.symbols.get(name);
  return symbol && isBuiltin(symbol) ? { module: builtins, symbol } : undefined;
}

/** Whether nothing is known of a module's members, so that it may have any. */
export function isOpaque({ target }: Engine, { location: { form, origin, isPyTyped } }: Module): boolean {
  return (
    form === 'native' ||
    (target.skipsUntypedLibraries === true && form === 'source' && origin === 'installed' && !isPyTyped)
  );
}

/** What `module.name` means, short of submodules. */
export function exportedSymbol(engine: Engine, module: Module, name: string, seen?: Set<Module>): Located | undefined {
  if (isOpaque(engine, module)) return undefined;
  const symbol = module.bound.moduleScope.symbols.get(name);
  return symbol?.declarations.length ? { module, symbol } : throughWildcards(engine, module, name, seen);
}

/** The names that a module offers, without a stub's own imports. */
export function exportedNames(engine: Engine, module: Module, seen = new Set<Module>()): Set<string> {
  const names = new Set<string>();
  if (seen.has(module)) return names;
  seen.add(module);
  const { symbols, wildcardImports } = module.bound.moduleScope;
  for (const statement of wildcardImports) {
    const source = moduleImportedBy(engine, module, statement);
    if (source) for (const name of wildcardNames(engine, source, seen)) names.add(name);
  }
  const all = dunderAllOf(engine, module);
  for (const name of symbols.keys()) {
    if (!module.isStub || all?.has(name) || !isPrivateImport(module, symbols.get(name)!)) names.add(name);
  }
  return names;
}

/** The names that `from module import *` binds. */
export function wildcardNames(engine: Engine, module: Module, seen = new Set<Module>()): ReadonlySet<string> {
  const all = dunderAllOf(engine, module);
  if (all && !hasDynamicAll(engine, module)) return all;
  return new Set([...(all ?? []), ...[...exportedNames(engine, module, seen)].filter((name) => !name.startsWith('_'))]);
}

export function dunderAllOf(engine: Engine, module: Module): ReadonlySet<string> | undefined {
  return listingOf(engine, module)?.names;
}

export function moduleImportedBy(engine: Engine, importer: Module, { module }: ImportFrom): Module | undefined {
  const descriptor: ModuleDescriptor = { leadingDots: module.leadingDots, nameParts: module.parts.map((p) => p.name) };
  return importFrom(engine, importer, descriptor);
}

/** In a stub, an import is passed on only as `import x as x`. */
export function isPrivateImport(module: Module, symbol: NameSymbol): boolean {
  return (
    module.isStub &&
    symbol.declarations.every(({ kind, node }) => kind === 'import' && node.asName?.name !== node.parts.at(-1)?.name)
  );
}

function isBuiltin(symbol: NameSymbol): boolean {
  const { name, declarations } = symbol;
  const isPrivate = name.startsWith('_') && !name.endsWith('__');
  return declarations.length > 0 && declarations[0]!.kind !== 'import' && !isPrivate && name !== 'function';
}

function throughWildcards(
  engine: Engine,
  module: Module,
  name: string,
  seen: Set<Module> | undefined,
): Located | undefined {
  const { wildcardImports } = module.bound.moduleScope;
  if (wildcardImports.length === 0 || seen?.has(module)) return undefined;
  const visited = (seen ?? new Set<Module>()).add(module);
  for (const source of sourcesThatMayGive(engine, module, name)) {
    const all = dunderAllOf(engine, source);
    const isListed = all?.has(name);
    if (!isListed && ((all && !hasDynamicAll(engine, source)) || name.startsWith('_'))) continue;
    const found = exportedSymbol(engine, source, name, visited);
    if (found && (isListed || found.module !== source || !isPrivateImport(source, found.symbol))) return found;
  }
  return undefined;
}

const MANY_WILDCARDS = 16;

/** Among the modules that `module` imports with `*`, the last first. */
function* sourcesThatMayGive(engine: Engine, module: Module, name: string): Iterable<Module> {
  const { wildcardImports } = module.bound.moduleScope;
  const index = wildcardImports.length < MANY_WILDCARDS ? undefined : wildcardIndexOf(engine, module);
  if (index && !index.relayed.has(name)) return yield* index.declaring.get(name) ?? [];
  for (const statement of wildcardImports.toReversed()) {
    const source = moduleImportedBy(engine, module, statement);
    if (source) yield source;
  }
}

interface WildcardIndex {
  /** The modules imported with `*` that declare each name, the last first. */
  readonly declaring: ReadonlyMap<string, readonly Module[]>;
  /** The names that those may have from wildcard imports of their own. */
  readonly relayed: ReadonlySet<string>;
}

function wildcardIndexOf(engine: Engine, module: Module): WildcardIndex {
  const sourcesOf = (importer: Module): Module[] =>
    importer.bound.moduleScope.wildcardImports
      .flatMap((statement) => moduleImportedBy(engine, importer, statement) ?? [])
      .filter((source) => source !== module && !isOpaque(engine, source));
  return remember(engine, 'wildcardIndex', moduleType(engine, module), '', () => {
    const sources = sourcesOf(module).reverse();
    const declaring = new Map<string, Module[]>();
    for (const source of sources)
      for (const name of source.bound.moduleScope.symbols.keys())
        if (!declaring.get(name)?.push(source)) declaring.set(name, [source]);
    const distant = new Set(sources.flatMap(sourcesOf));
    for (const source of distant) for (const further of sourcesOf(source)) distant.add(further);
    return { declaring, relayed: new Set([...distant].flatMap(({ bound }) => [...bound.moduleScope.symbols.keys()])) };
  });
}

/** Whether `__all__` may hold more than we can read, in which case it hides no public name. */
function hasDynamicAll(engine: Engine, module: Module): boolean {
  return listingOf(engine, module)?.isPartial ?? false;
}

interface Listing {
  readonly names: ReadonlySet<string>;
  readonly isPartial: boolean;
}

function listingOf(engine: Engine, module: Module): Listing | undefined {
  return module.bound.dunderAll && ask(engine, DUNDER_ALL, module.frame, module.bound.moduleScope);
}

const DUNDER_ALL: Query<Scope, Listing> = {
  name: 'dunderAll',
  about: EXPORTS,
  cycle: cycleWithFallback((): Listing => ({ names: new Set(), isPartial: false })),
  compute(engine: Engine, { module }: Frame): Listing {
    const names = new Set<string>();
    let isPartial = false;
    for (const step of module.bound.dunderAll ?? []) {
      if (step.kind === 'set') names.clear();
      if (step.kind === 'remove') {
        for (const { value } of step.names) names.delete(value);
        continue;
      }
      const added = listingAddedBy(engine, module, step);
      for (const name of added?.names ?? []) names.add(name);
      isPartial ||= added?.isPartial ?? true;
    }
    return { names, isPartial };
  },
};

function listingAddedBy(engine: Engine, module: Module, step: DunderAllStep): Listing | undefined {
  if (step.kind === 'dynamic') return undefined;
  if (step.kind !== 'addModule') return { names: new Set(step.names.map(({ value }) => value)), isPartial: false };
  const { source } = step;
  if (source.kind === 'ImportAlias') {
    const other = source.parent?.kind === 'ImportFrom' ? moduleImportedBy(engine, module, source.parent) : undefined;
    return other && listingOf(engine, other);
  }
  const resolution = resolveReference(engine, module, source);
  return resolution.kind === 'module' ? listingOf(engine, resolution.module) : undefined;
}
