/** The names that code may use at some place. */

import type { Scope } from '../../binding/scope.js';
import { remember } from '../../program/cache.js';
import { type Engine, standardModule } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { Lexicon } from '../../spelling.js';
import { moduleType } from '../../types/construct.js';
import type { Type } from '../../types/type.js';
import { nominalInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { distantMemberNames, ownMemberNames } from '../classes/members.js';
import { exportedNames, wildcardNames } from './lookup.js';

/** For the names that code in a scope may use. The innermost come first, and so win a tie. */
export function lexiconsVisibleIn(engine: Engine, module: Module, scope: Scope): Lexicon[] {
  const scopes = [scope];
  for (let outer = scope.parent; outer; outer = outer.parent) if (outer.kind !== 'class') scopes.push(outer);
  const self = moduleType(engine, module);
  const lexiconOf = ({ kind, node, symbols }: Scope): Lexicon =>
    remember(engine, 'lexiconOfScope', self, `${kind} ${node.start}`, () => new Lexicon(symbols.keys()));
  const builtins = standardModule(engine, 'builtins');
  return [
    ...scopes.map(lexiconOf),
    lexiconOfMembers(engine, self),
    remember(
      engine,
      'lexiconOfScope',
      moduleType(engine, builtins),
      '*',
      () => new Lexicon(wildcardNames(engine, builtins)),
    ),
  ];
}

export function lexiconOfMembers(engine: Engine, receiver: Type): Lexicon {
  return remember(engine, 'lexiconOfMembers', receiver, '', () => new Lexicon(memberNamesOf(engine, receiver)));
}

/** Inherited ones too. `receiver` is no union; a class object stands for its class, not for its metaclass. */
export function memberNamesOf(engine: Engine, receiver: Type): readonly string[] {
  if (receiver.kind === 'module') return [...exportedNames(engine, moduleOf(receiver.of))];
  const instance = nominalInstanceOf(engine, receiver.kind === 'class' ? receiver.of : receiver);
  if (!instance) return [];
  return remember(engine, 'memberNames', instance, '', () => [
    ...new Set([
      ...headerOf(engine, instance.of).mro.flatMap(({ of }) => ownMemberNames(engine, of)),
      ...distantMemberNames(engine, instance.of),
    ]),
  ]);
}
