/** "Did you mean...?" */

import type { Scope } from '../binding/scope.js';
import { remember } from '../program/cache.js';
import { type Engine, standardModule } from '../program/engine.js';
import { moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import type { Type } from '../types/type.js';
import { nominalInstanceOf } from './classes/generics.js';
import { headerOf } from './classes/header.js';
import { ownMemberNames } from './classes/members.js';
import { exportedNames, wildcardNames } from './names/lookup.js';

/** A clause to append to a message, or nothing if no candidate is near. */
export function likelySpelling(name: string, candidates: Iterable<string>): string {
  const [nearest] = nearestNames(name, candidates, Math.min(2, Math.floor(name.length / 3)));
  return nearest ? `; did you mean "${nearest}"?` : '';
}

/** The candidates within some edits of a name, nearest first. Case counts for nothing. */
export function nearestNames(name: string, candidates: Iterable<string>, edits: number): string[] {
  return [...new Set(candidates)]
    .filter((candidate) => candidate !== name && Math.abs(candidate.length - name.length) <= edits)
    .map((candidate) => ({ candidate, distance: editDistance(name.toLowerCase(), candidate.toLowerCase(), edits) }))
    .filter(({ distance }) => distance <= edits)
    .sort((a, b) => a.distance - b.distance)
    .map(({ candidate }) => candidate);
}

export function memberNamesOf(engine: Engine, receiver: Type): readonly string[] {
  if (receiver.kind === 'module') return [...exportedNames(engine, moduleOf(receiver.of))];
  const instance = nominalInstanceOf(engine, receiver.kind === 'class' ? receiver.of : receiver);
  if (!instance) return [];
  return remember(engine, 'memberNames', instance, '', () =>
    headerOf(engine, instance.of).mro.flatMap(({ of }) => ownMemberNames(engine, of)),
  );
}

/** The innermost come first, and so win a tie. */
export function namesVisibleIn(engine: Engine, module: Module, scope: Scope): string[] {
  const names = [...scope.symbols.keys()];
  for (let outer = scope.parent; outer; outer = outer.parent)
    if (outer.kind !== 'class') names.push(...outer.symbols.keys());
  return [...names, ...exportedNames(engine, module), ...wildcardNames(engine, standardModule(engine, 'builtins'))];
}

/** Insertions, deletions, replacements and swaps of neighbours. It gives up once they must be more than `most`. */
function editDistance(a: string, b: string, most: number): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const above = rows[i - 1]!;
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row.push(Math.min(above[j]! + 1, row[j - 1]! + 1, replaced, isSwap ? rows[i - 2]![j - 2]! + 1 : replaced));
    }
    if (row.every((distance) => distance > most)) return most + 1;
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}
