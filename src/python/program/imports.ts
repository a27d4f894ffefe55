/** Finding other modules. Each lookup is a unit, failed ones too, and is made again when files come or go. */
import type { ModuleDescriptor, ModuleLocation } from '../modules/module-finder.js';
import { type Digest, digestOf } from '../syntax/digest.js';
import { ABSENT } from './digests.js';
import { type Engine, moduleFor } from './engine.js';
import type { Module } from './module.js';

const IMPLEMENTATION = '(implementation)';
const PREVIOUS_CELL = '(previous cell)';
const SUBMODULE = '/';

/** Follows an import, or with a lone name looks for a submodule. */
export function importFrom(engine: Engine, importer: Module, request: ModuleDescriptor | string): Module | undefined {
  if (typeof request === 'string') return follow(engine, importer, SUBMODULE + request);
  // An empty part, as in a line half typed, would be read back as one more leading dot.
  if (request.nameParts.includes('')) return undefined;
  return follow(engine, importer, '.'.repeat(request.leadingDots) + request.nameParts.join('.'));
}

/** For a notebook's cell, the cell before it, whose names it sees. */
export function previousCellOf(engine: Engine, cell: Module): Module | undefined {
  return cell.isCell ? follow(engine, cell, PREVIOUS_CELL) : undefined;
}

/** Whether there is code behind a stub that `importer` uses. */
export function isImplemented(engine: Engine, importer: Module, request: ModuleDescriptor): boolean {
  const key = `${IMPLEMENTATION}${'.'.repeat(request.leadingDots)}${request.nameParts.join('.')}`;
  return follow(engine, importer, key) !== undefined;
}

/** The code that a library's stub describes. */
export function sourceBehind(engine: Engine, stub: Module): Module | undefined {
  return follow(engine, stub, IMPLEMENTATION + stub.name);
}

function follow(engine: Engine, importer: Module, key: string): Module | undefined {
  if (importer.isMissing) return undefined;
  let lookup = importer.lookups.get(key);
  if (!lookup) {
    const { units } = importer;
    const location = locate(engine, importer.location, key);
    if (!units.file.lookups.has(key)) units.file.lookups.set(key, identityOf(engine, location));
    const unit = importer.isLibrary ? engine.graph.libraries : units.derived('import', key);
    lookup = { unit, target: location && moduleFor(engine, location) };
    importer.lookups.set(key, lookup);
  }
  engine.graph.read(lookup.unit);
  return lookup.target;
}

export function locate(engine: Engine, importer: ModuleLocation, key: string): ModuleLocation | undefined {
  const { finder, previousCell } = engine.host;
  if (key.startsWith(SUBMODULE)) return finder.resolveSubmodule(importer, key.slice(SUBMODULE.length));
  if (key === PREVIOUS_CELL) {
    const path = previousCell?.(importer.path);
    return path === undefined ? undefined : finder.moduleAt(path);
  }
  if (key.startsWith(IMPLEMENTATION)) {
    const stub = locate(engine, importer, key.slice(IMPLEMENTATION.length));
    return stub && finder.implementationOf(stub);
  }
  const leadingDots = key.search(/[^.]|$/);
  const nameParts = leadingDots === key.length ? [] : key.slice(leadingDots).split('.');
  return finder.resolveImport(importer, { leadingDots, nameParts });
}

const identities = new WeakMap<ModuleLocation, Digest>();

/** Of all that can be learned of a module without reading it. */
export function identityOf({ host }: Engine, location: ModuleLocation | undefined): Digest {
  if (!location) return ABSENT;
  let identity = identities.get(location);
  if (identity === undefined) {
    const { path, name, form, isPackage, origin, isPyTyped } = location;
    identity = digestOf(`${host.finder.portablePaths.spell(path)} ${name} ${form} ${isPackage} ${origin} ${isPyTyped}`);
    identities.set(location, identity);
  }
  return identity;
}
