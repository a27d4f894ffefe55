/** Which of the project's modules need which others while they are being imported. */

import type { Engine } from '../program/engine.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import { enclosingBody } from '../syntax/enclosing.js';
import { lastNameOf } from '../syntax/idioms.js';
import type { IfBranch, Import, ImportFrom, Node } from '../syntax/tree.js';
import { walkOutsideBodies } from '../syntax/walk.js';
import { codeOf } from './implementation.js';

/** `start`, and all that has to be run before it is complete. The packages around `importer` have been started already. */
export function loadedWith(engine: Engine, importer: Module, start: Module): Set<Module> {
  const reached = new Set<Module>();
  const reach = (next: Module): void => {
    for (const each of [next, ...packagesOnTheWay(engine, importer, next)]) reached.add(codeOf(engine, each));
  };
  reach(start);
  for (const module of reached) {
    if (module.isLibrary) continue;
    walkOutsideBodies(module.file.module, (node) => {
      if ((node.kind !== 'Import' && node.kind !== 'ImportFrom') || isOnlyForCheckers(node)) return;
      for (const next of modulesNamedBy(engine, module, node)) reach(next);
    });
  }
  return reached;
}

/** Whether `importer` could find `target` half made, or be found so, if it imported it. */
export function wouldCloseRing(engine: Engine, importer: Module, target: Module): boolean {
  return loadedWith(engine, importer, target).has(importer);
}

/** The modules whose contents a statement asks for: `from pkg import sub` asks nothing of `pkg`. */
export function modulesNamedBy(engine: Engine, importer: Module, statement: Import | ImportFrom): Module[] {
  const { leadingDots, parts: base } =
    statement.kind === 'ImportFrom' ? statement.module : { leadingDots: 0, parts: [] };
  const at = (parts: typeof base): Module | undefined =>
    importFrom(engine, importer, { leadingDots, nameParts: parts.map(({ name }) => name) });
  const source = statement.kind === 'ImportFrom' ? at(base) : undefined;
  const named = statement.aliases.map(({ parts }) => at([...base, ...parts]) ?? source);
  return (named.length > 0 ? named : [source]).filter((module) => module !== undefined);
}

/** Under `if TYPE_CHECKING:`. */
export function isOnlyForCheckers(node: Node): boolean {
  const body = enclosingBody(node);
  for (let outer = node.parent; outer && outer !== body; outer = outer.parent)
    if (outer.kind === 'IfBranch' && lastNameOf(outer.test) === 'TYPE_CHECKING') return true;
  return false;
}

/** `if __name__ == "__main__":` */
export function isMainGuard({ text }: Module, { test }: IfBranch): boolean {
  return /^__name__\s*==\s*["']__main__["']$/.test(text.slice(test.start, test.end));
}

function packagesOnTheWay(engine: Engine, importer: Module, { name, isLibrary }: Module): Module[] {
  const parts = isLibrary ? [] : name.split('.').slice(0, -1);
  return parts.flatMap((_, index) => {
    const nameParts = parts.slice(0, index + 1);
    const isStarted = `${importer.name}.`.startsWith(`${nameParts.join('.')}.`);
    return isStarted ? [] : (importFrom(engine, importer, { leadingDots: 0, nameParts }) ?? []);
  });
}
