/** What a module imports, `from module import *` passes on. So a new import can take a name from a module far away. */
import { lookUpName, moduleImportedBy, wildcardNames } from '../../infer/names/lookup.js';
import { referentsOfSymbol } from '../../inspect/referents/lookup.js';
import type { Module } from '../../program/module.js';
import type { File } from '../plan.js';

/** The module at `path` may bind `name` only to what `home` declares. */
export interface Reservation {
  readonly path: string;
  readonly name: string;
  readonly home: string;
}

/** What a file asks of the project's modules whose names it takes, directly or through others. */
export function reservationsBy({ engine, module }: File): Reservation[] {
  const sourcesOf = (importer: Module): Module[] =>
    importer.bound.moduleScope.wildcardImports.flatMap((each) => moduleImportedBy(engine, importer, each) ?? []);
  const sources = new Set(sourcesOf(module));
  if (sources.size === 0) return [];
  const scope = module.bound.moduleScope;
  const names = new Set([...scope.symbols.keys(), ...[...sources].flatMap((each) => [...wildcardNames(engine, each)])]);
  for (const source of sources) if (!source.isLibrary) for (const each of sourcesOf(source)) sources.add(each);
  const own = [...sources].filter(({ isLibrary }) => !isLibrary);
  return [...names].flatMap((name) => {
    const located = own.length > 0 ? lookUpName(engine, module, scope, name) : undefined;
    const home = (located && referentsOfSymbol(engine, located)[0]?.module.name) ?? '';
    return own.map(({ path }) => ({ path, name, home }));
  });
}

/** Gives a test of whether the module at a path may import a name from another. */
export function importRuleOf(
  reservations: readonly Reservation[],
): (path: string, name: string, from: string) => boolean {
  const homes = new Map<string, Set<string>>();
  for (const { path, name, home } of reservations)
    homes.set(`${name} ${path}`, (homes.get(`${name} ${path}`) ?? new Set()).add(home));
  return (path, name, from) => [...(homes.get(`${name} ${path}`) ?? [])].every((home) => home === from);
}
