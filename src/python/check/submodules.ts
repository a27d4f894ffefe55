/** `import xml` does not load `xml.dom`, though another module may happen to have done so. */

import { report } from '../infer/context.js';
import { exportedSymbol, moduleImportedBy } from '../infer/names/lookup.js';
import { isExpression } from '../infer/roots.js';
import { remember } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import { defineSummary, FILE, learn } from '../program/summaries.js';
import type { Attribute } from '../syntax/tree.js';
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
  if (parent.location.origin === 'installed' && loadsThroughParts(engine, parent, submodule)) return;
  report(cx, 'reportAttributeAccessIssue', member, `Nothing here loads the submodule; add "import ${submodule.name}"`);
}

function isWithinPackage(name: string, outer: Module): boolean {
  return name === outer.name || name.startsWith(`${outer.name}.`);
}

function loads(engine: Engine, importer: Module, submodule: Module): boolean {
  return importedNamesOf(engine, importer).some((name) => isWithinPackage(name, submodule));
}

/** A package loads what the modules that it imports of its own do. */
function loadsThroughParts(engine: Engine, parent: Module, submodule: Module): boolean {
  return importedNamesOf(engine, parent)
    .filter((name) => isWithinPackage(name, parent))
    .flatMap((name) => importFrom(engine, parent, { leadingDots: 0, nameParts: name.split('.') }) ?? [])
    .some((part) => loads(engine, part, submodule));
}

function importedNamesOf(engine: Engine, importer: Module): readonly string[] {
  return remember(engine, 'importedNames', moduleType(engine, importer), '', () =>
    learn(engine, IMPORTED_NAMES, importer, importer),
  );
}

/** The names of the modules that a file imports, in its functions too. */
const IMPORTED_NAMES = defineSummary({
  name: 'imported names',
  about: FILE,
  compute(engine, importer): string[] {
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
      return node.kind === 'FunctionDef'
        ? importer.text.slice(node.start, node.end).includes('import')
        : !isExpression(node);
    });
    return found.flatMap((module) => module?.name ?? []);
  },
  describe: (names) => names.join(),
});
