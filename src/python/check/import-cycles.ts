/** Modules of the project that import one another while they are being loaded. */

import { report } from '../infer/context.js';
import { moduleImportedBy } from '../infer/names/lookup.js';
import { isExpression } from '../infer/roots.js';
import { remember } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import { defineSummary, FILE, learn } from '../program/summaries.js';
import type { Import, ImportFrom } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { moduleType } from '../types/construct.js';
import type { Checker } from './checker.js';
import { isEnabled } from './checker.js';

export function checkImportCycle(cx: Checker, node: Import | ImportFrom): void {
  const { engine, module } = cx;
  if (!isEnabled(cx, 'reportImportCycles') || module.isStub || !runsOnImport(node)) return;
  const importers = new Map<Module, Module | undefined>(
    modulesLoadedBy(engine, module, node).map((each) => [each, undefined]),
  );
  for (const importer of importers.keys()) {
    for (const next of loadedModulesOf(engine, importer)) if (!importers.has(next)) importers.set(next, importer);
    if (importers.has(module)) break;
  }
  if (!importers.has(module)) return;
  const chain: string[] = [];
  for (let link: Module | undefined = module; link; link = importers.get(link)) chain.unshift(link.name);
  report(cx, 'reportImportCycles', node, `This import leads back here: ${[module.name, ...chain].join(' imports ')}`);
}

function runsOnImport(node: Import | ImportFrom): boolean {
  for (let holder = node.parent; holder; holder = holder.parent) {
    const test = holder.kind === 'IfBranch' ? holder.test : undefined;
    const name = test?.kind === 'Attribute' ? test.member.name : test?.kind === 'Name' && test.name;
    if (holder.kind === 'FunctionDef' || name === 'TYPE_CHECKING') return false;
  }
  return !node.isLazy;
}

/** `from shop import cart` needs nothing of `shop` but its submodule. */
function modulesLoadedBy(engine: Engine, importer: Module, node: Import | ImportFrom): Module[] {
  const source = node.kind === 'ImportFrom' ? moduleImportedBy(engine, importer, node) : undefined;
  const named = node.aliases.map(({ parts }) => {
    const nameParts = parts.map(({ name }) => name);
    if (node.kind === 'Import') return importFrom(engine, importer, { leadingDots: 0, nameParts });
    return source && (importFrom(engine, source, nameParts[0] ?? '') ?? source);
  });
  return (named.length > 0 ? named : [source]).flatMap((each) =>
    each && each !== importer && !each.isLibrary && !each.isStub ? each : [],
  );
}

function loadedModulesOf(engine: Engine, importer: Module): Module[] {
  return remember(engine, 'loadedModules', moduleType(engine, importer), '', () =>
    learn(engine, LOADED_MODULES, importer, importer),
  );
}

const LOADED_MODULES = defineSummary({
  name: 'loaded modules',
  about: FILE,
  compute(engine, importer): Module[] {
    const found: Module[] = [];
    walk(importer.file.module, (node) => {
      if (
        (node.kind === 'Import' || node.kind === 'ImportFrom') &&
        runsOnImport(node) &&
        !importer.bound.isRuledOut(node)
      )
        found.push(...modulesLoadedBy(engine, importer, node));
      return node.kind !== 'FunctionDef' && !isExpression(node);
    });
    return found;
  },
  describe: (modules) => modules.map(({ portablePath }) => portablePath).join(),
});
