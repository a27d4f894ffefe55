/** Finds a symbol by its dotted name, as `shop.Store.save`, or else the names that may have been meant. */

import type { Scope } from '../binding/scope.js';
import { resolveSymbol } from '../infer/names/resolve.js';
import { memberNamesOf } from '../infer/names/visible.js';
import { joinPath } from '../modules/files/paths.js';
import type { ImportResolver } from '../modules/import-resolver.js';
import type { ModuleLocation } from '../modules/module-finder.js';
import { type Engine, moduleAt, moduleFor, standardModule } from '../program/engine.js';
import type { Module } from '../program/module.js';
import { nearestNames } from '../spelling.js';
import { isNone } from '../types/predicates.js';
import { codeOf } from './implementation.js';
import { alternativesOf, memberNamed, moduleMembersNamed } from './members.js';
import type { SymbolId } from './symbol-id.js';
import { declarationOfSymbol, type NamedSymbol, resolvedSymbol, typeOfNamedSymbol } from './symbols.js';

/** Where names are looked for. A workspace's `Project` is one. */
export interface NameSpace {
  readonly engine: Engine;
  readonly finder: ImportResolver;
  readonly root: string;
  sourceFiles(): { readonly files: readonly string[] };
}

/** A `Workspace` is one. */
export interface NameSpaces<Space extends NameSpace> {
  projectOf(path: string): Space;
  sourceFiles(): { readonly files: readonly string[] };
}

export interface Found<Space> {
  readonly project: Space;
  readonly symbol: NamedSymbol;
}

export type Lookup<Space> = Found<Space> | { readonly symbol?: undefined; readonly suggestions: readonly string[] };

const MOST_SUGGESTIONS = 5;
const DOTTED_NAME = /^[\p{ID_Continue}-]+(?:\.[\p{ID_Continue}-]+)*$/u;

/** Looks in `home`, and then in the workspace's other projects. */
export function lookUpSymbol<Space extends NameSpace>(
  workspace: NameSpaces<Space>,
  home: Space,
  dottedName: string,
): Lookup<Space> {
  const atHome = findSymbol(home, dottedName);
  if (atHome) return { project: home, symbol: atHome };
  const projects = [...new Set([home, ...workspace.sourceFiles().files.map((path) => workspace.projectOf(path))])];
  for (const project of projects.slice(1)) {
    const symbol = findSymbol(project, dottedName);
    if (symbol) return { project, symbol };
  }
  const suggestions = new Set(projects.flatMap((project) => suggestNames(project, dottedName)));
  return { suggestions: [...suggestions].slice(0, MOST_SUGGESTIONS) };
}

/** The name starts with a module that the project's root could import, or with a builtin. */
export function findSymbol(space: NameSpace, dottedName: string): NamedSymbol | undefined {
  const [first, ...rest] = partsOf(dottedName);
  return first === undefined ? undefined : follow(space.engine, topLevelSymbols(space, first), rest);
}

export function findSymbolAt(engine: Engine, { path, names }: Omit<SymbolId, 'key'>): NamedSymbol | undefined {
  const module = moduleAt(engine, path);
  return follow(engine, [{ name: module.name, kind: 'module', module }], names);
}

/** Names that exist and are near one that does not: respellings first, then the project's definitions that end alike. */
function suggestNames(space: NameSpace, dottedName: string): string[] {
  const parts = partsOf(dottedName.replace(/[^\p{ID_Continue}-]+/gu, '.').replace(/^\.|\.$/g, ''));
  if (parts.length === 0) return [];
  const { whole, partial } = respellings(space, parts);
  const found = new Set([...whole, ...definitionsNear(space, parts)]);
  return [...(found.size > 0 ? found : partial)].slice(0, MOST_SUGGESTIONS);
}

/** One sentence, for an error. */
export function describeMiss(dottedName: string, suggestions: readonly string[]): string {
  const hint = suggestions.length > 0 ? `; did you mean ${suggestions.join(', ')}?` : '';
  return `nothing is named "${dottedName}"${hint}`;
}

/** A stand-in for a file in the project's root, from which imports can be resolved. */
export function rootImporterOf({ finder, root }: NameSpace): ModuleLocation {
  return finder.moduleAt(joinPath(root, '__main__.py'));
}

function partsOf(dottedName: string): string[] {
  return DOTTED_NAME.test(dottedName) ? dottedName.normalize('NFKC').split('.') : [];
}

function topLevelSymbols(space: NameSpace, name: string): NamedSymbol[] {
  const { engine, finder } = space;
  const location = finder.resolveImport(rootImporterOf(space), { leadingDots: 0, nameParts: [name] });
  const builtins = standardModule(engine, 'builtins');
  const isBuiltin = builtins.bound.moduleScope.symbols.get(name)?.declarations.some(({ kind }) => kind !== 'import');
  return [
    ...(location ? [{ name, kind: 'module', module: moduleFor(engine, location) } as const] : []),
    ...(isBuiltin ? moduleMembersNamed(engine, builtins, name) : []),
  ];
}

