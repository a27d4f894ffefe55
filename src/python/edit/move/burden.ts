/** What those who imported a definition from one module will newly run, once they import it from another. */

import { loadedWith, modulesNamedBy } from '../../inspect/loading.js';
import { moduleAt } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { projectModuleOf } from '../../program/surveys.js';
import type { Statement } from '../../syntax/tree.js';
import { type Doubt, doubtAt } from '../change.js';
import { Effect, ImportEffects } from '../imports/effects.js';
import type { File } from '../plan.js';

export function burdensOf(source: File, to: string): Doubt[] {
  const { engine } = source;
  // Seen from outside, no package has been started yet.
  const loadedBy = (module: Module): Set<Module> => loadedWith(engine, projectModuleOf(engine), module);
  const before = loadedBy(source.module);
  const effects = new ImportEffects(source);
  const needsMore = (module: Module, statement: Statement): boolean => {
    if (statement.kind !== 'Import' && statement.kind !== 'ImportFrom') return false;
    const named = modulesNamedBy(engine, module, statement);
    const isNewPackage = ({ location, packageName }: Module): boolean =>
      /^(?:installed|bundledStubs)$/.test(location.origin) &&
      ![...before].some((each) => each.packageName === packageName);
    return named.length === 0 || named.some(isNewPackage);
  };
  const added = [...loadedBy(moduleAt(engine, to))].filter((module) => !before.has(module) && !module.isLibrary);
  return added.flatMap((module) => {
    const need = module.file.module.statements.find((statement) => needsMore(module, statement));
    if (need) return doubtAt(module, need, 'those who import the definition will now need this too');
    const acts = effects.ofModule(module) === Effect.anything;
    return acts
      ? doubtAt(module, { start: 0, end: 0 }, 'those who import the definition will now run this module')
      : [];
  });
}
