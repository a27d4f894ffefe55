/** `import xml` does not load `xml.dom`, though another module may happen to have done so. */

import { report } from '../infer/context.js';
import { exportedSymbol, moduleImportedBy } from '../infer/names/lookup.js';
import { isExpression } from '../infer/roots.js';
import type { Engine } from '../program/engine.js';
import { importFrom } from '../program/engine.js';
import { sideTable } from '../program/frame.js';
import type { Module } from '../program/module.js';
import type { Attribute } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { Checker } from './checker.js';

export function checkSubmoduleLoaded(cx: Checker, parent: Module, { member }: Attribute): void {
  const { engine, module } = cx;
  if (!parent.location.isPackage || module.isStub || exportedSymbol(engine, parent, member.name)) return;
  const submodule = importFrom(engine, parent, member.name);
  if (!submodule || isWithinPackage(module, submodule) || parent.bound.moduleScope.symbols.has('__getattr__')) return;
  if ([module, parent].some((each) => loads(engine, each, submodule))) return;
  report(cx, 'reportAttributeAccessIssue', member, `Nothing here loads the submodule; add "import ${submodule.name}"`);
}

function isWithinPackage({ name }: Module, outer: Module): boolean {
  return name === outer.name || name.startsWith(`${outer.name}.`);
}

function loads(engine: Engine, importer: Module, submodule: Module): boolean {
  return modulesImportedBy(engine, importer).some((each) => isWithinPackage(each, submodule));
}

const IMPORTED = {};

function modulesImportedBy(engine: Engine, importer: Module): readonly Module[] {
  const table = sideTable<readonly Module[]>(importer.frame, IMPORTED);
  const known = table.get(0);
  if (known) return known;
  const found: (Module | undefined)[] = [];
  walk(importer.file.module, (node) => {
    if (node.kind === 'Import') {
      for (const { parts } of node.aliases)
        found.push(importFrom(engine, importer, { leadingDots: 0, nameParts: parts.map(({ name }) => name) }));
    } else if (node.kind === 'ImportFrom') {
      const source = moduleImportedBy(engine, importer, node);
      found.push(
        source,
        ...node.aliases.map(({ parts: [part] }) => source && part && importFrom(engine, source, part.name)),
      );
    }
    return !isExpression(node);
  });
  const modules = found.filter((each) => each !== undefined);
  table.set(0, modules);
  return modules;
}