/** In `pkg.run.main`, `run` may be a function that hides the submodule, so each meaning is tried in turn. */
function follow(engine: Engine, starts: readonly NamedSymbol[], names: readonly string[]): NamedSymbol | undefined {
  const [name, ...rest] = names;
  if (name === undefined) return starts[0];
  for (const start of starts) {
    const found = follow(engine, childrenNamed(engine, start, name), rest);
    if (found) return found;
  }
  return undefined;
}

function childrenNamed(engine: Engine, parent: NamedSymbol, name: string): NamedSymbol[] {
  const { module } = parent;
  // What a stub leaves out, as it does private names, is sought in its source.
  if (parent.kind === 'module')
    return [...new Set([module, codeOf(engine, module)])].flatMap((each) => moduleMembersNamed(engine, each, name));
  const declaration = declarationOfSymbol(parent);
  const symbol = declaration?.kind === 'function' && module.bound.scopeInside(declaration.node).symbols.get(name);
  const local = symbol && resolvedSymbol(name, resolveSymbol(engine, { module, symbol }));
  if (local) return [local];
  const values = alternativesOf(engine, typeOfNamedSymbol(engine, parent));
  return values.flatMap((value) => (isNone(value) ? [] : (memberNamed(engine, value, name) ?? [])));
}

/** Mends each part in turn. Where the end cannot be mended, `partial` has the longest start that exists. */
function respellings(space: NameSpace, parts: readonly string[]): { whole: string[]; partial: string[] } {
  let prefixes = [''];
  for (const part of parts) {
    const longer = prefixes.flatMap((prefix) => {
      if (findSymbol(space, prefix + part)) return prefix + part;
      const near = nearestNames(part, namesAfter(space, prefix), editsAllowedIn(part));
      return near.slice(0, MOST_SUGGESTIONS).map((name) => prefix + name);
    });
    const existing = longer.filter((name) => findSymbol(space, name)).slice(0, MOST_SUGGESTIONS);
    if (existing.length === 0) return { whole: [], partial: prefixes.map(withoutDot).filter(Boolean) };
    prefixes = existing.map((name) => `${name}.`);
  }
  return { whole: prefixes.map(withoutDot), partial: [] };
}

function withoutDot(prefix: string): string {
  return prefix.slice(0, -1);
}

function editsAllowedIn(name: string): number {
  return Math.min(3, Math.floor((name.length + 1) / 3));
}

function namesAfter(space: NameSpace, prefix: string): string[] {
  const { engine, finder } = space;
  const parent = findSymbol(space, prefix ? withoutDot(prefix) : 'builtins')!;
  const values = alternativesOf(engine, typeOfNamedSymbol(engine, parent));
  const members = values.flatMap((value) => memberNamesOf(engine, value));
  if (!prefix) return [...finder.importableNames(rootImporterOf(space), { leadingDots: 0, nameParts: [] }), ...members];
  return parent.kind === 'module' ? [...members, ...finder.submoduleNames(parent.module.location)] : members;
}

/** For a name that lacks its module or has the wrong one. The more of its end that agrees, the earlier. */
function definitionsNear(space: NameSpace, parts: readonly string[]): string[] {
  const names = space.sourceFiles().files.flatMap((path) => {
    const module = moduleAt(space.engine, path);
    return [module.name, ...definitionsIn(module, module.bound.moduleScope, module.name)];
  });
  const lastOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
  const last = parts.at(-1)!;
  const isSpeltRight = names.some((name) => lastOf(name) === last);
  const endings = isSpeltRight ? [last] : nearestNames(last, names.map(lastOf), editsAllowedIn(last));
  const agreement = (name: string): number => parts.filter((part) => name.split('.').includes(part)).length;
  return endings
    .flatMap((ending) => names.filter((name) => lastOf(name) === ending))
    .sort((a, b) => agreement(b) - agreement(a))
    .slice(0, 4 * MOST_SUGGESTIONS)
    .filter((name) => findSymbol(space, name));
}

function definitionsIn(module: Module, scope: Scope, prefix: string): string[] {
  return [...scope.symbols].flatMap(([name, { declarations }]) => {
    const declaration = declarations.find(({ kind }) => kind !== 'import');
    if (!declaration) return [];
    const qualified = `${prefix}.${name}`;
    if (declaration.kind !== 'class') return qualified;
    return [qualified, ...definitionsIn(module, module.bound.scopeInside(declaration.node), qualified)];
  });
}
