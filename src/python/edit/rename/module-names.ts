/** What modules will be called once files have moved. */
import { codeOf } from '../../inspect/implementation.js';
import { isWithin } from '../../modules/files/paths.js';
import type { Module } from '../../program/module.js';
import type { Move } from '../change.js';
import { relativeName } from '../imports/statements.js';
import type { File } from '../plan.js';

/** A file, and all that moves at once. */
export interface Mover extends File {
  readonly moves: readonly Move[];
}

/** The parts of a module's name once everything has moved. A stub takes that of its source. */
export function newNameOf({ engine, finder, moves }: Mover, imported: Module): string[] {
  const module = codeOf(engine, imported);
  const move = moves.find(({ from }) => isWithin(from, module.path));
  if (!move) return imported.name.split('.');
  const path = move.to + module.path.slice(move.from.length);
  return finder.moduleAt(module.location.form === 'namespace' ? `${path}/__init__.py` : path).name.split('.');
}

export function hasMoved(mover: Mover, module: Module): boolean {
  return newNameOf(mover, module).join('.') !== module.name;
}

/** Whether a module will still be an attribute of the package that holds it now, under whatever name. */
export function staysIn(mover: Mover, parent: Module, module: Module): boolean {
  return newNameOf(mover, module).slice(0, -1).join('.') === newNameOf(mover, parent).join('.');
}

/** A script may import its neighbour by less than its full name, and can go on doing so while they stay together. */
export function respelled(mover: Mover, module: Module, writtenLength: number): string[] {
  const [old, parts] = [module.name.split('.'), newNameOf(mover, module)];
  const omitted = old.slice(0, Math.max(old.length - writtenLength, 0));
  return omitted.every((part, index) => part === parts[index]) ? parts.slice(omitted.length) : parts;
}

/** From the file's own new place. */
export function relativeTo(mover: Mover, name: readonly string[]): string {
  return relativeName(newNameOf(mover, mover.module), mover.module.location.isPackage, name);
}
