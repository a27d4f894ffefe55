/** Which classes a module's annotations may name, without making it depend on the code that merely uses it. */
import { baseName, isWithin, relativePath } from '../../modules/files/paths.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Handle } from '../../types/handle.js';
import { loadedWith } from '../loading.js';
import type { ProjectModule } from '../reference-at.js';

const AUXILIARY = /(?:^|\/)(?:tests?|examples?|docs?|benchmarks?)\/|(?:^|\/)(?:test_[^/]*|[^/]*_test|tests?)\.py$/;

export function mayName({ engine, module }: ProjectModule, cls: Handle): boolean {
  if (cls.anchor.kind === 'intersection') return false;
  for (let outer = cls.parent; outer; outer = outer.parent)
    if (nodeOf(engine, outer)?.kind !== 'ClassDef') return false;
  const home = moduleOf(cls);
  if (home === module || home.isLibrary || isAuxiliary(engine, module)) return true;
  const isApart = isAuxiliary(engine, home) || (isInPackage(module) && !isInPackage(home));
  return !isApart || loadedWith(engine, module, module).has(home);
}

/** Tests, examples and their like. */
export function isAuxiliary({ host }: Engine, { path }: Module): boolean {
  const root = host.project?.root;
  if (root === undefined || !isWithin(root, path)) return false;
  return AUXILIARY.test(relativePath(root, path)) || host.frameworks.customs.testSupportFiles.includes(baseName(path));
}

function isInPackage({ name, location }: Module): boolean {
  return location.isPackage || name.includes('.');
}
