/** `import xml` does not load `xml.dom`, though another module may happen to have done so. */

import { report } from '../infer/context.js';
import { exportedSymbol, moduleImportedBy } from '../infer/names/lookup.js';
import { isExpression } from '../infer/roots.js';
import { remember } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import { defineSummary, FILE, learn } from '../program/summaries.js';
import type { Attribute, Node } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { moduleType } from '../types/construct.js';
import type { Checker } from './checker.js';

export function checkSubmoduleLoaded(cx: Checker, parent: Module, { member }: Attribute): void {
  const { engine, module } = cx;
  if (!parent.location.isPackage || module.isStub || exportedSymbol(engine, parent, member.name)) return;
  const submodule = importFrom(engine, parent, member.name);
  if (!submodule || isWithinPackage(module.name, submodule) || parent.bound.moduleScope.symbols.has('__getattr__'))
    return;
  // Python has run the `__init__.py` of every package on the way.
  const parts = parent.name.split('.');
  const packages = parts
    .slice(1)
    .flatMap((_, i) => importFrom(engine, module, { leadingDots: 0, nameParts: parts.slice(0, i + 1) }) ?? []);
  if ([module, parent, ...packages].some((each) => loads(engine, each, submodule))) return;
  // What typeshed's stubs import says nothing of what their modules load.
  const isOfTypeshed = parent.location.origin === 'stdlib' || parent.location.origin === 'bundledStubs';
  if (!isOfTypeshed && loadsInTurn(engine, parent, submodule)) return;
  report(cx, 'reportAttributeAccessIssue', member, `Nothing here loads the submodule; add "import ${submodule.name}"`);
}

function isWithinPackage(name: string, outer: Module): boolean {
  return name === outer.name || name.startsWith(`${outer.name}.`);
}

function loads(engine: Engine, importer: Module, submodule: Module): boolean {
  const names = remember(engine, 'importedNames', moduleType(engine, importer), '', () =>
    learn(engine, IMPORTED_NAMES, importer, importer),
  );
  return names.some((name) => isWithinPackage(name, submodule));
}

/** Whether importing a package always comes to the submodule, through other modules of its own. */
function loadsInTurn(engine: Engine, parent: Module, submodule: Module): boolean {
  const loaded = new Set([parent]);
  for (const module of loaded) {
    if (isWithinPackage(module.name, submodule)) return true;
    for (const next of learn(engine, ALWAYS_IMPORTED, module, module))
      if (isWithinPackage(next.name, parent)) loaded.add(next);
  }
  return false;
}

function importedBy(engine: Engine, importer: Module, node: Node): Module[] {
  if (node.kind === 'Import')
    return node.aliases.flatMap(
      ({ parts }) => importFrom(engine, importer, { leadingDots: 0, nameParts: parts.map(({ name }) => name) }) ?? [],
    );
  const source = node.kind === 'ImportFrom' ? moduleImportedBy(engine, importer, node) : undefined;
  if (!source || node.kind !== 'ImportFrom') return [];
  return [
    source,
    ...node.aliases.flatMap(({ parts: [part] }) => (part && importFrom(engine, source, part.name)) ?? []),
  ];
}

const ALWAYS_IMPORTED = defineSummary({
  name: 'always imported',
  about: FILE,
  compute: (engine, importer): Module[] =>
    importer.file.module.statements.flatMap((statement) => importedBy(engine, importer, statement)),
  describe: (modules) => modules.map(({ name }) => name).join(),
});

/** The names of the modules that a file imports, in its functions too. */
const IMPORTED_NAMES = defineSummary({
  name: 'imported names',
  about: FILE,
  compute(engine, importer): string[] {
    const found: Module[] = [];
    walk(importer.file.module, (node) => {
      found.push(...importedBy(engine, importer, node));
      return node.kind === 'FunctionDef'
        ? importer.text.slice(node.start, node.end).includes('import')
        : !isExpression(node);
    });
    return found.map(({ name }) => name);
  },
  describe: (names) => names.join(),
});
