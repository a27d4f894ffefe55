/** The names that a framework ties to declarations: the `author` of `author_id`, of `author__name` and of `"-author"`. */

import { computedTypeOf } from '../../infer/answers.js';
import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { findMember } from '../../infer/classes/members.js';
import type { DerivedName, Spelling } from '../../infer/framework.js';
import { spellingWithin } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { DeclaredReferent, Referent } from '../../program/referent.js';
import type { Attribute, Identifier, Span, StringLiteral } from '../../syntax/tree.js';
import { membersOf } from '../../types/union.js';
import { ofSymbol } from './names.js';

export interface MadeUse {
  readonly name: string;
  readonly span: Span;
  readonly referents: readonly Referent[];
}

export function madeUsesIn(engine: Engine, module: Module, node: Identifier | StringLiteral): MadeUse[] {
  if (module.isLibrary || module.bound.isRuledOut(node)) return [];
  const start = node.kind === 'String' ? module.text.indexOf(node.value, node.start) : node.start;
  if (start < 0 || start >= node.end) return [];
  const spellings =
    node.parent?.kind === 'Attribute' && node.kind === 'Identifier'
      ? spellingsOfMember(engine, module, node.parent)
      : engine.host.frameworks.all.flatMap((framework) => framework.spellings?.(engine, module, node) ?? []);
  return spellings.map(({ name, offset, target }) => ({
    name,
    span: { start: start + offset, end: start + offset + name.length },
    referents: ofSymbol({ engine, reach: 'origin', open: new Set() }, target),
  }));
}

/** What is spelled by exactly this much of a node. */
export function madeReferentsAt(
  engine: Engine,
  module: Module,
  node: Identifier | StringLiteral,
  name: string,
  start?: number,
): Referent[] {
  const uses = madeUsesIn(engine, module, node).filter(
    (use) => use.name === name && (start === undefined || use.span.start === start),
  );
  return uses.flatMap(({ referents }) => referents);
}

export interface Derivation extends Omit<DerivedName, 'target'> {
  readonly referents: readonly Referent[];
}

/** The names that frameworks make of a declaration's. */
export function derivationsOf(
  engine: Engine,
  { module, declaration }: DeclaredReferent,
  newName: string,
): Derivation[] {
  return engine.host.frameworks.all
    .flatMap((framework) => framework.derivedNames?.(engine, module, declaration, newName) ?? [])
    .map(({ target, ...names }) => ({
      ...names,
      referents: ofSymbol({ engine, reach: 'origin', open: new Set() }, target),
    }));
}

/** A made member's name often holds that of the declaration which it follows from. */
function spellingsOfMember(engine: Engine, module: Module, { value, member: { name } }: Attribute): Spelling[] {
  const receiver = name.includes('_') ? computedTypeOf(engine, module, value) : undefined;
  return (receiver ? membersOf(receiver) : []).flatMap((type) => {
    const holder = nominalInstanceOf(engine, type.kind === 'class' ? type.of : type);
    const target = holder && findMember(engine, holder.of, name)?.origin;
    return target && target.symbol.name !== name ? (spellingWithin(name, target) ?? []) : [];
  });
}
